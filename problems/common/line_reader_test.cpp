#include "line_reader.hpp"

#include <gtest/gtest.h>

#include <cstdio>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "testing.hpp"

namespace cardjudge {
namespace {

using Lines = std::vector<std::string>;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File file_with(std::string_view text) {
  File file(std::tmpfile());
  std::fwrite(text.data(), 1, text.size(), file.get());
  std::rewind(file.get());
  return file;
}

Lines read_lines(std::string_view text) {
  const File file = file_with(text);
  LineReader reader(file.get());
  Lines lines;
  for (std::string_view line; reader.next(line);) {
    lines.emplace_back(line);
    EXPECT_EQ(reader.line_number(), static_cast<long long>(lines.size()));
  }
  return lines;
}

TEST(LineReader, SplitsAtEveryKindOfEnding) {
  EXPECT_EQ(read_lines("a\nb\r\nc\rd"), (Lines{"a", "b", "c", "d"}));
  EXPECT_EQ(read_lines("\n\r\r\n"), (Lines{"", "", ""}));
  EXPECT_EQ(read_lines(""), Lines{});
}

TEST(LineReader, CountsACrlfOnceWhereverAReadEnds) {
  for (std::size_t length = 65533; length <= 65537; ++length) {
    const std::string first(length, 'x');
    EXPECT_EQ(read_lines(first + "\r\nb\r\n"), (Lines{first, "b"}));
  }
}

TEST(LineReader, GivesBackRandomLines) {
  std::mt19937 random(1);
  Lines lines;
  std::string text;
  for (int index = 0; index < 20000; ++index) {
    lines.emplace_back(random() % 2000 == 0 ? 150000 : 1 + random() % 40, 'a' + index % 26);
    text += lines.back() + Lines{"\n", "\r\n", "\r"}[random() % 3];
  }
  EXPECT_TRUE(read_lines(text) == lines);
}

TEST(LineReader, TakesOneMebibyteAndNoMore) {
  const std::string longest(LineReader::kLongestLine, 'x');
  EXPECT_TRUE(read_lines("a\n" + longest + "\r\n" + longest) == (Lines{"a", longest, longest}));
  EXPECT_TRUE(refuses(read_lines, longest + "x\n", "over 1 MiB"));
  EXPECT_TRUE(refuses(read_lines, longest + "x", "over 1 MiB"));
}

TEST(Output, WritesTextAndNumbersOfAnySize) {
  const File file(std::tmpfile());
  Output output(file.get());
  const std::string large(100000, 'x');
  output << "a " << -9223372036854775807LL << ' ' << 18446744073709551615ULL << '\n'
         << large << '\n';
  output.write_row(std::vector<int>{0, 7, 42, 250, 1000});
  output.flush();
  std::rewind(file.get());
  LineReader reader(file.get());
  for (const std::string& expected :
       Lines{"a -9223372036854775807 18446744073709551615", large, "0 7 42 250 1000"}) {
    std::string_view line;
    ASSERT_TRUE(reader.next(line));
    EXPECT_EQ(line, expected);
  }
}

}  // namespace
}  // namespace cardjudge
