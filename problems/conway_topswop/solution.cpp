// Conway's Topswops. The game always ends, so just play it. O(n) a reversal.
//
// Why it ends: add up 2^k over the cards k that lie in position k. A reversal with k on top adds
// 2^k, and the smaller cards that it displaces are worth less than that together. So the sum grows
// with every reversal, but it stays under 2^(n+1).
#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

// The deck is top card first.
int count_reversals(vector<int> deck) {
  int reversals = 0;
  while (deck.front() != 1) {
    reverse(deck.begin(), deck.begin() + deck.front());
    ++reversals;
  }
  return reversals;
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

// The puzzle's own example names some cards by their ranks, in English and in Russian (as UTF-8).
const map<string, int> kRanks = {
    {"A", 1},  {"\xD0\xA2", 1},   // Ace, tuz.
    {"J", 11}, {"\xD0\x92", 11},  // Jack, valet.
    {"Q", 12}, {"\xD0\x94", 12},  // Queen, dama.
    {"K", 13}, {"\xD0\x9A", 13},  // King, korol.
};

int read_card(const string& word) {
  char* end = nullptr;
  const long card = strtol(word.c_str(), &end, 10);
  if (*end == '\0' && 1 <= card && card <= INT_MAX) return int(card);
  expect(kRanks.count(word) == 1, "a card from 1 to n, or A, J, Q or K");
  return kRanks.at(word);
}

vector<int> read_deck(const string& line) {
  vector<int> deck;
  string word;
  for (const char character : line + ' ') {
    if (isspace(static_cast<unsigned char>(character)) == 0) {
      word += character;
    } else if (!word.empty()) {
      deck.push_back(read_card(word));
      word.clear();
    }
  }
  // With a repeated card, as in 2 2, the game may never end.
  vector<bool> is_seen(deck.size());
  for (const int card : deck) {
    const size_t index = size_t(card - 1);
    expect(index < deck.size() && !is_seen[index], "each of the cards 1 to n once");
    is_seen[index] = true;
  }
  return deck;
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  for (string line; getline(cin >> ws, line);) {
    cout << count_reversals(read_deck(line)) << '\n';
  }
}
