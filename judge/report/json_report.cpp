#include "report/json_report.hpp"

#include <optional>

#include "report/escape.hpp"

namespace judge {
namespace {

std::string number_or_null(std::optional<int> number) {
  return number ? std::to_string(*number) : "null";
}

// The text report shows standard error by itself; here the message is its only place.
std::string message_of(const Result& result) {
  if (result.ruling.verdict != Verdict::kRE || result.errors_start.empty()) {
    return result.ruling.message;
  }
  return result.ruling.message +
         "; stderr: " + printable(cut_at_character(result.errors_start, 1000));
}

}  // namespace

void JsonReport::add(const std::string& name, const Result& result) {
  const Outcome& outcome = result.outcome;
  tests_ += tests_.empty() ? "\n  " : ",\n  ";
  tests_ += "{\"name\": " + json_string(name);
  tests_ += ", \"verdict\": " + json_string(name_of(result.ruling.verdict));
  tests_ += ", \"cpu_seconds\": " + decimal(outcome.cpu_seconds, 6);
  tests_ += ", \"wall_seconds\": " + decimal(outcome.wall_seconds, 6);
  tests_ += ", \"memory_kib\": " + std::to_string(outcome.memory_kib);
  tests_ += ", \"exit_code\": " + number_or_null(outcome.exit_code);
  tests_ += ", \"signal\": " + number_or_null(outcome.signal);
  tests_ += ", \"message\": " + json_string(message_of(result)) + "}";
}

std::string JsonReport::text(const Tally& tally) const {
  const std::string summary = tally.list([](const std::string& name, const std::string& count) {
    return '"' + name + "\": " + count;
  });
  return R"({"version": 1, "tests": [)" + tests_ + "\n], \"summary\": {" + summary + "}}\n";
}

}  // namespace judge
