#include "report/evidence.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>

#include "system/file.hpp"
#include "system/scan.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::size_t kLabelWidth = 8;

// Passes up to `most` lines, and returns how many there were.
std::uint64_t skip_lines(std::istream& file, std::uint64_t most = UINT64_MAX) {
  std::uint64_t count = 0;
  for (; count < most && file.peek() != EOF; ++count) {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return count;
}

struct InputLine {
  std::uint64_t number;
  std::string start;
};

// The input's line for one of the answer, if they go line for line, perhaps after a line that
// counts the rest.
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

struct Quotation {
  std::string_view title;
  std::string_view bytes;
  std::size_t first;         // How many lines to show from the start,
  std::size_t last = 0;      // and from the end.
  std::uint64_t number = 0;  // Of the first line, or 0 for no numbers.
};

std::string lines_of(const Quotation& quotation, EvidenceStyle style) {
  std::string text;
  std::string_view bytes = quotation.bytes;
  std::string label = std::string(quotation.title) + ':';
  label.resize(kLabelWidth, ' ');
  const std::size_t total = count_newlines(bytes) + (bytes.ends_with('\n') ? 0 : 1);
  for (std::size_t count = 0; !bytes.empty(); ++count) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    const bool left_out = count >= quotation.first && count + quotation.last < total;
    if (left_out && count > quotation.first) continue;
    if (quotation.number != 0) label += std::to_string(quotation.number + count) + " | ";
    text += "    " + (style.coloured ? "\033[2m" + label + "\033[0m" : label);
    label.assign(kLabelWidth, ' ');
    const std::string whole = left_out ? "..." : printable(line);
    const std::string_view shown = cut_at_character(whole, style.verbose ? 2000 : 160);
    text.append(shown).append(shown.size() < whole.size() ? "...\n" : "\n");
  }
  return text;
}

std::string hidden_bytes_note(const Test& test) {
  const std::string start = read_start(test.input, 1 << 16);
  std::string found = start.starts_with("\xEF\xBB\xBF") ? "starts with a byte order mark" : "";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) found = "is in UTF-16";
  if (start.find("\r\n") != std::string::npos) {
    found += found.empty() ? "has CRLF line endings" : " and has CRLF line endings";
  }
  return found.empty() ? "" : "the input " + found + ", which can trip scanf, cin and getline";
}

std::string conduct_note(const Conduct& conduct) {
  std::string seen = conduct.ignored_input ? "it read none of its standard input" : "";
  if (conduct.files_left > 0) {
    seen += (seen.empty() ? "it wrote " : ", and wrote ") + printable(conduct.file_left);
  }
  if (conduct.files_left > 1) seen += " and " + std::to_string(conduct.files_left - 1) + " more";
  return seen.empty() ? "" : seen + "; " + kNamedFilesAdvice;
}

}  // namespace

std::vector<std::string> notes_on(const Test& test, const Result& result) {
  const Verdict verdict = result.ruling.verdict;
  if (verdict == Verdict::kAC || verdict == Verdict::kNA || verdict == Verdict::kJE) return {};
  std::vector<std::string> notes = {hidden_bytes_note(test), conduct_note(result.conduct)};
  std::erase(notes, "");
  return notes;
}

std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style) {
  std::string text = result.ruling.message.empty() ? "" : "    " + result.ruling.message + '\n';
  for (const std::string& note : notes_on(test, result)) {
    text += "    " + note + '\n';
  }
  const auto lines = [style](std::size_t usual) { return style.verbose ? 100 : usual; };
  const auto& [expected, actual, answer_line, output_line] = result.surroundings;
  const auto own = answer_line > 1 ? input_line_for(test, answer_line) : std::nullopt;
  if (!own || style.verbose)
    text += lines_of({"input", read_start(test.input, 8192), lines(3)}, style);
  if (own) text += lines_of({"input", own->start, 1, 0, own->number}, style);
  // A single line is in the message already.
  if (std::max(count_newlines(expected.text), count_newlines(actual.text)) > 1) {
    text += lines_of({"answer", expected.text, 5, 0, expected.first}, style);
    text += lines_of({"output", actual.text, 5, 0, actual.first}, style);
  }
  text += lines_of({"answer", result.answer_start, lines(5)}, style);
  if (style.verbose || !did_not_finish(result.ruling.verdict))
    text += lines_of({"output", result.output_start, lines(20)}, style);
  return text + lines_of({"stderr", result.errors, lines(4), lines(8)}, style);
}

}  // namespace judge
