// PROBLEM_TITLE: prints the sum of each hand.
#include <string_view>
#include <vector>

#include "../common/number.hpp"
#include "../common/program.hpp"
#include "rules.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: PROBLEM_NAME < HANDS

Input:  one hand a line, of cards from 1 to 13.
Output: one sum a line.

Example:
  $ echo 1 5 13 | PROBLEM_NAME
  19
)";

void solve(Program& program) {
  for (std::string_view record; program.input.next_record(record);) {
    std::vector<int> cards;
    for (std::string_view items = open_list(record); !items.empty();) {
      cards.push_back(parse_number(take_item(items), 1, 13, "a card"));
    }
    if (cards.empty()) throw InputError("the hand is empty; expected at least one card");
    program.output << rules::hand_sum(cards) << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"PROBLEM_NAME", kHelp}, argc, argv, solve);
}
