// Bridge Points. A card's rank gives its honour points, and the lengths of the four suits give the
// rest. O(1) a hand.
#include <algorithm>
#include <cctype>
#include <iostream>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  const int honours[13] = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};  // Ace, 2 to 10, J, Q, K.
  while (!(cin >> ws).eof()) {
    int points = 0, suit_lengths[4] = {}, copies[53] = {};
    for (int dealt = 0, card = 0; dealt < 13; ++dealt) {
      const bool is_on_the_line = dealt == 0 || isblank(cin.peek()) != 0;
      if (!is_on_the_line || !(cin >> card) || card < 1 || card > 52 || ++copies[card] > 1) {
        cerr << "expected 13 distinct cards, 1 to 52; the fast program also takes {25,14,...}\n";
        return 2;
      }
      points += honours[(card - 1) % 13];
      ++suit_lengths[(card - 1) / 13];
    }
    for (const int length : suit_lengths) {
      points += max(3 - length, 0);
    }
    cout << points << '\n';
  }
}
