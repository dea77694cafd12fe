// The Longest Topswops Game, by Knuth's forward search: play with the cards face down, and give a
// card its value only when it first comes to the top. At most about (n - 1)! games.
#include <algorithm>
#include <iostream>
#include <set>
#include <vector>
using namespace std;

constexpr int kMostCards = 16;

int longest[kMostCards + 1];                  // The most reversals that so many cards can take,
set<vector<int>> best_decks[kMostCards + 1];  // and the decks that do.

// Decks are top card first. A face-down card is -p, where p is its starting place, from 1.
struct Search {
  int n;
  int start[kMostCards];  // The values given so far, by starting place.

  // If all the cards under the top m are larger than m, they never move again. So at most
  // longest[m] reversals remain.
  bool is_hopeless(const int* deck, int reversals) const {
    int smallest = n;
    for (int top = n - 1; top > 0 && smallest > 0; --top) {
      smallest = min(smallest, deck[top]);
      if (smallest > top && reversals + longest[top] < longest[n]) return true;
    }
    return false;
  }

  // The top card is face down. Bit v of `unused` is set while no card has the value v, for v > 1.
  void turn_up(const int* deck, int reversals, int unused) {
    const int place = -deck[0];
    if (unused == 0) {  // In a longest game, card 1 is the last to be seen.
      start[place - 1] = 1;
      if (reversals > longest[n]) best_decks[n].clear();
      longest[n] = max(longest[n], reversals);
      if (reversals == longest[n]) best_decks[n].emplace(start, start + n);
      return;
    }
    for (int value = 2; value <= n; ++value) {
      // With card k in place k, reversing the top k cards would give a deck with a longer game.
      if ((unused >> value & 1) == 0 || value == place) continue;
      int next[kMostCards];
      copy(deck, deck + kMostCards, next);
      next[0] = start[place - 1] = value;
      int played = reversals;
      for (; next[0] > 0; ++played) {
        reverse(next, next + next[0]);
      }
      if (!is_hopeless(next, played)) turn_up(next, played, unused - (1 << value));
    }
  }
};

void solve(int n) {
  if (n == 0 || !best_decks[n].empty()) return;
  solve(n - 1);  // The cuts need the answers for fewer cards.
  longest[n] = longest[n - 1];
  int face_down[kMostCards] = {}, unused = 0;
  for (int place = 1; place <= n; ++place) {
    face_down[place - 1] = -place;
    if (place > 1) unused += 1 << place;
  }
  Search{n, {}}.turn_up(face_down, 0, unused);
}

int main() {
  for (int n = 0; !(cin >> ws).eof();) {
    if (!(cin >> n) || n < 1 || n > kMostCards) {
      cerr << "expected a number from 1 to 16; the fast program also takes [12] and comments\n";
      return 2;
    }
    solve(n);
    cout << longest[n] << ' ' << best_decks[n].size() << '\n';
    for (const vector<int>& deck : best_decks[n]) {
      for (const int card : deck) {
        cout << card << (card == deck.back() ? '\n' : ' ');
      }
    }
  }
}
