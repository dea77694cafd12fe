// Conway's Topswops. The game always ends, so just play it. O(n) a reversal.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  for (string line; getline(cin >> ws, line);) {
    istringstream words(line + ' ');  // So that reading reaches the end only if all are numbers.
    vector<int> deck(istream_iterator<int>(words), {}), in_order(deck.size());
    iota(in_order.begin(), in_order.end(), 1);
    if (!words.eof() || !is_permutation(deck.begin(), deck.end(), in_order.begin())) {
      cerr << "expected each of 1 to n once; the fast program also takes 5 7 10 K\n";
      return 2;  // The game of any other deck may never end.
    }
    int reversals = 0;
    for (; deck[0] != 1; ++reversals) {
      reverse(deck.begin(), deck.begin() + deck[0]);
    }
    cout << reversals << '\n';
  }
}
