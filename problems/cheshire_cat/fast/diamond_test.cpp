#include "../diamond.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "../../common/testing.hpp"
#include "parse.hpp"

namespace cheshire {
namespace {

using cardjudge::refuses;

long long enumerate(std::u32string_view word, std::u32string_view left, int x, int y) {
  const auto distance =
      static_cast<std::size_t>(std::abs(x)) + static_cast<std::size_t>(std::abs(y));
  if (distance > word.size() / 2 || word[word.size() / 2 - distance] != left[0]) return 0;
  left.remove_prefix(1);
  if (left.empty()) return 1;
  return enumerate(word, left, x + 1, y) + enumerate(word, left, x - 1, y) +
         enumerate(word, left, x, y + 1) + enumerate(word, left, x, y - 1);
}

TEST(Diamond, EqualsPlainEnumerationOnEverySmallPhraseOfThreeLetters) {
  for (int half = 1, phrases = 3; half <= 5; ++half, phrases *= 3) {
    for (int code = 0; code < phrases; ++code) {
      std::u32string word;
      for (int rest = code, place = 0; place < half; ++place, rest /= 3) {
        word += static_cast<char32_t>('a' + rest % 3);
      }
      word += std::u32string(word.rbegin() + 1, word.rend());
      long long expected = 0;
      for (int x = -half; x <= half; ++x) {
        for (int y = -half; y <= half; ++y) {
          expected += enumerate(word, word, x, y);
        }
      }
      ASSERT_EQ(count_walks(word).decimal(), std::to_string(expected));
    }
  }
}

TEST(Natural, CarriesAcrossLimbs) {
  Natural number(0xFFFFFFFF);
  number += Natural(1);
  number = number * number * number * number;
  EXPECT_EQ(number.decimal(), "340282366920938463463374607431768211456");
  EXPECT_EQ(Natural().decimal(), "0");
}

TEST(Letters, KeepsOnlyWhatCounts) {
  EXPECT_EQ(letters_of("«Aя», 7—€ …№😀❤\uFE0F\u00AD!"), U"aя7");
  EXPECT_EQ(letters_of("Ёёе\u0308Е\u0308\u0301ѐ"), U"еееее");
  EXPECT_EQ(letters_of("Йи\u0306и\u0301ѝя\u0300"), U"ййиия");
}

TEST(Letters, RefusesOtherLettersAndMarks) {
  for (const char* phrase : {"é", "e\u0301", "б\u0301", "й\u0301", "а \u0301", "\u0301", "а\u0308",
                             "і", "ß", "猫", "ª", "²", "٣"}) {
    EXPECT_TRUE(refuses(letters_of, phrase, "does not count")) << phrase;
  }
}

TEST(ParsePalindrome, NamesTheFault) {
  EXPECT_TRUE(refuses(parse_palindrome, "?!", "no letters"));
  EXPECT_TRUE(refuses(parse_palindrome, "abba", "even number"));
  EXPECT_TRUE(refuses(parse_palindrome, std::string(203, 'a'), "at most 201"));
  EXPECT_TRUE(refuses(parse_palindrome, "ab cda", "letter 2 is 'b' but letter 4 is 'd'; expected"));
  EXPECT_TRUE(refuses(parse_palindrome, "aха", "'a' but letter 3 is 'а' (one is Latin and one"));
  EXPECT_TRUE(refuses(parse_palindrome, "йои", "not a palindrome"));
}

TEST(ParsePalindrome, CopesWithMutations) {
  cardjudge::for_each_mutation("Ша\u0301л, аш!", [](std::string_view mutant) {
    std::string storage;
    const std::u32string letters = parse_palindrome(cardjudge::clean_line(mutant, storage));
    EXPECT_EQ(letters, std::u32string(letters.rbegin(), letters.rend()));
  });
}

}  // namespace
}  // namespace cheshire
