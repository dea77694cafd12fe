// The Longest Topswops Game, by Knuth's forward search: play with the cards face down, and give a
// card its value only when it first comes to the top. At most about (n - 1)! games.
#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <sstream>
#include <string>
using namespace std;

constexpr int kMostCards = 16;

// Top card first. A face-down card is -p, where p is the place, from 1, in which it started.
using Deck = array<int, kMostCards>;

int longest[kMostCards + 1];           // The most reversals that so many cards can take,
set<Deck> best_decks[kMostCards + 1];  // and the decks that do.

struct Search {
  int size;
  Deck start = {};  // The values given so far, by starting place.

  // If all the cards under the top m are larger than m, they never move again. So at most
  // longest[m] reversals remain.
  bool is_hopeless(const Deck& deck, int reversals) const {
    int smallest = size;
    for (int top = size - 1; top > 0 && smallest > 0; --top) {
      smallest = min(smallest, deck[size_t(top)]);
      if (smallest > top && reversals + longest[top] < longest[size]) return true;
    }
    return false;
  }

  // The top card is face down. Bit v of `unused` is set while no card has the value v, for v > 1.
  void turn_up(const Deck& deck, int reversals, int unused) {
    const int place = -deck[0];
    if (unused == 0) {  // In a longest game, card 1 is the last to be seen.
      start[size_t(place - 1)] = 1;
      if (reversals > longest[size]) best_decks[size].clear();
      longest[size] = max(longest[size], reversals);
      if (reversals == longest[size]) best_decks[size].insert(start);
      return;
    }
    for (int value = 2; value <= size; ++value) {
      // With card k in place k, reversing the top k cards would give a deck with a longer game.
      if ((unused >> value & 1) == 0 || value == place) continue;
      Deck next = deck;
      next[0] = start[size_t(place - 1)] = value;
      int played = reversals;
      for (; next[0] > 0; ++played) {
        reverse(next.begin(), next.begin() + next[0]);
      }
      if (!is_hopeless(next, played)) turn_up(next, played, unused - (1 << value));
    }
  }
};

void solve(int size) {
  if (size == 0 || !best_decks[size].empty()) return;
  solve(size - 1);  // The cuts need the answers for fewer cards.
  longest[size] = longest[size - 1];
  Deck face_down = {};
  int unused = 0;
  for (int place = 1; place <= size; ++place) {
    face_down[size_t(place - 1)] = -place;
    if (place > 1) unused += 1 << place;
  }
  Search{size}.turn_up(face_down, 0, unused);
}

int main() {
  string line;
  for (int line_number = 1; getline(cin, line); ++line_number) {
    istringstream words(line);
    if ((words >> ws).eof()) continue;
    int size = 0;
    if (!(words >> size) || size < 1 || size > kMostCards || !(words >> ws).eof()) {
      cerr << "line " << line_number << ": expected one number from 1 to 16\n";
      return 2;
    }
    solve(size);
    cout << longest[size] << ' ' << best_decks[size].size() << '\n';
    for (const Deck& deck : best_decks[size]) {
      for (int place = 1; place <= size; ++place) {
        cout << deck[size_t(place - 1)] << (place < size ? ' ' : '\n');
      }
    }
  }
}
