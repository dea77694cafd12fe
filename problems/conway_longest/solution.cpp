// The Longest Topswops Game, by Knuth's forward search: play with the cards face down, and give a
// card its value only when it first comes to the top. At most about (n - 1)! games.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;

constexpr int kMostCards = 13;  // Each further card takes over ten times as long.

// The most reversals that some number of cards can take, and the decks that take so many.
struct Record {
  int reversals = 0;
  set<vector<int>> decks;
};

// A game in progress.
struct Game {
  int deck[kMostCards] = {};  // Top card first. A face-down card that started in position p is -p.
  int reversals = 0;

  // Plays until a face-down card is on top.
  void play_on() {
    while (deck[0] > 0) {
      reverse(deck, deck + deck[0]);
      ++reversals;
    }
  }
};

struct Search {
  int n = 0;
  int most_reversals[kMostCards] = {};  // For each smaller number of cards.
  int starting_deck[kMostCards] = {};   // The values given so far.
  bool is_given[kMostCards + 1] = {};   // For each value.
  Record best;

  // If all the cards under the top m are larger than m, they never move again. So at most
  // most_reversals[m] remain.
  bool is_hopeless(const Game& game) const {
    int smallest_below = n;
    for (int m = n - 1; m > 0 && game.deck[m] > 0; --m) {
      smallest_below = min(smallest_below, game.deck[m]);
      if (smallest_below > m && game.reversals + most_reversals[m] < best.reversals) return true;
    }
    return false;
  }

  void finish_game(int reversals) {
    if (reversals > best.reversals) {
      best.reversals = reversals;
      best.decks.clear();
    }
    if (reversals == best.reversals) best.decks.emplace(starting_deck, starting_deck + n);
  }

  // Tries each value for the top card, which is face down.
  void turn_up(const Game& game, int face_down_cards) {
    const int position = -game.deck[0];
    if (face_down_cards == 1) {  // In a longest game, card 1 is the last to be seen.
      starting_deck[position - 1] = 1;
      finish_game(game.reversals);
      return;
    }
    for (int value = 2; value <= n; ++value) {
      // With card k in position k, reversing the top k cards would give a deck with a longer game.
      if (is_given[value] || value == position) continue;
      Game next = game;
      next.deck[0] = value;
      next.play_on();
      if (is_hopeless(next)) continue;
      starting_deck[position - 1] = value;
      is_given[value] = true;
      turn_up(next, face_down_cards - 1);
      is_given[value] = false;
    }
  }
};

// Given the records for 0 to n - 1 cards, finds the record for n.
Record next_record(const vector<Record>& records) {
  Search search;
  search.n = int(records.size());
  for (size_t m = 0; m < records.size(); ++m) {
    search.most_reversals[m] = records[m].reversals;
  }
  search.best.reversals = records.back().reversals;  // One more card cannot lower the record.
  Game game;
  for (int position = 1; position <= search.n; ++position) {
    game.deck[position - 1] = -position;
  }
  search.turn_up(game, search.n);
  return search.best;
}

void print(const Record& record) {
  cout << record.reversals << ' ' << record.decks.size() << '\n';
  for (const vector<int>& deck : record.decks) {
    for (size_t index = 0; index < deck.size(); ++index) {
      cout << deck[index] << (index + 1 < deck.size() ? ' ' : '\n');
    }
  }
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

size_t read_deck_size(const string& word) {
  char* end = nullptr;
  const long n = strtol(word.c_str(), &end, 10);
  expect(*end == '\0' && 1 <= n && n <= kMostCards, "a number of cards from 1 to 13");
  return size_t(n);
}

int main() {
  vector<Record> records = {Record()};  // By the number of cards, from 0.
  for (string word; cin >> word;) {
    const size_t n = read_deck_size(word);
    while (records.size() <= n) {
      records.push_back(next_record(records));
    }
    print(records[n]);
  }
}
