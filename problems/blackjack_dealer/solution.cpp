// Blackjack Dealer. Simulate each round from top to bottom, with money in whole cents.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

using Hand = vector<string>;

const string ranks[13] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};

deque<string> shoe;
bool seeded = false;  // A listed shoe is never shuffled.
uint64_t state = 0;
long long cash = 10000;

void expect(bool holds, const char* what) {
  if (holds) return;
  cerr << "expected " << what << "; the fast program also takes SHOE t,j,q and Russian ranks\n";
  exit(2);
}

uint64_t next_random() {
  uint64_t mixed = state += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

void shuffle_shoe() {
  shoe.clear();
  for (int place = 0; place < 312; ++place) {
    shoe.push_back(ranks[place % 13]);
  }
  for (size_t place = 311; place >= 1; --place) {
    swap(shoe[place], shoe[size_t(next_random() % (place + 1))]);
  }
}

void deal_to(Hand& hand) {
  expect(!shoe.empty(), "a shoe with enough cards");
  hand.push_back(shoe.front());
  shoe.pop_front();
}

// Two aces as 11 would pass 21, so at most one gets the extra 10.
int total(const Hand& hand) {
  int points = 0;
  for (const string& card : hand) {
    points += min(int(find(ranks, ranks + 13, card) - ranks) + 1, 10);
  }
  const bool has_ace = count(hand.begin(), hand.end(), "A") > 0;
  return has_ace && points + 10 <= 21 ? points + 10 : points;
}

void show(const char* owner, const Hand& hand) {
  cout << owner;
  for (const string& card : hand) {
    cout << ' ' << card;
  }
  cout << " = " << total(hand) << '\n';
}

struct Result {
  const char* name;
  int cents_won;  // For each 1 of the bet.
};

// Plays on from the deal.
Result play(Hand& player, Hand& dealer) {
  if (total(player) == 21) return {"blackjack", 150};
  if (total(dealer) == 21) return {"dealer-blackjack", -100};
  while (total(player) < 21) {
    string choice;
    cin >> choice;
    if (choice == "stand" || choice == "s") break;
    expect(choice == "hit" || choice == "h", "hit or stand");
    deal_to(player);
    show("player", player);
  }
  if (total(player) > 21) return {"bust", -100};
  while (total(dealer) < 17) {
    deal_to(dealer);
  }
  if (total(dealer) > 21) return {"dealer-bust", 100};
  if (total(player) == total(dealer)) return {"push", 0};
  return total(player) > total(dealer) ? Result{"win", 100} : Result{"lose", -100};
}

void play_round(long long bet) {
  if (seeded && shoe.size() < 78) {
    cout << "shuffle\n";
    shuffle_shoe();
  }
  Hand player, dealer;
  for (int card = 0; card < 4; ++card) {
    deal_to(card % 2 == 0 ? player : dealer);
  }
  cout << "dealer ? " << dealer[1] << '\n';
  show("player", player);
  const Result result = play(player, dealer);
  cash += bet * result.cents_won;
  show("dealer", dealer);
  cout << result.name << " cash " << cash / 100 << '.' << cash / 10 % 10 << cash % 10 << '\n';
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  for (string command, line, card; cin >> command && command != "quit";) {
    double amount = 0;
    if (command == "cash" && cin >> amount && amount >= 0 && amount <= 1e9) {
      cash = llround(amount * 100);  // Rounded, since 1.15 * 100 is 114.999...
      expect(abs(amount * 100 - double(cash)) < 0.001, "whole cents");
    } else if (command == "seed" && (cin >> ws).peek() != '-' && cin >> state) {
      seeded = true;
      shuffle_shoe();
    } else if (command == "shoe" && getline(cin, line)) {
      seeded = false;
      shoe.clear();
      for (istringstream cards(line); cards >> card; shoe.push_back(card)) {
        expect(count(ranks, ranks + 13, card) == 1, "the ranks A, 2 to 10, J, Q and K");
      }
    } else {
      int bet = 0;
      expect(command == "bet" && cin >> bet && bet > 0,
             "cash, seed, shoe or bet with a value, or quit");
      play_round(bet);
    }
  }
}
