// The Cheshire Cat's Diamond. Letter by letter, count the walks that end in each cell. The diamond
// is symmetric, so only the quarter with x, y >= 0 is kept. O(k^3) additions of long numbers.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// A long number in base 10^18, lowest part first. With up to 201 letters, no count reaches 10^126.
using Count = array<uint64_t, 7>;
constexpr size_t kDigitsInPart = 18;
constexpr uint64_t kBase = 1000000000000000000;

void add(Count& sum, const Count& more) {
  uint64_t carry = 0;
  for (size_t part = 0; part < sum.size(); ++part) {
    sum[part] += more[part] + carry;
    carry = sum[part] >= kBase ? 1 : 0;
    sum[part] -= carry * kBase;
  }
}

// The count must be above 0.
string to_decimal(const Count& count) {
  string digits;
  for (const uint64_t part : count) {
    const string part_digits = to_string(part);
    digits.insert(0, part_digits);
    digits.insert(0, kDigitsInPart - part_digits.size(), '0');
  }
  return digits.substr(digits.find_first_not_of('0'));
}

// A count for each cell [x][y]. A border of cells outside the diamond stays 0.
using Quarter = vector<vector<Count>>;

// A cell stands for itself and for its mirror images in the two axes.
Count sum_over_diamond(const Quarter& walks, size_t radius) {
  Count sum = {};
  for (size_t x = 0; x <= radius; ++x) {
    for (size_t y = 0; x + y <= radius; ++y) {
      const int copies = (x == 0 ? 1 : 2) * (y == 0 ? 1 : 2);
      for (int copy = 0; copy < copies; ++copy) {
        add(sum, walks[x][y]);
      }
    }
  }
  return sum;
}

Count sum_of_neighbours(const Quarter& walks, size_t x, size_t y) {
  Count sum = walks[x + 1][y];
  add(sum, walks[x][y + 1]);
  add(sum, walks[x == 0 ? 1 : x - 1][y]);  // Column -1 mirrors column 1,
  add(sum, walks[x][y == 0 ? 1 : y - 1]);  // and row -1 mirrors row 1.
  return sum;
}

Count count_walks(const string& palindrome) {
  const size_t radius = palindrome.size() / 2;
  const Count one = {{1}};
  const Quarter zeros(radius + 2, vector<Count>(radius + 2));
  Quarter walks = zeros;  // Those that spell the letters so far, by the cell where they end.
  for (size_t letter = 0; letter < palindrome.size(); ++letter) {
    Quarter longer_walks = zeros;
    for (size_t x = 0; x <= radius; ++x) {
      for (size_t y = 0; x + y <= radius; ++y) {
        if (palindrome[radius + x + y] == palindrome[letter]) {
          longer_walks[x][y] = letter == 0 ? one : sum_of_neighbours(walks, x, y);
        }
      }
    }
    walks.swap(longer_walks);
  }
  return sum_over_diamond(walks, radius);
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

string read_palindrome(const string& line) {
  string word = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  expect(word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == string::npos,
         "only the characters a to z and 0 to 9");
  expect(word == string(word.rbegin(), word.rend()), "a palindrome");
  expect(word.size() % 2 == 1 && word.size() <= 201, "an odd length of at most 201");
  return word;
}

int main() {
  for (string line; getline(cin >> ws, line);) {
    cout << to_decimal(count_walks(read_palindrome(line))) << '\n';
  }
}
