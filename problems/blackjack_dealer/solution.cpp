// Blackjack Dealer. Simulate each round from top to bottom, with money in whole cents.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

using Words = vector<string>;  // A line of input, or the cards of a hand.

const Words ranks = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"};

int line_number = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  cerr << "line " << line_number << ": expected " << what << '\n';
  exit(2);
}

// The end of the input reads as "quit".
Words next_command() {
  for (string line; getline(cin, line);) {
    ++line_number;
    istringstream text(line);
    Words words(istream_iterator<string>(text), {});
    if (!words.empty()) return words;
  }
  return {"quit"};
}

uint64_t to_number(const string& word) {
  uint64_t number = 0;
  const auto [stop, error] = from_chars(word.data(), word.data() + word.size(), number);
  expect(error == errc() && stop == word.data() + word.size(), "a number");
  return number;
}

// Not through a double, in which 1.15 * 100 is 114.999...
int64_t to_cents(const string& amount) {
  const size_t point = min(amount.find('.'), amount.size());
  string decimals = point < amount.size() ? amount.substr(point + 1) : "";
  expect(point > 0 && decimals.size() <= 2, "an amount with at most two decimals");
  decimals.resize(2, '0');
  const uint64_t cents = to_number(amount.substr(0, point) + decimals);
  expect(cents <= 100'000'000'000, "at most 1000000000");
  return int64_t(cents);
}

struct Shoe {
  deque<string> cards;
  bool seeded = false;
  uint64_t state = 0;

  uint64_t next_random() {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  void shuffle() {
    cards.clear();
    for (size_t place = 0; place < 312; ++place) {
      cards.push_back(ranks[place % 13]);
    }
    for (size_t place = 311; place >= 1; --place) {
      swap(cards[place], cards[size_t(next_random() % (place + 1))]);
    }
  }

  void deal_to(Words& hand) {
    expect(!cards.empty(), "a shoe with enough cards");
    hand.push_back(cards.front());
    cards.pop_front();
  }
};

// Two aces as 11 would pass 21, so at most one gets the extra 10.
int total(const Words& hand) {
  int points = 0;
  bool has_ace = false;
  for (const string& card : hand) {
    const int rank = int(find(ranks.begin(), ranks.end(), card) - ranks.begin()) + 1;
    points += min(rank, 10);
    has_ace |= rank == 1;
  }
  return has_ace && points + 10 <= 21 ? points + 10 : points;
}

void print(const char* owner, const Words& hand) {
  cout << owner;
  for (const string& card : hand) {
    cout << ' ' << card;
  }
  cout << " = " << total(hand) << '\n';
}

// Plays on from the deal, and returns the result.
string play(Shoe& shoe, Words& player, Words& dealer) {
  if (total(player) == 21) return "blackjack";
  if (total(dealer) == 21) return "dealer-blackjack";
  while (total(player) < 21) {
    const Words choice = next_command();
    if (choice == Words{"stand"} || choice == Words{"s"}) break;
    expect(choice == Words{"hit"} || choice == Words{"h"}, "hit or stand");
    shoe.deal_to(player);
    print("player", player);
  }
  if (total(player) > 21) return "bust";
  while (total(dealer) < 17) {
    shoe.deal_to(dealer);
  }
  if (total(dealer) > 21) return "dealer-bust";
  if (total(player) == total(dealer)) return "push";
  return total(player) > total(dealer) ? "win" : "lose";
}

void play_round(Shoe& shoe, int64_t bet, int64_t& cash) {
  static const map<string, int> percent_won = {
      {"blackjack", 150}, {"win", 100},   {"dealer-bust", 100},      {"push", 0},
      {"lose", -100},     {"bust", -100}, {"dealer-blackjack", -100}};
  if (shoe.seeded && shoe.cards.size() < 78) {
    cout << "shuffle\n";
    shoe.shuffle();
  }
  Words player, dealer;
  for (Words* hand : {&player, &dealer, &player, &dealer}) {
    shoe.deal_to(*hand);
  }
  cout << "dealer ? " << dealer[1] << '\n';
  print("player", player);
  const string result = play(shoe, player, dealer);
  cash += bet * percent_won.at(result) / 100;
  print("dealer", dealer);
  cout << result << " cash " << cash / 100 << '.' << cash / 10 % 10 << cash % 10 << '\n';
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  Shoe shoe;
  int64_t cash = 10000;
  for (Words words = next_command(); words != Words{"quit"}; words = next_command()) {
    expect(words.size() == 2 || (words[0] == "shoe" && words.size() > 2),
           "a command and its value");
    if (words[0] == "cash") {
      cash = to_cents(words[1]);
    } else if (words[0] == "seed") {
      shoe = {{}, true, to_number(words[1])};
      shoe.shuffle();
    } else if (words[0] == "shoe") {
      shoe = {deque<string>(words.begin() + 1, words.end())};
      for (const string& card : shoe.cards) {
        expect(count(ranks.begin(), ranks.end(), card) == 1, "ranks from A, 2 to 10, J, Q and K");
      }
    } else {
      expect(words[0] == "bet", "cash, seed, shoe, bet or quit");
      const int64_t bet = to_cents(words[1]);
      expect(bet % 500 == 0 && bet >= 500 && bet <= 2500, "a bet of 5, 10, 15, 20 or 25");
      expect(bet <= cash, "a bet within the cash");
      play_round(shoe, bet, cash);
    }
  }
}
