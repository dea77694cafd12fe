// Playing the Stock Game. Go all in on the company that a card raises, but prefer the card that
// leaves the rival nothing cheap to buy, and hold as little as possible through the rival's move.
// Each `turn` line has the whole position, so the rival's moves need no reading. O(cards) a move.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

// The rules.

constexpr size_t kCompanies = 4;
constexpr int kSharesPerCompany = 40;
constexpr int kLowestPrice = 10;
constexpr int kHighestPrice = 250;
constexpr int kPenaltyPerShare = 20;
constexpr int kTurns = 10;

using PerCompany = array<int, kCompanies>;  // A number for each of A to D.

enum class CardKind { kHundred, kDouble, kSixty, kForty };

// A card as it is played, with its ? filled in.
struct Card {
  string name;
  CardKind kind;
  size_t raised;
  size_t lowered;  // Not used by a hundred, which lowers all the others.
};

using HeldCard = vector<Card>;  // A card in the hand is the ways to play it, one for each ?.
using Hand = vector<HeldCard>;

// The new prices may be out of range.
PerCompany prices_after(const Card& card, PerCompany prices) {
  switch (card.kind) {
    case CardKind::kHundred:
      for (size_t company = 0; company < kCompanies; ++company) {
        prices[company] += company == card.raised ? 100 : -10;
      }
      break;
    case CardKind::kDouble:
      prices[card.raised] *= 2;
      prices[card.lowered] /= 2;
      prices[card.lowered] -= prices[card.lowered] % 10;
      break;
    case CardKind::kSixty:
      prices[card.raised] += 60;
      prices[card.lowered] -= 30;
      break;
    case CardKind::kForty:
      prices[card.raised] += 40;
      prices[card.lowered] -= 50;
      break;
  }
  return prices;
}

struct Player {
  int cash;
  PerCompany shares;
};

struct Position {
  int turn;
  PerCompany prices;
  Player me;
  Player rival;

  int worth(const Player& player) const {
    int value = player.cash;
    for (size_t company = 0; company < kCompanies; ++company) {
      value += player.shares[company] * prices[company];
    }
    return value;
  }

  // How many shares the money buys from the bank.
  int affordable(size_t company, int money) const {
    const int in_bank = kSharesPerCompany - me.shares[company] - rival.shares[company];
    return min(money / prices[company], in_bank);
  }

  void make_trade(const PerCompany& trade) {
    for (size_t company = 0; company < kCompanies; ++company) {
      me.shares[company] += trade[company];
      me.cash -= trade[company] * prices[company];
    }
  }

  void play_card(const Card& card) {
    prices = prices_after(card, prices);

    const int excess = max(prices[card.raised] - kHighestPrice, 0);
    prices[card.raised] -= excess;
    for (Player* player : {&me, &rival}) {
      player->cash += excess * player->shares[card.raised];
    }

    for (size_t company = 0; company < kCompanies; ++company) {
      if (prices[company] >= kLowestPrice) continue;
      prices[company] = kLowestPrice;
      for (Player* player : {&me, &rival}) {
        const int paid_for = min(player->shares[company], player->cash / kPenaltyPerShare);
        player->cash -= paid_for * kPenaltyPerShare;
        player->shares[company] = paid_for;
      }
    }
  }
};

// The strategy.

// A move's score is our lead after the card, less three costs that the lead does not show yet.
constexpr int kCostPerShareRivalCanBuy = 150;  // The rival will raise the shares that it buys,
constexpr int kPercentAtRisk = 50;             // and may lower the shares that we hold.
constexpr int kCostOfUsingDouble = 500;        // A doubling pays more later in the game.

// The trade that sells all our shares, except those that must be kept.
PerCompany sell_all(const Position& position, const PerCompany& kept) {
  PerCompany trade = {};
  for (size_t company = 0; company < kCompanies; ++company) {
    trade[company] = -max(position.me.shares[company] - kept[company], 0);
  }
  return trade;
}

// The trade that sells what it may of the other companies, and buys all it can of the wanted one.
PerCompany go_all_in(Position position, size_t wanted, const PerCompany& kept) {
  PerCompany trade = sell_all(position, kept);
  trade[wanted] = 0;
  position.make_trade(trade);
  trade[wanted] = position.affordable(wanted, position.me.cash);
  return trade;
}

// A move up to its card.
struct Plan {
  size_t place_in_hand;
  Card card;
  PerCompany first_trade;
  Position after_card;
};

Plan plan_for(const Position& position, size_t place_in_hand, const Card& card) {
  PerCompany trade = go_all_in(position, card.raised, PerCompany());
  if (position.turn == kTurns) trade[card.raised] = 0;  // The last turn may not buy it.
  Position after_card = position;
  after_card.make_trade(trade);
  after_card.play_card(card);
  return {place_in_hand, card, trade, after_card};
}

int score(const Plan& plan) {
  const Position& after = plan.after_card;
  const int lead = after.worth(after.me) - after.worth(after.rival);
  int rival_can_buy = 0;
  for (size_t company = 0; company < kCompanies; ++company) {
    rival_can_buy = max(rival_can_buy, after.affordable(company, after.worth(after.rival)));
  }
  // Shares bought before the card cannot be sold after it.
  const int value_held = plan.first_trade[plan.card.raised] * after.prices[plan.card.raised];
  const bool uses_double = plan.card.kind == CardKind::kDouble;
  return lead - kCostPerShareRivalCanBuy * rival_can_buy - value_held * kPercentAtRisk / 100 -
         (uses_double ? kCostOfUsingDouble : 0);
}

Plan best_plan(const Position& position, const Hand& hand) {
  Plan best = plan_for(position, 0, hand[0][0]);
  for (size_t place = 0; place < hand.size(); ++place) {
    for (const Card& card : hand[place]) {
      const Plan plan = plan_for(position, place, card);
      if (score(plan) > score(best)) best = plan;
    }
  }
  return best;
}

// Sells all that it may. But the last turn may not buy what its card raises, so when one card is
// left, that company is bought now.
PerCompany second_trade(const Plan& plan, const Hand& rest_of_hand) {
  const Position& position = plan.after_card;
  PerCompany kept = {};
  kept[plan.card.raised] = plan.first_trade[plan.card.raised];
  PerCompany best_trade = sell_all(position, kept);
  if (rest_of_hand.size() != 1) return best_trade;

  int best_gain = 0;
  for (const Card& last_card : rest_of_hand[0]) {
    const size_t company = last_card.raised;
    const PerCompany trade = go_all_in(position, company, kept);
    const int rise = prices_after(last_card, position.prices)[company] - position.prices[company];
    const int gain = trade[company] * rise;  // An estimate: it leaves out the shares already held.
    if (gain > best_gain) {
      best_gain = gain;
      best_trade = trade;
    }
  }
  return best_trade;
}

ostream& operator<<(ostream& out, const PerCompany& trade) {
  return out << '(' << trade[0] << ',' << trade[1] << ',' << trade[2] << ',' << trade[3] << ')';
}

void take_turn(const Position& position, Hand& hand) {
  const Plan plan = best_plan(position, hand);
  hand.erase(hand.begin() + int(plan.place_in_hand));
  cout << plan.first_trade << '(' << plan.card.name << ')' << second_trade(plan, hand) << '\n';
  cout.flush();  // The rival waits for this line.
}

// Reading the input.

void expect(bool holds, const char* what) {
  if (!holds) {
    cerr << "expected " << what << '\n';
    exit(2);
  }
}

// The statement's table of cards, by their names in a hand.
map<string, HeldCard> cards_by_name() {
  map<string, HeldCard> cards;
  for (size_t printed = 0; printed < kCompanies; ++printed) {
    const string x(1, "ABCD"[printed]);
    for (size_t chosen = 0; chosen < kCompanies; ++chosen) {
      const auto add = [&](const string& name, CardKind kind, size_t raised, size_t lowered) {
        string filled_in = name;
        replace(filled_in.begin(), filled_in.end(), '?', "ABCD"[chosen]);
        cards[name].push_back({filled_in, kind, raised, lowered});
      };
      if (chosen == printed) {
        add("100_" + x + "_10_3", CardKind::kHundred, printed, printed);
      } else {
        add("2x_" + x + "_1/2_?", CardKind::kDouble, printed, chosen);
        add("1/2_" + x + "_2x_?", CardKind::kDouble, chosen, printed);
        add("60_" + x + "_30_?", CardKind::kSixty, printed, chosen);
        add("40_?_50_" + x, CardKind::kForty, chosen, printed);
      }
    }
  }
  return cards;
}

// Returns "" at the end of the input.
string read_word() {
  string word;
  cin >> word;
  return word;
}

Hand read_hand() {
  static const map<string, HeldCard> cards = cards_by_name();
  Hand hand;
  for (int turn = 1; turn <= kTurns; ++turn) {
    const string name = read_word();
    expect(cards.count(name) == 1, "a hand of ten cards such as 100_A_10_3 or 60_A_30_?");
    hand.push_back(cards.at(name));
  }
  return hand;
}

void read_label(const char* label) {
  const string word = read_word();
  expect(word == label, "'turn T prices A B C D you CASH A B C D other CASH A B C D'");
}

int read_number(int least, int most, const char* what) {
  const string word = read_word();
  char* end = nullptr;
  const long number = strtol(word.c_str(), &end, 10);
  expect(!word.empty() && *end == '\0' && least <= number && number <= most, what);
  return int(number);
}

Player read_player() {
  Player player = {};
  player.cash = read_number(0, 1000000, "cash from 0 to 1000000");
  for (int& shares : player.shares) {
    shares = read_number(0, kSharesPerCompany, "a number of shares from 0 to 40");
  }
  return player;
}

// Reads the rest of a `turn` line.
Position read_position() {
  Position position = {};
  position.turn = read_number(1, kTurns, "a turn from 1 to 10");
  read_label("prices");
  for (int& price : position.prices) {
    price = read_number(kLowestPrice, kHighestPrice, "a price from 10 to 250");
  }
  read_label("you");
  position.me = read_player();
  read_label("other");
  position.rival = read_player();
  return position;
}

int main() {
  Hand hand;
  for (string keyword; cin >> keyword;) {
    if (keyword == "hand") {
      hand = read_hand();
    } else if (keyword == "turn") {
      expect(!hand.empty(), "a hand with a card left, before a turn");
      take_turn(read_position(), hand);
    } else if (keyword == "result") {
      read_word();  // Our worth,
      read_word();  // and the rival's.
    } else {
      expect(keyword == "game" || keyword == "rival", "game, hand, rival, turn or result");
      read_word();  // The seat, or the rival's move.
    }
  }
}
