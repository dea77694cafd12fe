// Equal bytes match in every mode, so the comparer skips them in bulk. It applies the mode's rules
// only where the two streams differ, which is either in whitespace or inside a token.
#include "compare/compare.hpp"

#include <algorithm>
#include <cmath>

#include "compare/describe.hpp"
#include "compare/near_miss.hpp"
#include "compare/number.hpp"
#include "system/error.hpp"

namespace judge {
namespace {

constexpr bool ends_token(int byte) {
  return byte == Window::kEnd || is_space(byte);
}

constexpr int to_lower(int byte) {
  return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

// Returns the cursor's line with up to two lines before and after it. Leaves out lines whose start
// is no longer in the window, and returns no lines if that is true of the cursor's line.
Lines lines_around(Window& window) {
  const std::string_view ahead = window.ahead(Window::kReach).substr(0, Window::kReach);
  const std::string_view behind = window.behind();
  const std::size_t shown = std::min(behind.size(), Window::kReach);
  std::string text = std::string(behind.substr(behind.size() - shown)).append(ahead);
  const std::uint64_t line = window.position().line;
  Lines lines{line - count_newlines(std::string_view(text).substr(0, shown))};
  const bool cut = lines.first > 1 || shown == Window::kReach;
  if (cut && lines.first == line) return {};
  for (bool partial = cut; partial || lines.first + 2 < line; partial = false, ++lines.first) {
    text.erase(0, text.find('\n') + 1);
  }
  std::size_t end = 0;
  for (std::uint64_t number = lines.first; number <= line + 2 && end < text.size(); ++number) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  lines.text = text.substr(0, end);
  return lines;
}

// Adds a newline to a stream whose last line lacks it. A difference at the end is then described in
// the same words, however the file was saved.
Source with_final_newline(Source source) {
  return [source = std::move(source), last = '\n',
          has_ended = false](std::span<char> buffer) mutable -> std::size_t {
    const std::size_t count = has_ended ? 0 : source(buffer);
    has_ended = count == 0;
    if (!has_ended) {
      last = buffer[count - 1];
      return count;
    }
    if (last == '\n') return 0;
    last = buffer[0] = '\n';
    return 1;
  };
}

class Comparer {
 public:
  Comparer(const Comparison& comparison, Window& answer, Window& output)
      : comparison_(comparison), answer_(answer), output_(output) {}

  // Returns nullopt if the streams match. Otherwise returns the kind of mismatch, and leaves both
  // cursors at the difference.
  std::optional<Mismatch> run() {
    while (true) {
      skip_equal_bytes();
      const int expected = answer_.peek();
      const int actual = output_.peek();
      if (expected == Window::kEnd && actual == Window::kEnd) return std::nullopt;
      // The current token has matched so far, so it is enough to look back in the answer.
      const bool in_token = !answer_.behind().empty() && !is_space(answer_.behind().back());
      const bool in_gap = in_token ? ends_token(expected) && ends_token(actual)
                                   : ends_token(expected) || ends_token(actual);
      if (const auto mismatch = in_gap ? match_whitespace() : match_token()) return mismatch;
    }
  }

 private:
  void skip_equal_bytes() {
    while (true) {
      const std::string_view expected = answer_.ahead();
      const std::string_view actual = output_.ahead();
      const std::size_t size = std::min(expected.size(), actual.size());
      const std::size_t equal = common_prefix(expected.data(), actual.data(), size);
      answer_.advance(equal);
      output_.advance(equal);
      if (equal < size || size == 0) return;
    }
  }

  std::optional<Mismatch> match_whitespace() {
    if (comparison_.mode == CompareMode::kExact) return Mismatch::kText;
    answer_.skip_spaces();
    output_.skip_spaces();
    const bool answer_ended = answer_.peek() == Window::kEnd;
    const bool output_ended = output_.peek() == Window::kEnd;
    if (comparison_.mode == CompareMode::kLines) {
      const bool answer_breaks = answer_ended || answer_.at_line_start();
      const bool output_breaks = output_ended || output_.at_line_start();
      if (answer_breaks != output_breaks) {
        return answer_breaks ? Mismatch::kLongLine : Mismatch::kShortLine;
      }
    }
    if (answer_ended != output_ended) return Mismatch::kText;
    return std::nullopt;
  }

  std::optional<Mismatch> match_token() {
    if (comparison_.absolute_tolerance || comparison_.relative_tolerance) {
      const std::size_t shared = shared_token_length();
      answer_.retreat(shared);
      const Number expected = read_number(answer_.ahead(kLongestNumber + 1));
      if (expected.length != 0) {
        output_.retreat(shared);
        return match_number(expected);
      }
      answer_.advance(shared);
    }
    while (comparison_.ignore_case && !ends_token(answer_.peek()) &&
           to_lower(answer_.peek()) == to_lower(output_.peek())) {
      answer_.advance(1);
      output_.advance(1);
    }
    if (ends_token(answer_.peek()) && ends_token(output_.peek())) return std::nullopt;
    return Mismatch::kText;
  }

  // Returns how many bytes of the current token lie before the cursor. Stops counting once the
  // token is too long to be a number.
  std::size_t shared_token_length() const {
    const std::string_view behind = answer_.behind();
    const std::size_t most = std::min(behind.size(), kLongestNumber + 1);
    std::size_t length = 0;
    while (length < most && !is_space(behind[behind.size() - 1 - length])) {
      ++length;
    }
    return length;
  }

  std::optional<Mismatch> match_number(Number expected) {
    const Number actual = read_number(output_.ahead(kLongestNumber + 1));
    if (actual.length == 0) return Mismatch::kNotNumber;
    const double allowed =
        std::max(comparison_.absolute_tolerance.value_or(0),
                 comparison_.relative_tolerance.value_or(0) * std::abs(expected.value));
    if (std::abs(actual.value - expected.value) > allowed) return Mismatch::kTolerance;
    answer_.advance(expected.length);
    output_.advance(actual.length);
    return std::nullopt;
  }

  const Comparison comparison_;
  Window& answer_;
  Window& output_;
};

}  // namespace

std::optional<Difference> find_difference(const Comparison& comparison, Source answer,
                                          Source output, DiffContext* diff_context) {
  const bool exact = comparison.mode == CompareMode::kExact;
  Window answer_window(exact ? std::move(answer) : with_final_newline(std::move(answer)));
  Window output_window(exact ? std::move(output) : with_final_newline(std::move(output)));
  if (looks_like_utf16(answer_window.ahead(kEncodingSample))) {
    throw TestFileError("the answer file's encoding is UTF-16; save it as UTF-8");
  }
  if (!exact) {
    answer_window.skip_byte_order_mark();
    output_window.skip_byte_order_mark();
  }
  const auto mismatch = Comparer(comparison, answer_window, output_window).run();
  if (!mismatch) return std::nullopt;
  std::optional<Comparison> looser = loosened(comparison, *mismatch, answer_window, output_window);
  const std::string description = describe(*mismatch, answer_window, output_window, exact);
  if (diff_context != nullptr) {
    *diff_context = {lines_around(answer_window), lines_around(output_window),
                     answer_window.position().line, output_window.position().line};
  }
  // `describe` moved the cursor back, so return it to the difference.
  if (mismatch == Mismatch::kLongLine) answer_window.skip_spaces();
  // Everything before the difference has matched, so a looser comparison can continue from here.
  while (looser) {
    const auto next = Comparer(*looser, answer_window, output_window).run();
    if (!next)
      return Difference{description, "it would pass with" + options_between(comparison, *looser)};
    looser = loosened(*looser, *next, answer_window, output_window);
  }
  return Difference{description};
}

}  // namespace judge
