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
constexpr std::size_t kNarrowest = 60;
constexpr std::size_t kWidthWithoutTerminal = 172;

std::size_t count_lines(std::string_view bytes) {
  return count_newlines(bytes) + (bytes.empty() || bytes.ends_with('\n') ? 0 : 1);
}

// Returns the first `count` lines of `text`.
std::string_view first_lines(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  return text.substr(0, end);
}

struct Quotation {
  std::string_view title;
  std::string_view bytes;
  std::size_t first;             // How many lines to show from the start.
  std::size_t last = 0;          // How many lines to show from the end.
  std::uint64_t number = 0;      // The first line's number, or 0 to show no numbers.
  bool keeps_line_ends = false;  // A long line then loses its middle.
};

std::string shortened(const std::string& line, std::size_t room, bool keeps_end) {
  if (line.size() <= room) return line;
  const std::size_t end_size = keeps_end ? room / 2 : 0;
  // A cut character is kept whole at the end, which takes up to three more bytes.
  const std::size_t end_start = cut_at_character(line, line.size() - end_size).size();
  const std::string end = line.substr(end_start);
  return std::string(cut_at_character(line, room - 3 - end.size())) + "..." + end;
}

// Returns how many bytes of a line fit after a label.
std::size_t room_after(std::size_t label_width, EvidenceStyle style) {
  if (style.verbose) return 2000;
  const std::size_t width = style.columns == 0 ? kWidthWithoutTerminal : style.columns;
  return std::max(width, kNarrowest) - kIndent - label_width;
}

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
    text += shortened(left_out ? "..." : printable(line), room_after(label.size(), style),
                      quotation.keeps_line_ends);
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
  text = first_lines(text, number + context + 1 - first);
  return format_quotation({title, text, 2 * context + 1, 0, first}, style);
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
  return seen;
}

std::string output_note(const IoActivity& io_activity) {
  if (io_activity.output_was_right)
    return "its output was right, but a program must end with exit code 0";
  return io_activity.printed_instead_of_file ? "it printed on standard output, which is not judged"
                                             : "";
}

std::vector<std::string> notes_on(const Test& test, const Result& result) {
  std::vector<std::string> notes = {output_note(result.io_activity), hidden_bytes_note(test),
                                    io_activity_note(result.io_activity)};
  std::erase(notes, "");
  return notes;
}

// A solution that crashed or was stopped may only not have reached its first read.
bool may_use_named_files(const Result& result) {
  const IoActivity& io_activity = result.io_activity;
  return io_activity.files_left > 0 ||
         (io_activity.ignored_input && !did_not_finish(result.ruling.verdict));
}

std::string stderr_excerpt(const Result& result, EvidenceStyle style) {
  // Do not cut at the terminal's width, and keep the end of a long line: a crash's cause, file and
  // line number often come there.
  style.columns = 0;
  std::string errors = result.errors;
  // Java and Go indent stack traces with tabs.
  std::replace(errors.begin(), errors.end(), '\t', ' ');
  if (style.verbose) return format_quotation({"stderr", errors, 100, 100}, style);
  Quotation quotation{"stderr", errors, 4, 8, 0, true};
  if (count_lines(errors) > quotation.first + quotation.last) {  // Spend no room on blank lines.
    const auto are_newlines = [](char first, char second) {
      return first == '\n' && second == '\n';
    };
    errors.erase(std::unique(errors.begin(), errors.end(), are_newlines), errors.end());
    quotation.bytes = errors;
  }
  return format_quotation(quotation, style);
}

bool has_line_over(std::size_t room, std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (printable(line).size() > room) return true;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return false;
}

// Quotes the first `count` lines of `input`, which is the start of the test's input. If anything is
// left out, the last line says where the input is.
std::string input_excerpt(const ListedTest& listed, std::string_view input, std::size_t count,
                          EvidenceStyle style) {
  const std::string_view shown = first_lines(input, count);
  std::string text = format_quotation({"input", shown, count}, style);
  if (shown.size() == input.size() && input.size() < kInputRead &&
      !has_line_over(room_after(kLabelWidth, style), shown)) {
    return text;
  }
  const std::string& path = listed.shown_input;
  const std::string remark = "(too long to show in full" + (path.empty() ? "" : ": " + path) + ')';
  if (!text.empty()) return text.append(kIndent + kLabelWidth, ' ') + printable(remark) + '\n';
  style.verbose = true;  // Never cut the path.
  return format_quotation({"input", remark, 1}, style);
}

void add_excerpts(Evidence& evidence, const ListedTest& listed, const Result& result,
                  EvidenceStyle style) {
  const std::string input = read_start(listed.test->input, kInputRead);
  const auto quote = [&](std::size_t input_lines, std::uint64_t context) {
    evidence.input_excerpt = input_excerpt(listed, input, input_lines, style);
    evidence.output_excerpt = answer_and_output(result, context, style);
    return count_lines(evidence.input_excerpt + evidence.output_excerpt + evidence.stderr_excerpt);
  };
  if (style.verbose) {
    quote(100, kMaxContext);
    return;
  }
  // The whole input helps more than the lines around the difference, so show fewer of those lines
  // if that makes the input fit.
  const std::size_t size = count_lines(input);
  for (std::uint64_t less = 0; less <= kMaxContext && input.size() < kInputRead; ++less) {
    if (quote(size, kMaxContext - less) <= kExcerptLines || size <= kStartLines + 1) return;
  }
  // The judge cannot tell which lines of a long input belong to a later line of the answer.
  const bool is_later = result.diff_context.answer_line > 1;
  quote(is_later ? 0 : kStartLines, kMaxContext);
}

}  // namespace

std::vector<std::string> Evidence::remarks() const {
  std::vector<std::string> remarks = notes;
  remarks.insert(remarks.end(), advice.begin(), advice.end());
  return remarks;
}

std::string Evidence::text() const {
  std::string text = cause.empty() ? "" : "    " + cause + '\n';
  for (const std::string& remark : remarks()) {
    text += "    " + remark + '\n';
  }
  return text + input_excerpt + output_excerpt + stderr_excerpt;
}

std::string unfinished_excerpt(const Result& result, EvidenceStyle style) {
  const auto& [difference, context] = result.unfinished_output;
  if (difference.empty()) return "";
  return "    the output until then: " + difference + '\n' +
         format_lines_around("answer", context.expected, context.answer_line, kMaxContext, style) +
         format_lines_around("output", context.actual, context.output_line, kMaxContext, style);
}

Evidence evidence_of(const ListedTest& listed, const Result& result, EvidenceStyle style) {
  const Verdict verdict = result.ruling.verdict;
  Evidence evidence;
  evidence.cause = result.ruling.message;
  if (!result.ruling.advice.empty()) evidence.advice.push_back(result.ruling.advice);
  if (is_solutions_fault(verdict)) {
    evidence.notes = notes_on(*listed.test, result);
    if (may_use_named_files(result)) evidence.advice.emplace_back(kNamedFilesAdvice);
  }
  evidence.stderr_excerpt = stderr_excerpt(result, style);
  if (style.verbose || verdict != Verdict::kAC) add_excerpts(evidence, listed, result, style);
  return evidence;
}

}  // namespace judge
