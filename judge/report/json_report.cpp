#include "report/json_report.hpp"

#include <optional>

#include "report/evidence.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

std::string number_or_null(std::optional<double> number) {
  return number ? decimal(*number) : "null";
}

std::string boolean(bool value) {
  return value ? "true" : "false";
}

std::string array_of(const std::vector<std::string>& texts) {
  std::string items;
  for (const std::string& text : texts) {
    items += (items.empty() ? "" : ", ") + json_string(text);
  }
  return '[' + items + ']';
}

// Returns the "message" value. It includes the notes, the advice, and standard error after an RE,
// because without --details the JSON has no other key for them.
std::string message_of(const Evidence& evidence, const Result& result) {
  std::string message = evidence.cause;
  for (const std::string& remark : evidence.remarks()) {
    message += "; " + remark;
  }
  std::string errors = result.errors;
  if (result.ruling.verdict != Verdict::kRE || errors.empty()) return message;
  // Keep both ends, since some languages print the cause of a crash first and others last.
  if (errors.size() > 1000) {
    const std::size_t start = cut_at_character(errors, 300).size();
    errors.replace(start, cut_at_character(errors, errors.size() - 700).size() - start, "...");
  }
  return message + "; stderr: " + printable(errors);
}

std::string details_of(const ListedTest& listed, std::size_t turn, const Result& result,
                       const Evidence& evidence) {
  const Verdict verdict = result.ruling.verdict;
  const bool failed = verdict != Verdict::kAC && verdict != Verdict::kNA;
  std::string feedback;
  for (std::size_t index = 0; index < result.feedback.size(); ++index) {
    if (!result.feedback[index].exists) continue;
    if (!feedback.empty()) feedback += ", ";
    feedback +=
        json_string(kFeedbackNames[index]) + ": " + json_string(result.feedback[index].start);
  }
  std::string keys = ", \"position\": " + std::to_string(listed.index);
  keys += ", \"turn\": " + std::to_string(turn);
  keys += ", \"short_name\": " + json_string(listed.short_name);
  keys += ", \"is_sample\": " + boolean(listed.is_sample);
  keys += ", \"cause\": " + json_string(evidence.cause);
  keys += ", \"notes\": " + array_of(evidence.notes);
  keys += ", \"advice\": " + array_of(evidence.advice);
  keys += ", \"output_line\": " + std::to_string(result.diff_context.output_line);
  keys += ", \"answer_line\": " + std::to_string(result.diff_context.answer_line);
  keys += ", \"stderr\": " + json_string(result.errors);
  keys += ", \"output_start\": " + json_string(result.output_start);
  keys += ", \"evidence\": " + json_string(failed ? evidence.text() : "");
  keys += ", \"excerpts\": " +
          json_string(failed ? evidence.input_excerpt + evidence.output_excerpt : "");
  keys += ", \"output_excerpt\": " + json_string(evidence.output_excerpt);
  keys += ", \"stderr_excerpt\": " + json_string(evidence.stderr_excerpt);
  keys += ", \"unfinished_excerpt\": " + json_string(unfinished_excerpt(result, {}));
  const IoActivity& io_activity = result.io_activity;
  keys += ", \"input_read\": " + std::to_string(io_activity.input_read);
  keys += ", \"ignored_input\": " + boolean(io_activity.ignored_input);
  keys += ", \"printed\": " + boolean(io_activity.printed);
  keys += ", \"printed_instead_of_file\": " + boolean(io_activity.printed_instead_of_file);
  keys += ", \"output_was_right\": " + boolean(io_activity.output_was_right);
  keys += ", \"file_left\": " + json_string(io_activity.file_left);
  return keys + ", \"feedback\": {" + feedback + "}";
}

}  // namespace

void JsonReport::add(const ListedTest& listed, std::size_t turn, const Result& result) {
  const Outcome& outcome = result.outcome;
  const Evidence evidence = evidence_of(listed, result, {.columns = columns_});
  std::string& entry = entries_[listed.index];
  entry = "{\"name\": " + json_string(listed.test->name);
  entry += ", \"verdict\": " + json_string(name_of(result.ruling.verdict));
  entry += ", \"cpu_seconds\": " + decimal(outcome.cpu_seconds, 6);
  entry += ", \"wall_seconds\": " + decimal(outcome.wall_seconds, 6);
  entry += ", \"memory_kib\": " + std::to_string(outcome.memory_kib);
  entry += ", \"exit_code\": " + number_or_null(outcome.exit_code);
  entry += ", \"signal\": " + number_or_null(outcome.signal);
  entry += ", \"message\": " + json_string(message_of(evidence, result));
  entry += ", \"points\": " + number_or_null(result.ruling.points);
  if (details_) entry += details_of(listed, turn, result, evidence);
  entry += "}";
}

std::string JsonReport::text(const Tally& tally, const ListedTest* explained,
                             const std::vector<std::string>& changed_files) const {
  const std::string summary = tally.list([](const std::string& name, const std::string& count) {
    return '"' + name + "\": " + count;
  });
  std::string tests;
  for (const auto& [index, entry] : entries_) {
    tests.append(tests.empty() ? "\n  " : ",\n  ").append(entry);
  }
  std::string keys = R"("version": 1, "tests": [)" + tests + "\n], \"summary\": {" + summary + '}';
  if (details_) {
    keys +=
        ", \"explained\": " + (explained != nullptr ? std::to_string(explained->index) : "null");
    keys += ", \"changed_files\": " + array_of(changed_files);
  }
  return '{' + keys + "}\n";
}

}  // namespace judge
