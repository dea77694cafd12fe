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
// The most lines of excerpts that leave room for a few verdicts on a 24-line screen.
constexpr std::size_t kExcerptLines = 16;
constexpr std::size_t kStartLines = 3;  // How many lines of a long input are shown.
constexpr std::uint64_t kMaxContext = 2;

std::size_t count_lines(std::string_view bytes) {
  return count_newlines(bytes) + (bytes.empty() || bytes.ends_with('\n') ? 0 : 1);
}

struct Quotation {
  std::string_view title;
  std::string_view bytes;
  std::size_t first;         // How many lines to show from the start.
  std::size_t last = 0;      // How many lines to show from the end.
  std::uint64_t number = 0;  // The first line's number, or 0 to show no numbers.
};

std::string format_quotation(const Quotation& quotation, EvidenceStyle style) {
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

// Formats line `number`, with `context` lines before and after it.
std::string format_lines_around(std::string_view title, const Lines& lines, std::uint64_t number,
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
  return format_quotation({title, text.substr(0, end), 2 * context + 1, 0, first}, style);
}

std::string answer_and_output(const Result& result, std::uint64_t context, EvidenceStyle style) {
  const auto& [expected, actual, answer_line, output_line] = result.diff_context;
  std::string text;
  // If each side has only one line, the message already quotes it.
  if (std::max(count_newlines(expected.text), count_newlines(actual.text)) > 1) {
    text += format_lines_around("answer", expected, answer_line, context, style);
    text += format_lines_around("output", actual, output_line, context, style);
  }
  const Verdict verdict = result.ruling.verdict;
  const std::size_t most = style.verbose ? 100 : verdict == Verdict::kNA ? 20 : 5;
  text += format_quotation({"answer", result.answer_start, most}, style);
  const bool was_compared = answer_line > 0;
  if (style.verbose || !(was_compared || did_not_finish(verdict)))
    text += format_quotation({"output", result.output_start, most}, style);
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

std::string io_activity_note(const IoActivity& io_activity) {
  std::string seen = io_activity.ignored_input ? "it read none of its standard input" : "";
  if (io_activity.files_left > 0) {
    seen += (seen.empty() ? "it wrote " : ", and wrote ") + printable(io_activity.file_left);
  }
  if (io_activity.files_left > 1)
    seen += " and " + std::to_string(io_activity.files_left - 1) + " more";
  return seen.empty() ? "" : seen + "; " + kNamedFilesAdvice;
}

}  // namespace

std::vector<std::string> notes_on(const Test& test, const Result& result) {
  const Verdict verdict = result.ruling.verdict;
  if (verdict == Verdict::kAC || verdict == Verdict::kNA || verdict == Verdict::kJE) return {};
  std::vector<std::string> notes = {hidden_bytes_note(test), io_activity_note(result.io_activity)};
  std::erase(notes, "");
  return notes;
}

std::string excerpts_text(const Test& test, const Result& result, EvidenceStyle style) {
  const std::string input = read_start(test.input, kInputRead);
  const std::string usual = answer_and_output(result, kMaxContext, style);
  if (style.verbose) return format_quotation({"input", input, 100}, style) + usual;

  // The whole input helps more than the lines around the difference, so show fewer of those lines
  // if that makes the input fit.
  const std::size_t size = count_lines(input), errors = count_lines(stderr_text(result, style));
  for (std::uint64_t less = 0; less <= kMaxContext && input.size() < kInputRead; ++less) {
    const std::string rest = answer_and_output(result, kMaxContext - less, style);
    if (size <= kStartLines + 1 || size + count_lines(rest) + errors <= kExcerptLines)
      return format_quotation({"input", input, size}, style) + rest;
  }
  // The judge cannot tell which lines of a long input belong to a later line of the answer.
  const bool is_later = result.diff_context.answer_line > 1;
  const std::string start = is_later ? "(too long to show here)" : input;
  return format_quotation({"input", start, kStartLines}, style) + usual;
}

std::string stderr_text(const Result& result, EvidenceStyle style) {
  // Do not cut at the terminal's width: a crash's file and line number often come at the end of a
  // long line.
  style.columns = EvidenceStyle{}.columns;
  std::string errors = result.errors;
  // Java and Go indent stack traces with tabs.
  std::replace(errors.begin(), errors.end(), '\t', ' ');
  if (style.verbose) return format_quotation({"stderr", errors, 100, 100}, style);
  return format_quotation({"stderr", errors, 4, 8}, style);
}

std::string evidence_text(const Test& test, const Result& result, EvidenceStyle style) {
  std::string text = result.ruling.message.empty() ? "" : "    " + result.ruling.message + '\n';
  for (const std::string& note : notes_on(test, result)) {
    text += "    " + note + '\n';
  }
  return text + excerpts_text(test, result, style) + stderr_text(result, style);
}

}  // namespace judge
