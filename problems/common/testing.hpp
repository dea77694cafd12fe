// What the fast programs' GoogleTest files share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <random>
#include <string>
#include <string_view>

#include "errors.hpp"
#include "text.hpp"

namespace cardjudge {

// Whether `parse` refuses the text with a message that holds `cause`.
template <typename Parse>
testing::AssertionResult refuses(Parse parse, std::string_view text, std::string_view cause) {
  try {
    parse(text);
  } catch (const InputError& error) {
    if (std::string_view(error.what()).find(cause) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

// Gives `check` a valid line, and then 20,000 seeded mutations of that line. To refuse a mutation,
// `check` throws InputError, whose message must say what was expected or name the encoding.
// `check` must accept the line itself, and some of the mutations.
template <typename Check>
void for_each_mutation(const std::string& line, Check check) {
  constexpr std::array<std::string_view, 24> kPieces = {
      "",  " ", ",", "\"", "{",    "]",        "(",        ")",
      "-", "0", "1", "5",  "9",    "A",        "x",        "_",
      "#", ".", ":", "/",  "\xD0", "\xD0\xA2", "\xCC\x81", "99999999999999999999"};
  ASSERT_NO_THROW(check(std::string_view(line)));
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string mutant = line;
    for (auto edits = random() % 3 + 1; edits > 0; --edits) {
      const std::size_t place = random() % (mutant.size() + 1);
      const std::size_t removed = random() % 3;
      mutant.replace(place, removed, kPieces[random() % kPieces.size()]);
    }
    SCOPED_TRACE(mutant);
    try {
      check(std::string_view(mutant));
      accepted += mutant != line ? 1 : 0;
    } catch (const InputError& error) {
      const std::string message = error.what();
      ASSERT_TRUE(message.find("; expected ") != std::string::npos ||
                  message.find("encoding") != std::string::npos)
          << message;
    }
  }
  EXPECT_GT(accepted, 50) << line;
}

// Checks that a general parser copes with mutations of `line`, and that its fast twin takes a line
// only if the general one reads the same from it. `agree` compares their results.
template <typename Record, typename Fast, typename General, typename Agree>
void check_twin_parsers(const std::string& line, Fast fast, General general, Agree agree) {
  int taken = 0;
  for_each_mutation(line, [&](std::string_view mutant) {
    std::string storage;
    Record record{};
    if (!fast(mutant, record)) {
      general(clean_line(mutant, storage));
      return;
    }
    ++taken;
    EXPECT_NO_THROW(EXPECT_TRUE(agree(record, general(clean_line(mutant, storage)))));
  });
  EXPECT_GT(taken, 50);
}

}  // namespace cardjudge
