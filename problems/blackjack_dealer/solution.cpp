// Blackjack Dealer. Simulate each round in the statement's order, with money in whole cents.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

using Cents = long long;
using Cards = vector<int>;  // Each is a rank, from 1 for an ace to 13 for a king.

constexpr int kAce = 1;
constexpr int kRanks = 13;
constexpr const char* kRankNames[kRanks] = {"A", "2", "3",  "4", "5", "6", "7",
                                            "8", "9", "10", "J", "Q", "K"};

// Two aces as 11 would pass 21, so at most one gets the extra 10.
int total(const Cards& hand) {
  int points = 0;
  bool has_ace = false;
  for (const int rank : hand) {
    points += min(rank, 10);
    if (rank == kAce) has_ace = true;
  }
  return has_ace && points + 10 <= 21 ? points + 10 : points;
}

uint64_t split_mix_64(uint64_t& state) {
  state += 0x9E3779B97F4A7C15;
  uint64_t z = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
  return z ^ (z >> 31);
}

class Shoe {
 public:
  static Shoe listed(const Cards& cards) {
    Shoe shoe;
    shoe.cards_ = cards;
    return shoe;
  }

  static Shoe seeded(uint64_t seed) {
    Shoe shoe;
    shoe.is_seeded_ = true;
    shoe.random_state_ = seed;
    shoe.shuffle();
    return shoe;
  }

  bool needs_shuffle() const { return is_seeded_ && cards_.size() - dealt_ < 78; }

  void shuffle() {
    cards_.clear();
    dealt_ = 0;
    for (int place = 0; place < 312; ++place) {
      cards_.push_back(kAce + place % kRanks);
    }
    for (size_t place = cards_.size() - 1; place >= 1; --place) {
      const size_t other = size_t(split_mix_64(random_state_) % (place + 1));
      swap(cards_[place], cards_[other]);
    }
  }

  // Throws out_of_range if no card is left.
  int draw() { return cards_.at(dealt_++); }

 private:
  Cards cards_;
  size_t dealt_ = 0;
  bool is_seeded_ = false;
  uint64_t random_state_ = 0;
};

const char* name_of(int rank) {
  return kRankNames[rank - kAce];
}

void print_hand(const char* owner, const Cards& hand) {
  cout << owner;
  for (const int rank : hand) {
    cout << ' ' << name_of(rank);
  }
  cout << " = " << total(hand) << '\n';
}

string money_text(Cents amount) {
  const Cents cents = amount % 100;
  return to_string(amount / 100) + (cents < 10 ? ".0" : ".") + to_string(cents);
}

struct Result {
  const char* name;
  Cents gain;  // For each 1 of the bet.
};

bool player_hits();  // Reads the player's next choice.

// Plays on from the deal.
Result play(Shoe& shoe, Cards& player, Cards& dealer) {
  if (total(player) == 21) return {"blackjack", 150};
  if (total(dealer) == 21) return {"dealer-blackjack", -100};

  while (total(player) < 21 && player_hits()) {
    player.push_back(shoe.draw());
    print_hand("player", player);
  }
  if (total(player) > 21) return {"bust", -100};

  while (total(dealer) < 17) {
    dealer.push_back(shoe.draw());
  }
  if (total(dealer) > 21) return {"dealer-bust", 100};

  if (total(player) > total(dealer)) return {"win", 100};
  if (total(player) < total(dealer)) return {"lose", -100};
  return {"push", 0};
}

void play_round(Shoe& shoe, Cents& cash, int bet) {
  if (shoe.needs_shuffle()) {
    cout << "shuffle\n";
    shoe.shuffle();
  }
  Cards player;
  Cards dealer;
  for (int pass = 0; pass < 2; ++pass) {
    player.push_back(shoe.draw());
    dealer.push_back(shoe.draw());
  }
  cout << "dealer ? " << name_of(dealer[1]) << '\n';
  print_hand("player", player);

  const Result result = play(shoe, player, dealer);
  cash += bet * result.gain;
  print_hand("dealer", dealer);
  cout << result.name << " cash " << money_text(cash) << '\n';
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

// Returns "" at the end of the input.
string read_word() {
  string word;
  cin >> word;
  return word;
}

uint64_t to_number(const string& word, uint64_t largest, const char* what) {
  uint64_t number = 0;
  istringstream digits(word);
  digits >> number;
  const bool has_only_digits = word.find_first_not_of("0123456789") == string::npos;
  expect(has_only_digits && !digits.fail() && number <= largest, what);
  return number;
}

// The two sides of the point are read as whole numbers, so nothing is rounded.
Cents read_cash() {
  const char* const what = "cash from 0 to 1000000000, with up to two decimals";
  const string word = read_word();
  const size_t point = word.find('.');
  string decimals = point == string::npos ? "" : word.substr(point + 1);
  expect(decimals.size() <= 2, what);
  decimals.resize(2, '0');  // 7.5 is 7.50.
  const Cents whole = Cents(to_number(word.substr(0, point), 1000000000, what));
  const Cents cents = Cents(to_number(decimals, 99, what));
  return 100 * whole + cents;
}

uint64_t read_seed() {
  return to_number(read_word(), UINT64_MAX, "a seed from 0 to 2^64 - 1");
}

int to_rank(const string& name) {
  int rank = kAce;
  while (rank <= kRanks && name != name_of(rank)) {
    ++rank;
  }
  expect(rank <= kRanks, "one of the ranks A, 2 to 10, J, Q and K");
  return rank;
}

Cards read_listed_cards() {
  string line;
  getline(cin, line);
  istringstream names(line);
  Cards cards;
  for (string name; names >> name;) {
    cards.push_back(to_rank(name));
  }
  expect(!cards.empty(), "the ranks of the cards after 'shoe'");
  return cards;
}

int read_bet(Cents cash) {
  const int bet = int(to_number(read_word(), 1000000000, "a bet such as 5 or 25"));
  expect(bet <= cash / 100, "a bet of no more than the cash");
  return bet;
}

bool player_hits() {
  const string choice = read_word();
  const bool hits = choice == "hit" || choice == "h";
  const bool stands = choice == "stand" || choice == "s";
  expect(hits || stands, "hit or stand");
  return hits;
}

void obey_commands() {
  Shoe shoe;
  Cents cash = 10000;
  for (string command; cin >> command && command != "quit";) {
    if (command == "cash") {
      cash = read_cash();
    } else if (command == "seed") {
      shoe = Shoe::seeded(read_seed());
    } else if (command == "shoe") {
      shoe = Shoe::listed(read_listed_cards());
    } else {
      expect(command == "bet", "cash, seed, shoe, bet or quit");
      play_round(shoe, cash, read_bet(cash));
    }
  }
}

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  try {
    obey_commands();
  } catch (const out_of_range&) {
    expect(false, "a seed, or a shoe with enough cards for the round");
  }
}
