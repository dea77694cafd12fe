// The loop over lines, blank records and a heading, for a program that has a fast path.
#pragma once

#include <string_view>

#include "program.hpp"

namespace cardjudge {

class RecordLoop {
 public:
  explicit RecordLoop(RecordReader& input) : input_(input) {}

  // Offers each raw line to `take_plain`, which returns whether it took it, and gives any other
  // record to `take_record`. A first record that is the `heading` is skipped.
  template <typename TakePlain, typename TakeRecord>
  void run(TakePlain take_plain, TakeRecord take_record, std::string_view heading = {}) {
    bool first = true;
    for (std::string_view line; !stopped_ && input_.next(line);) {
      if (!take_plain(line)) {
        const std::string_view record = input_.record_on(line);
        if (record.empty()) continue;
        if (!first || !is_keyword(unquote(record), heading)) take_record(record);
      }
      first = false;
    }
  }

  // Ends the loop after the current record.
  void stop() { stopped_ = true; }

 private:
  RecordReader& input_;
  bool stopped_ = false;
};

}  // namespace cardjudge
