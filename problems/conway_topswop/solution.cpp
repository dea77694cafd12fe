// Conway's Topswops. The game always ends, so just play it. O(n) a reversal.
#include <algorithm>
#include <charconv>
#include <iostream>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

int count_reversals(vector<int> deck) {
  int reversals = 0;
  for (; deck[0] != 1; ++reversals) {
    reverse(deck.begin(), deck.begin() + deck[0]);
  }
  return reversals;
}

// 0 unless the whole word is a number.
int to_number(const string& word) {
  int number = 0;
  const char* end = word.data() + word.size();
  return from_chars(word.data(), end, number).ptr == end ? number : 0;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  string line;
  for (int line_number = 1; getline(cin, line); ++line_number) {
    istringstream words(line);
    vector<int> deck;
    for (string word; words >> word;) {
      deck.push_back(to_number(word));
    }
    if (deck.empty()) continue;
    vector<int> in_order(deck.size());
    iota(in_order.begin(), in_order.end(), 1);
    if (deck.size() > 1000 || !is_permutation(deck.begin(), deck.end(), in_order.begin())) {
      cerr << "line " << line_number << ": expected each of 1 to n once, for n up to 1000\n";
      return 2;
    }
    cout << count_reversals(deck) << '\n';
  }
}
