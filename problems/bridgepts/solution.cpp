// Bridge Points. A card's rank gives its honour points, and the lengths of the four suits give the
// rest. O(1) a hand.
#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

constexpr int kHonourPoints[13] = {4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3};  // A, 2 to 10, J, Q, K.

int count_points(const vector<int>& hand) {
  int points = 0;
  int suit_lengths[4] = {};
  for (const int card : hand) {
    const int suit = (card - 1) / 13;
    const int rank = (card - 1) % 13;
    points += kHonourPoints[rank];
    ++suit_lengths[suit];
  }
  for (const int length : suit_lengths) {
    points += max(3 - length, 0);
  }
  return points;
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

int read_card(const string& word) {
  char* end = nullptr;
  const long card = strtol(word.c_str(), &end, 10);
  expect(*end == '\0' && 1 <= card && card <= 52, "a card from 1 to 52");
  return int(card);
}

bool is_separator(char character) {
  const bool is_blank = character == ' ' || character == '\t' || character == '\r';
  // TopCoder prints a hand as {25,14,15,...}.
  return is_blank || character == '{' || character == ',' || character == '}';
}

vector<int> read_hand(const string& line) {
  vector<int> hand;
  string word;
  for (const char character : line + ' ') {
    if (!is_separator(character)) {
      word += character;
    } else if (!word.empty()) {
      hand.push_back(read_card(word));
      word.clear();
    }
  }
  bitset<53> is_held;
  for (const int card : hand) {
    is_held[size_t(card)] = true;
  }
  expect(hand.size() == 13 && is_held.count() == 13, "13 different cards on each line");
  return hand;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  for (string line; getline(cin >> ws, line);) {
    cout << count_points(read_hand(line)) << '\n';
  }
}
