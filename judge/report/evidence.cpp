#include "report/evidence.hpp"

#include <algorithm>

#include "system/file.hpp"
#include "system/scan.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

constexpr std::size_t kIndent = 4;
constexpr std::size_t kLabelWidth = 8;
constexpr std::size_t kInputRead = 8192;
// With this many lines of excerpts, a few verdicts still fit on a screen of 24 lines.
constexpr std::size_t kExcerptLines = 16;
constexpr std::size_t kStartLines = 3;  // Of a long input.
constexpr std::uint64_t kMostContext = 2;

std::size_t count_lines(std::string_view bytes) {
  return count_newlines(bytes) + (bytes.empty() || bytes.ends_with('\n') ? 0 : 1);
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
  const std::size_t total = count_lines(bytes);
  for (std::size_t count = 0; !bytes.empty(); ++count) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    const bool left_out = count >= quotation.first && count + quotation.last < total;
    if (left_out && count > quotation.first) continue;
    if (quotation.number != 0) label += std::to_string(quotation.number + count) + " | ";
    text.append(kIndent, ' ').append(style.coloured ? "\033[2m" + label + "\033[0m" : label);
    const std::size_t room = style.verbose ? 2000 : style.columns - kIndent - label.size();
    const std::string whole = left_out ? "..." : printable(line);
    text.append(whole.size() <= room ? whole
                                     : std::string(cut_at_character(whole, room - 3)) + "...");
    text += '\n';
    label.assign(kLabelWidth, ' ');
  }
  return text;
}

// The line with this number, and `context` lines before and after it.
std::string lines_around(std::string_view title, const Lines& lines, std::uint64_t number,
                         std::uint64_t context, EvidenceStyle style) {
  std::string_view text = lines.text;
  std::uint64_t first = lines.first;
  for (; first + context < number && text.find('\n') < text.size(); ++first) {
    text.remove_prefix(text.find('\n') + 1);
  }
  std::size_t end = 0;
  for (std::uint64_t line = first; line <= number + context && end < text.size(); ++line) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  return lines_of({title, text.substr(0, end), 2 * context + 1, 0, first}, style);
}

std::string answer_and_output(const Result& result, std::uint64_t context, EvidenceStyle style) {
  const auto& [expected, actual, answer_line, output_line] = result.surroundings;
  std::string text;
  // A single line is in the message already.
  if (std::max(count_newlines(expected.text), count_newlines(actual.text)) > 1) {
    text += lines_around("answer", expected, answer_line, context, style);
    text += lines_around("output", actual, output_line, context, style);
  }
  const Verdict verdict = result.ruling.verdict;
  const std::size_t most = style.verbose ? 100 : verdict == Verdict::kNA ? 20 : 5;
  text += lines_of({"answer", result.answer_start, most}, style);
  const bool was_compared = answer_line > 0;
  if (style.verbose || !(was_compared || did_not_finish(verdict)))
    text += lines_of({"output", result.output_start, most}, style);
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

std::string excerpts_text(const Test& test, const Result& result, EvidenceStyle style) {
  const std::string input = read_start(test.input, kInputRead);
  const std::string usual = answer_and_output(result, kMostContext, style);
  if (style.verbose) return lines_of({"input", input, 100}, style) + usual;

  // The whole input says more than the lines around the difference, so those make room for it.
  const std::size_t size = count_lines(input), errors = count_lines(stderr_text(result, style));
  for (std::uint64_t less = 0; less <= kMostContext && input.size() < kInputRead; ++less) {
    const std::string rest = answer_and_output(result, kMostContext - less, style);
    if (size <= kStartLines + 1 || size + count_lines(rest) + errors <= kExcerptLines)
      return lines_of({"input", input, size}, style) + rest;
  }
  // The judge cannot tell which lines of a long input belong to a later line of the answer.
  const bool is_later = result.surroundings.answer_line > 1;
  const std::string start = is_later ? "(too long to show here)" : input;
  return lines_of({"input", start, kStartLines}, style) + usual;
}

std::string stderr_text(const Result& result, EvidenceStyle style) {
  style.columns = EvidenceStyle{}.columns;  // A crash's file and line often end a long line.
  std::string errors = result.errors;
  std::replace(errors.begin(), errors.end(), '\t', ' ');  // Java and Go indent their traces so.
  if (style.verbose) return lines_of({"stderr", errors, 100, 100}, style);
  return lines_of({"stderr", errors, 4, 8}, style);
}

std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style) {
  std::string text = result.ruling.message.empty() ? "" : "    " + result.ruling.message + '\n';
  for (const std::string& note : notes_on(test, result)) {
    text += "    " + note + '\n';
  }
  return text + excerpts_text(test, result, style) + stderr_text(result, style);
}

}  // namespace judge
