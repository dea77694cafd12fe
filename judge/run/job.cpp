// Serializes jobs and replies. The sender and the receiver are the same binary, so trivially
// copyable values are sent as raw bytes.
#include "run/job.hpp"

#include <cstring>
#include <tuple>
#include <type_traits>

namespace judge {
namespace {

auto fields_of_job(auto& job) {
  return std::tie(job.index, job.input, job.answer, job.save_path);
}

auto fields_of_reply(auto& reply) {
  auto& result = reply.result;
  auto& io_activity = result.io_activity;
  auto& [message, score, multiplier] = result.feedback;
  const auto fields_of_context = [](auto& around) {
    return std::tie(around.expected.first, around.expected.text, around.actual.first,
                    around.actual.text, around.answer_line, around.output_line);
  };
  return std::tuple_cat(
      std::tie(reply.index, reply.fatal_error, reply.cannot_start, result.ruling.verdict,
               result.ruling.message, result.ruling.points, result.ruling.advice, result.outcome,
               result.output_start, result.errors, result.answer_start,
               result.unfinished_output.difference, result.warning, message.exists, message.start,
               score.exists, score.start, multiplier.exists, multiplier.start,
               io_activity.input_read, io_activity.ignored_input, io_activity.printed,
               io_activity.printed_instead_of_file, io_activity.output_was_right,
               io_activity.file_left, io_activity.files_left),
      fields_of_context(result.diff_context), fields_of_context(result.unfinished_output.context));
}

template <typename Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else {
    put(bytes, value.size());
    bytes += value;
  }
}

template <typename Value>
void take(std::string_view& bytes, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
  } else {
    std::size_t size = 0;
    take(bytes, size);
    value = bytes.substr(0, size);
    bytes.remove_prefix(size);
  }
}

std::string put_all(const auto& fields) {
  std::string bytes;
  std::apply([&bytes](const auto&... field) { (put(bytes, field), ...); }, fields);
  return bytes;
}

void take_all(std::string_view bytes, const auto& fields) {
  std::apply([&bytes](auto&... field) { (take(bytes, field), ...); }, fields);
}

}  // namespace

std::string encode(const Job& job) {
  return put_all(fields_of_job(job));
}

std::string encode(const Reply& reply) {
  return put_all(fields_of_reply(reply));
}

Job decode_job(std::string_view bytes) {
  Job job;
  take_all(bytes, fields_of_job(job));
  return job;
}

Reply decode_reply(std::string_view bytes) {
  Reply reply;
  take_all(bytes, fields_of_reply(reply));
  return reply;
}

}  // namespace judge
