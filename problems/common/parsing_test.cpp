// Tests of the headers that lead from a raw line to values.
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include "list.hpp"
#include "number.hpp"
#include "rank.hpp"
#include "small_numbers.hpp"
#include "testing.hpp"
#include "text.hpp"

namespace cardjudge {
namespace {

using Items = std::vector<std::string>;

std::string cleaned(std::string_view line) {
  std::string storage;
  return std::string(clean_line(line, storage));
}

Items items_of(std::string_view text) {
  Items result;
  for (std::string_view items = open_list(text); !items.empty();) {
    result.emplace_back(take_item(items));
  }
  return result;
}

TEST(CleanLine, DropsWhatCarriesNoMeaning) {
  EXPECT_EQ(cleaned("\uFEFF \t1\u00A02\u202F3 # note"), "1 2 3");
  EXPECT_EQ(cleaned("1#"), "1");
  EXPECT_EQ(cleaned("1 #\tnote"), "1");
  EXPECT_EQ(cleaned("1 #N/A"), "1 #N/A");
}

TEST(CleanLine, NamesTheEncoding) {
  using namespace std::string_view_literals;
  for (const std::string_view line : {"\xFF\xFE"sv, "\xFE\xFF"sv, "1\0"sv, "\x10\x04"sv}) {
    EXPECT_TRUE(refuses(cleaned, line, "UTF-16"));
  }
  for (const char* line : {"\xD2 2", "1\xA0", "\xC0\xB1", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                           "\xE0\x80\xB1", "1 # \xE9t\xE9"}) {
    EXPECT_TRUE(refuses(cleaned, line, "encoding is not UTF-8"));
  }
}

TEST(Quote, ShowsInvisibleCharactersAndStaysShort) {
  EXPECT_EQ(quote("1\u200BТ"), "'1<U+200B>Т'");
  EXPECT_LT(quote(std::string(1000, 'x')).size(), 60U);
}

TEST(List, TakesEverySpelling) {
  for (const char* text :
       {"1 2 3", "1,2;3", "1 , 2  ;3,;,", "{1,2,3}", "[ 1 2 3, ] ;", R"("1","2","3")", R"("1,2,3")",
        R"("{1,2,3}",,)", R"({"1", "2", "3"})", R"(["1 2 3"])", R"("1";2;" 3 ";"";"")"}) {
    EXPECT_EQ(items_of(text), (Items{"1", "2", "3"})) << text;
  }
  EXPECT_EQ(items_of(R"(,; "",)"), Items{});
}

TEST(List, RefusesWhatItWouldHaveToGuess) {
  for (const char* text : {"1,,2", ",1", "1, ;2", R"(1,"",2)", "{,1}"}) {
    EXPECT_TRUE(refuses(items_of, text, "empty item")) << text;
  }
  EXPECT_TRUE(refuses(items_of, "{1,2]", "end with '}'"));
  EXPECT_TRUE(refuses(items_of, "[1,2] 3", "end with ']'"));
  EXPECT_TRUE(refuses(items_of, R"("1,2)", "quote"));
  EXPECT_TRUE(refuses(items_of, R"("1"2)", "quote"));
}

TEST(Number, IsDigitsAloneAndFits) {
  EXPECT_EQ(to_number("0000000000000000000000007"), 7U);
  EXPECT_EQ(to_number("18446744073709551615"), 18446744073709551615U);
  for (const char* text : {"", "18446744073709551616", "1.5", "12abc", "-1", "+1", "1e1", "0x1"}) {
    EXPECT_FALSE(to_number(text)) << text;
  }
}

TEST(Number, FastPathTakesExactlyThePlainLines) {
  const std::string alphabet = "019 /:";
  for (std::size_t length = 0, lines = 1; length <= 7; ++length, lines *= alphabet.size()) {
    for (std::size_t code = 0; code < lines; ++code) {
      std::string line;
      for (std::size_t rest = code; line.size() < length; rest /= alphabet.size()) {
        line += alphabet[rest % alphabet.size()];
      }
      std::vector<int> expected;
      std::string rebuilt;
      for (const std::string& item : items_of(trim(line))) {
        if (item.size() <= 2 && to_number(item)) {
          expected.push_back(std::stoi(item));
          rebuilt += (rebuilt.empty() ? "" : " ") + item;
        }
      }
      std::array<std::uint8_t, 3> numbers{};
      if (rebuilt != line || expected.size() > numbers.size()) expected.clear();
      const std::size_t count = read_small_numbers(line, numbers.data(), numbers.size());
      ASSERT_EQ(std::vector<int>(numbers.begin(), numbers.begin() + count), expected) << line;
    }
  }
}

TEST(Number, VectorPathAgreesWithThePortableOne) {
  for (const std::string line :
       {"1 22 3 44 5 66 7", "10 2 30 41 5 6 77 8 99 0 1 12 13 4 55 16 7 88 9 20 21 2 3 44 5"}) {
    int taken = 0;
    for_each_mutation(line, [&taken](std::string_view mutant) {
      std::array<std::uint8_t, 25> fast{};
      std::array<std::uint8_t, 25> portable{};
      const std::size_t count = read_small_numbers(mutant, fast.data(), fast.size());
      ASSERT_EQ(count, read_small_numbers_portable(mutant, portable.data(), portable.size()));
      ASSERT_TRUE(count == 0 || fast == portable);
      taken += count != 0 ? 1 : 0;
    });
    EXPECT_GT(taken, 100);
  }
}

TEST(Rank, HasLatinAndRussianNames) {
  std::vector<int> ranks;
  for (const std::string& item : items_of("A a А а Т т T t 02 10 J В в q Д д k К к")) {
    ranks.push_back(parse_rank(item));
  }
  EXPECT_EQ(ranks, (std::vector<int>{1, 1, 1, 1, 1, 1, 10, 10, 2, 10, 11, 11, 11, 12, 12, 12, 13,
                                     13, 13}));
  for (const char* text : {"1", "11", "B", "AA", "0"}) {
    EXPECT_TRUE(refuses(parse_rank, text, "not a rank")) << text;
  }
}

}  // namespace
}  // namespace cardjudge
