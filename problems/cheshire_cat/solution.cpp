// The Cheshire Cat's Diamond. Letter by letter, count the walks that end in each cell. The diamond
// is symmetric, so only the quarter with x, y >= 0 is kept. O(k^3) additions of long numbers.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// A long number in base 10^18, lowest part first. No count reaches 10^126.
using Count = array<uint64_t, 7>;
constexpr uint64_t kBase = 1000000000000000000;

void add(Count& sum, const Count& more) {
  uint64_t carry = 0;
  for (size_t part = 0; part < sum.size(); ++part) {
    sum[part] += more[part] + carry;
    carry = sum[part] / kBase;
    sum[part] %= kBase;
  }
}

// The count must be above 0.
string decimal(const Count& count) {
  string digits;
  for (const uint64_t part : count) {
    digits.insert(0, to_string(kBase + part).substr(1));  // With its leading zeros.
  }
  return digits.substr(digits.find_first_not_of('0'));
}

using Quarter = vector<vector<Count>>;  // Cells outside the diamond stay 0.

// Over the whole diamond.
Count total_of(const Quarter& walks, size_t radius) {
  Count total = Count();
  for (size_t x = 0; x <= radius; ++x) {
    for (size_t y = 0; x + y <= radius; ++y) {
      Count with_mirrors = walks[x][y];
      if (x > 0) add(with_mirrors, with_mirrors);
      if (y > 0) add(with_mirrors, with_mirrors);
      add(total, with_mirrors);
    }
  }
  return total;
}

Count count_walks(const string& word) {
  const size_t radius = word.size() / 2;
  const Quarter zeros(radius + 2, vector<Count>(radius + 2));
  Quarter walks = zeros;
  for (size_t spelled = 0; spelled < word.size(); ++spelled) {
    Quarter longer = zeros;
    for (size_t x = 0; x <= radius; ++x) {
      for (size_t y = 0; x + y <= radius; ++y) {
        if (word[radius + x + y] != word[spelled]) continue;
        if (spelled == 0) longer[x][y][0] = 1;
        add(longer[x][y], walks[x + 1][y]);
        add(longer[x][y], walks[x][y + 1]);
        add(longer[x][y], walks[x > 0 ? x - 1 : 1][y]);  // Column -1 mirrors column 1.
        add(longer[x][y], walks[x][y > 0 ? y - 1 : 1]);
      }
    }
    walks.swap(longer);
  }
  return total_of(walks, radius);
}

int main() {
  for (string word; getline(cin >> ws, word);) {
    word.erase(word.find_last_not_of(" \t\r") + 1);
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != string::npos ||
        word.size() % 2 == 0 || word.size() > 201 || word != string(word.rbegin(), word.rend())) {
      cerr << "expected an odd palindrome of up to 201 of a-z and 0-9; the fast program also takes "
              "phrases\n";
      return 2;
    }
    cout << decimal(count_walks(word)) << '\n';
  }
}
