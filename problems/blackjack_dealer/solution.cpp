// Blackjack Dealer: replays commands, and prints the hands and each round's result. O(1) a card.
#include <cmath>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>

#include "../common/card_rank.hpp"
#include "../common/input_error.hpp"
#include "round.hpp"

using namespace blackjack;

int line_number = 0;
std::istringstream words;

bool at_line_end() {
  return (words >> std::ws).eof();
}

void expect(bool holds, const char* what) {
  if (!holds) throw cardjudge::InputError(std::string("expected ") + what);
}

// The first word of the next line that has one. The rest stays in `words`.
std::string next_command() {
  for (std::string line; std::getline(std::cin, line);) {
    ++line_number;
    words = std::istringstream(line);
    if (words >> line) return line;
  }
  return "quit";
}

template <typename Number>
Number only_number() {
  Number number = 0;
  expect((words >> std::ws).peek() != '-' && words >> number && at_line_end(), "a number");
  return number;
}

void print(const char* owner, const Hand& hand) {
  std::cout << owner;
  for (const int rank : hand) {
    std::cout << ' ' << cardjudge::rank_name(rank);
  }
  std::cout << " = " << hand.total() << '\n';
}

void play_round(Shoe& shoe, int bet, Cents& cash) {
  if (shoe.shuffle_if_low()) std::cout << "shuffle\n";
  Round round(shoe);
  std::cout << "dealer ? " << cardjudge::rank_name(round.up_card()) << '\n';
  print("player", round.player());
  while (round.open()) {
    const std::string choice = next_command();
    const bool hits = choice == "hit" || choice == "h";
    expect((hits || choice == "stand" || choice == "s") && at_line_end(), "hit or stand");
    hits ? round.hit(shoe) : round.stand(shoe);
    if (hits) print("player", round.player());
  }
  cash += gain(round.result(), bet);
  print("dealer", round.dealer());
  std::cout << result_word(round.result()) << " cash " << cash / 100 << '.' << cash / 10 % 10
            << cash % 10 << '\n';
}

int main() try {
  std::cin.tie(nullptr)->sync_with_stdio(false);
  std::optional<Shoe> shoe;
  Cents cash = kStartingCash;
  for (std::string command; (command = next_command()) != "quit" || !at_line_end();) {
    if (command == "cash") {
      const auto amount = only_number<double>();
      cash = std::llround(amount * 100);
      expect(amount <= kMostCash && static_cast<double>(cash) / 100 == amount, "cents up to 10^9");
    } else if (command == "seed") {
      shoe.emplace(only_number<std::uint64_t>());
    } else if (command == "shoe") {
      Ranks cards;
      for (std::string name; words >> name || cards.empty();) {
        cards.push_back(static_cast<std::uint8_t>(cardjudge::rank_named(name)));
        expect(cards.back() != 0, "ranks from A, 2 to 10, J, Q and K");
      }
      shoe.emplace(cards);
    } else {
      expect(command == "bet" && shoe, "cash, seed, shoe, quit, or a bet after a seed or shoe");
      const auto bet = only_number<std::uint16_t>();
      expect(is_bet(bet) && bet * kCentsPerUnit <= cash, "5, 10, 15, 20 or 25, within the cash");
      play_round(*shoe, bet, cash);
    }
  }
} catch (const cardjudge::InputError& error) {
  std::cerr << "line " << line_number << ": " << error.what() << '\n';
  return 2;
}
