#include "report/json_report.hpp"

#include <optional>

#include "report/evidence.hpp"
#include "text/escape.hpp"

namespace judge {
namespace {

std::string number_or_null(std::optional<double> number) {
  return number ? decimal(*number) : "null";
}

// Returns the "message" value. It includes the notes, and standard error after an RE, because
// without --details the JSON has no other key for them.
std::string message_of(const Test& test, const Result& result) {
  std::string message = result.ruling.message;
  for (const std::string& note : notes_on(test, result)) {
    message += "; " + note;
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

// The parts of the message and the evidence that suggest an option, as a JSON array.
std::string advice_of(const Result& result) {
  const std::string& message = result.ruling.message;
  const std::size_t looser = message.rfind(kLooserAdvice);
  std::string advice = looser == std::string::npos ? "" : json_string(message.substr(looser));
  if (result.io_activity.ignored_input || result.io_activity.files_left > 0) {
    advice += (advice.empty() ? "" : ", ") + json_string(std::string("; ") + kNamedFilesAdvice);
  }
  return '[' + advice + ']';
}

std::string details_of(const ListedTest& listed, std::size_t turn, const Result& result) {
  const Test& test = *listed.test;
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
  keys += ", \"is_sample\": " + std::string(listed.is_sample ? "true" : "false");
  keys += ", \"cause\": " + json_string(result.ruling.message);
  keys += ", \"output_line\": " + std::to_string(result.diff_context.output_line);
  keys += ", \"answer_line\": " + std::to_string(result.diff_context.answer_line);
  keys += ", \"stderr\": " + json_string(result.errors);
  keys += ", \"output_start\": " + json_string(result.output_start);
  keys += ", \"evidence\": " + json_string(failed ? evidence_text(test, result, {}) : "");
  keys += ", \"excerpts\": " + json_string(failed ? excerpts_text(test, result, {}) : "");
  keys += ", \"advice\": " + advice_of(result);
  const IoActivity& io_activity = result.io_activity;
  keys += ", \"input_read\": " + std::to_string(io_activity.input_read);
  keys += ", \"ignored_input\": " + std::string(io_activity.ignored_input ? "true" : "false");
  keys += ", \"printed\": " + std::string(io_activity.printed ? "true" : "false");
  keys += ", \"file_left\": " + json_string(io_activity.file_left);
  return keys + ", \"feedback\": {" + feedback + "}";
}

}  // namespace

void JsonReport::add(const ListedTest& listed, std::size_t turn, const Result& result) {
  const Outcome& outcome = result.outcome;
  std::string& entry = entries_[listed.index];
  entry = "{\"name\": " + json_string(listed.test->name);
  entry += ", \"verdict\": " + json_string(name_of(result.ruling.verdict));
  entry += ", \"cpu_seconds\": " + decimal(outcome.cpu_seconds, 6);
  entry += ", \"wall_seconds\": " + decimal(outcome.wall_seconds, 6);
  entry += ", \"memory_kib\": " + std::to_string(outcome.memory_kib);
  entry += ", \"exit_code\": " + number_or_null(outcome.exit_code);
  entry += ", \"signal\": " + number_or_null(outcome.signal);
  entry += ", \"message\": " + json_string(message_of(*listed.test, result));
  entry += ", \"points\": " + number_or_null(result.ruling.points);
  if (details_) entry += details_of(listed, turn, result);
  entry += "}";
}

std::string JsonReport::text(const Tally& tally) const {
  const std::string summary = tally.list([](const std::string& name, const std::string& count) {
    return '"' + name + "\": " + count;
  });
  std::string tests;
  for (const auto& [index, entry] : entries_) {
    tests.append(tests.empty() ? "\n  " : ",\n  ").append(entry);
  }
  return R"({"version": 1, "tests": [)" + tests + "\n], \"summary\": {" + summary + "}}\n";
}

}  // namespace judge
