// Bridge Points. A card's rank gives its honour points, and the lengths of the four suits give the
// rest. O(1) a hand.
#include <algorithm>
#include <charconv>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
using namespace std;

int score(const set<int>& hand) {
  const int honours[13] = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};  // Ace, 2 to 10, J, Q, K.
  int suit_lengths[4] = {};
  int points = 0;
  for (const int card : hand) {
    points += honours[(card - 1) % 13];
    ++suit_lengths[(card - 1) / 13];
  }
  for (const int length : suit_lengths) {
    points += max(3 - length, 0);
  }
  return points;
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
    set<int> hand;
    int cards = 0;
    for (string word; words >> word; ++cards) {
      hand.insert(to_number(word));
    }
    if (cards == 0) continue;
    if (cards != 13 || hand.size() != 13 || *hand.begin() < 1 || *hand.rbegin() > 52) {
      cerr << "line " << line_number << ": expected 13 different cards from 1 to 52\n";
      return 2;
    }
    cout << score(hand) << '\n';
  }
}
