// The Cheshire Cat's Diamond: prints how many walks spell each palindrome.
#include <string_view>

#include "../common/program.hpp"
#include "diamond.hpp"
#include "fast/parse.hpp"

namespace {

using namespace cardjudge;

constexpr const char* kHelp = R"(Usage: cheshire_cat < PHRASES

Writes a palindrome as a diamond, with its middle letter in the centre, and counts the walks
up, down, left and right that spell it.

Input:  one palindrome a line, of an odd number of letters, at most 201.
        Latin and Russian letters count, in either case, and so do digits. ё counts
        as е, and й and ё may be typed as a letter and a combining mark.
        Spaces, punctuation and symbols (as of Unicode 14) are dropped, and so is a
        stress mark on a Russian vowel. Any other letter, digit or mark is an error.
        If the phrase is no palindrome, the error names the two letters that differ,
        and says if one is Latin and the other Cyrillic.
Output: one exact count a line.

Example:
  $ echo 'Was it a cat I saw?' | cheshire_cat
  63504
)";

void solve(Program& program) {
  for (std::string_view record; program.input.next_record(record);) {
    program.output << cheshire::count_walks(cheshire::parse_palindrome(record)).decimal() << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  return run_program({"cheshire_cat", kHelp}, argc, argv, solve);
}
