#include "compare/compare.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "compare/number.hpp"
#include "system/error.hpp"

namespace judge {
namespace {

using Words = std::vector<std::string>;

const Comparison kLines{};
const Comparison kTokens{.mode = CompareMode::kTokens};
const Comparison kExact{.mode = CompareMode::kExact};
const Comparison kTolerant{.absolute_tolerance = 0.01};

// Returns a Source that yields the text in pieces of at most `piece` bytes.
Source source_of(std::string_view text, std::size_t piece) {
  return [text, piece](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), std::min(piece, buffer.size()));
    text.remove_prefix(count);
    return count;
  };
}

std::string difference(const Comparison& comparison, std::string_view answer,
                       std::string_view output, std::size_t piece = 1 << 20) {
  const auto found =
      find_difference(comparison, source_of(answer, piece), source_of(output, piece + piece / 3));
  return found ? found->text() : "";
}

// A naive reference comparer. It holds everything in memory, and shares no code with compare.cpp.

std::optional<double> naive_number(const std::string& token) {
  if (token.size() > 1024 || token.find_first_not_of("0123456789+-.eE") != std::string::npos) {
    return std::nullopt;
  }
  char* end = nullptr;
  errno = 0;
  const double value = std::strtod(token.c_str(), &end);
  const bool out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
  if (token.empty() || *end != '\0' || out_of_range) return std::nullopt;
  return value;
}

// Splits the text into alternating gaps (whitespace) and tokens, with a gap first and last.
Words naive_split(const Comparison& comparison, std::string text) {
  const bool exact = comparison.mode == CompareMode::kExact;
  if (!exact && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  Words parts(1);
  for (const char byte : text) {
    const bool blank = std::string_view(" \t\n\v\f\r").find(byte) != std::string_view::npos;
    if (blank != (parts.size() % 2 == 1)) parts.emplace_back();
    parts.back() += byte;
  }
  if (parts.size() % 2 == 0) parts.emplace_back();
  for (std::size_t gap = 0; !exact && gap < parts.size(); gap += 2) {
    const bool inner = gap != 0 && gap + 1 != parts.size();
    const bool breaks = parts[gap].find('\n') != std::string::npos;
    parts[gap] =
        std::string(inner && breaks && comparison.mode == CompareMode::kLines ? 1 : 0, '\n');
  }
  return parts;
}

bool naive_same_token(const Comparison& comparison, std::string expected, std::string actual) {
  const auto wanted = naive_number(expected);
  if (wanted && (comparison.absolute_tolerance || comparison.relative_tolerance)) {
    const auto given = naive_number(actual);
    if (!given) return false;
    const double error = std::abs(*given - *wanted);
    return error <= comparison.absolute_tolerance.value_or(0) ||
           error <= comparison.relative_tolerance.value_or(0) * std::abs(*wanted);
  }
  for (std::string* token : {&expected, &actual}) {
    for (char& byte : *token) {
      if (comparison.ignore_case && byte >= 'a' && byte <= 'z') byte = static_cast<char>(byte - 32);
    }
  }
  return expected == actual;
}

bool naive_match(const Comparison& comparison, const std::string& answer,
                 const std::string& output) {
  const Words expected = naive_split(comparison, answer);
  const Words actual = naive_split(comparison, output);
  bool match = expected.size() == actual.size();
  for (std::size_t index = 0; match && index < expected.size(); ++index) {
    match = index % 2 == 0 ? expected[index] == actual[index]
                           : naive_same_token(comparison, expected[index], actual[index]);
  }
  return match;
}

// Generates random pairs of texts with small differences that some comparison modes accept.
class PairMaker {
 public:
  Comparison comparison() {
    Comparison result{.mode = static_cast<CompareMode>(below(3)), .ignore_case = below(2) == 0};
    if (below(3) == 0) result.absolute_tolerance = below(2) == 0 ? 0.01 : 0;
    if (below(3) == 0) result.relative_tolerance = 0.01;
    return result;
  }

  std::pair<std::string, std::string> texts(std::size_t filler) {
    std::string answer = below(20) == 0 ? "\xEF\xBB\xBF" : "";
    std::string output = below(20) == 0 ? "\xEF\xBB\xBF" : "";
    const std::string start(filler, " \nx0"[below(4)]);
    answer += start;
    output += start;
    for (std::size_t count = below(8); count > 0; --count) {
      for (const Words* family :
           {&families_[below(3)], &families_[3 + below(families_.size() - 3)]}) {
        const std::string& piece = (*family)[below(family->size())];
        answer += piece;
        output += below(4) == 0 ? (*family)[below(family->size())] : piece;
      }
    }
    if (below(3) == 0) output += families_[1][below(families_[1].size())];
    if (below(10) == 0 && !output.empty()) output.pop_back();
    return {answer, output};
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

 private:
  std::mt19937 random_{1};
  const std::string zeros_ = std::string(1022, '0');
  const std::string long_gap_ = std::string(5000, ' ');
  // Each family holds similar strings. The first three hold whitespace, and the rest hold tokens.
  const std::vector<Words> families_ = {
      {" ", " ", "\t", "  ", "\r", "\v\f", long_gap_},
      {"\n", "\n", "\r\n", " \n", "\n\n", "\n ", "\n" + long_gap_, long_gap_ + "\n"},
      {" ", "\n", "", " \r\n"},
      {"yes", "YES", "Yes", "yess", "ye"},
      {"1", "1.0", "+1.", "1e0", "10E-1", "1.005", "1.02", "01", "1x", "1e"},
      {"0", "-0", ".0", "0.001", "1e-999", "0e999", ".", "nan", "inf", "0x0"},
      {"1000", "1005", "1e3", "1e999", "999.99999999999999999999", "-1000"},
      {"1." + zeros_, "1.0" + zeros_, "1." + zeros_ + "1", "1", zeros_ + "01", zeros_ + "001"},
      {std::string(3000, 'a'), std::string(3000, 'A'), std::string(2999, 'a') + "b"},
      {"я", "Я", "@", "`", std::string("a\0bc", 4), std::string("A\0Bc", 4)},
  };
};

TEST(Compare, AgreesWithANaiveComparerInEveryMode) {
  PairMaker maker;
  int matches = 0;
  constexpr int kRounds = 12000;
  for (int round = 0; round < kRounds; ++round) {
    // Sometimes make the differences cross the end of a full read buffer.
    const bool large = round % 20 == 0;
    const Comparison comparison = maker.comparison();
    const auto [answer, output] = maker.texts(large ? 65536 - maker.below(24) : 0);
    const std::size_t piece = large || round % 2 == 0 ? 1 << 20 : 1 + maker.below(40);
    const bool expected = naive_match(comparison, answer, output);
    ASSERT_EQ(difference(comparison, answer, output, piece).empty(), expected) << "round " << round;
    matches += expected ? 1 : 0;
  }
  EXPECT_GT(matches, kRounds / 5);
  EXPECT_LT(matches, kRounds * 4 / 5);
}

TEST(Compare, SpacingMattersOnlyWhereTheModeSaysSo) {
  for (const char* output : {"1 2\r\n", "1 2  \n", "1 2", "\n1\t2\n\n", "\uFEFF1 2\n"}) {
    EXPECT_EQ(difference(kLines, "1 2\n", output), "");
    EXPECT_NE(difference(kExact, "1 2\n", output), "");
  }
  EXPECT_NE(difference(kLines, "1 2\n", "1\n2\n"), "");
  EXPECT_EQ(difference(kTokens, "1 2\n", "1\n2\n"), "");
}

TEST(Compare, ToleranceIsForRealNumbersAndRelativeToTheAnswer) {
  for (const char* output : {"inf", "nan", "0x0", "0e", "1e-999", "--0"}) {
    EXPECT_NE(difference({.absolute_tolerance = 1e300}, "0", output), "") << output;
    EXPECT_NE(difference({.absolute_tolerance = 1e300}, output, "1.0"), "") << output;
    EXPECT_EQ(difference(kTolerant, output, output), "") << output;
  }
  EXPECT_EQ(difference({.relative_tolerance = 0.5}, "2", "1"), "");
  EXPECT_NE(difference({.relative_tolerance = 0.5}, "1", "2"), "");
  EXPECT_NE(difference(kLines, "1", "1.0"), "");
}

TEST(Compare, SaysWhereAndWhat) {
  EXPECT_EQ(difference(kLines, "a\nщи 20\n", "a\r\nщи 21\r\n"),
            R"(line 2, column 5: expected "щи 20", got "щи 21")");
  EXPECT_EQ(difference(kLines, "да", "дб"), R"(line 1, column 2: expected "да", got "дб")");
  EXPECT_EQ(difference(kLines, "1 2\n", "1\n2\n"),
            R"x(line 1, column 2: expected "1 2", got "1" (the line ends too soon))x"
            "; it would pass with --compare tokens");
  EXPECT_EQ(difference(kLines, "1\n2\n", "1 2\n"),
            R"x(line 1, column 3: expected "1", got "1 2" (the line should end here))x"
            "; it would pass with --compare tokens");
  EXPECT_EQ(difference(kLines, "1\n2\n", "1\n"),
            R"(line 2, column 1: expected "2", got the end of the output)");
  EXPECT_EQ(difference(kLines, "1\n", "1\n\n2\n"),
            R"(line 3, column 1 (line 2 of the answer): expected the end of the output, got "2")");
  EXPECT_EQ(difference(kExact, "1\n", "1\r\n"),
            R"(line 1, column 2: expected "1\n", got "1\r\n"; it would pass with --compare lines)");
  EXPECT_EQ(difference(kTolerant, "x 1.50", "x 1.52"),
            R"x(line 1, column 3: expected "x 1.50", got "x 1.52" (outside the tolerance))x");
}

TEST(Compare, KeepsCountAcrossManyBuffers) {
  std::string start(300000, '\n');
  for (int count = 0; count < 100000; ++count) {
    start += "я";
  }
  const std::string message = difference(kLines, start + "a", start + "b" + start);
  EXPECT_TRUE(message.starts_with("line 300001, column 100001: expected ...\"яя")) << message;
  EXPECT_LT(message.size(), 200U);
}

TEST(Compare, RefusesAnAnswerInUtf16) {
  using namespace std::string_view_literals;
  for (const std::string_view answer :
       {"\xFF\xFEx\0"sv, "\xFE\xFF\0x"sv, "1\0\n\0"sv, "\0x\0\n"sv}) {
    EXPECT_THROW(difference(kExact, answer, "1"), TestFileError);
    EXPECT_TRUE(difference(kLines, "1", answer).ends_with("(the output is in UTF-16)"));
  }
  EXPECT_EQ(difference(kLines, "a\0b\n"sv, "a\0b"sv), "");
}

TEST(Number, FastPathAgreesWithTheGeneralOneAndWithStrtod) {
  std::mt19937 random(1);
  int numbers = 0;
  for (int round = 0; round < 200000; ++round) {
    std::string token;
    for (auto length = 1 + random() % 22; length > 0; --length) {
      token += random() % 6 == 0 ? "..eE+-x"[random() % 7] : static_cast<char>('0' + random() % 10);
    }
    const std::optional<double> expected = naive_number(token);
    numbers += expected ? 1 : 0;
    for (const Number number : {read_number(token + " "), read_number_general(token)}) {
      ASSERT_EQ(number.length, expected ? token.size() : 0) << token;
      ASSERT_EQ(number.value, expected.value_or(0)) << token;
    }
  }
  EXPECT_GT(numbers, 50000);
}

TEST(Scan, VectorLoopsAgreeWithThePortableOnes) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text(random() % 1500, '\n');
    for (char& byte : text) {
      if (round % 4 != 0) byte = "\n\x8A\xD0x"[random() % 4];
    }
    ASSERT_EQ(count_newlines(text), count_bytes_portable(text, '\xFF', '\n'));
    ASSERT_EQ(count_bytes(text, '\xC0', '\x80'), count_bytes_portable(text, '\xC0', '\x80'));
    std::string other = text + '!';
    const std::size_t place = random() % other.size();
    other[place] = '!';
    ASSERT_EQ(common_prefix(text.data(), other.data(), text.size()), place);
    ASSERT_EQ(common_prefix_portable(text.data(), other.data(), text.size()), place);
  }
}

}  // namespace
}  // namespace judge
