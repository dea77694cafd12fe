#include "report/evidence.hpp"

#include <array>
#include <cstdlib>
#include <fstream>
#include <limits>

#include "system/file.hpp"

namespace judge {
namespace {

// Passes up to `most` lines, and returns how many there were.
std::uint64_t skip_lines(std::istream& file, std::uint64_t most = UINT64_MAX) {
  std::uint64_t count = 0;
  for (; count < most && file.peek() != EOF; ++count) {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return count;
}

}  // namespace

std::string hidden_bytes_note(const Test& test, Verdict verdict) {
  if (verdict == Verdict::kAC || verdict == Verdict::kNA || verdict == Verdict::kJE) return "";
  const std::string start = read_start(test.input, 1 << 16);
  std::string found = start.starts_with("\xEF\xBB\xBF") ? "starts with a byte order mark" : "";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) found = "is in UTF-16";
  if (start.find("\r\n") != std::string::npos) {
    found += found.empty() ? "has CRLF line endings" : " and has CRLF line endings";
  }
  return found.empty() ? "" : "the input " + found + ", which can trip scanf, cin and getline";
}

std::optional<InputLine> input_line_for(const Test& test, std::uint64_t answer_line) {
  std::ifstream answer(test.answer), counted(test.input), input(test.input);
  const std::uint64_t answers = skip_lines(answer);
  const bool headed = std::strtoull(read_start(test.input, 32).c_str(), nullptr, 10) == answers;
  const std::uint64_t extra = skip_lines(counted) - answers;
  if (answer_line > answers || extra > (headed ? 1 : 0)) return std::nullopt;
  skip_lines(input, answer_line + extra - 1);
  std::array<char, 4096> line{};
  input.get(line.data(), line.size());
  return InputLine{answer_line + extra, line.data()};
}

}  // namespace judge
