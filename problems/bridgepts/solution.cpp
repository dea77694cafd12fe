// Bridge Points. A card's rank gives its honour points, and the lengths of the four suits give the
// rest. O(1) a hand.
#include <algorithm>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  const int honours[13] = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};  // Ace, 2 to 10, J, Q, K.
  for (string line; getline(cin >> ws, line);) {
    istringstream words(line + ' ');  // So that reading reaches the end only if all are numbers.
    const multiset<int> hand(istream_iterator<int>(words), {});
    if (!words.eof() || hand.size() != 13 || *hand.begin() < 1 || *hand.rbegin() > 52 ||
        adjacent_find(hand.begin(), hand.end()) != hand.end()) {
      cerr << "expected 13 different cards from 1 to 52; the fast program also takes {25,14,...}\n";
      return 2;
    }
    int points = 0, suit_lengths[4] = {};
    for (const int card : hand) {
      points += honours[(card - 1) % 13];
      ++suit_lengths[(card - 1) / 13];
    }
    for (const int length : suit_lengths) {
      points += max(3 - length, 0);
    }
    cout << points << '\n';
  }
}
