// The Cheshire Cat's Diamond: prints how many walks spell each palindrome of 2k+1 letters.
// O(k^3) additions of long numbers, in O(k^2) memory.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>

#include "diamond.hpp"

int main() {
  std::string line;
  for (int number = 1; std::getline(std::cin, line); ++number) {
    std::istringstream words(line);
    std::string word;
    if (!(words >> word)) continue;
    if (words >> line || word.size() % 2 == 0 || word.size() > cheshire::kMostLetters ||
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos ||
        !std::equal(word.begin(), word.end(), word.rbegin())) {
      std::cerr << "line " << number << ": expected an odd palindrome of up to 201 of a-z, 0-9\n";
      return 2;
    }
    std::cout << cheshire::count_walks({word.begin(), word.end()}).decimal() << '\n';
  }
}
