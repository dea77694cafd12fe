#include "results.hpp"

#include <gtest/gtest.h>

#include "../../common/testing.hpp"

namespace longest {
namespace {

TEST(Merger, CopesWithMutatedParts) {
  cardjudge::for_each_mutation(
      "shard 2/2 n 4|4 1|3 1 4 2|shard 1/2 n 4|4 1|2 4 1 3|", [](std::string_view text) {
        Merger merger;
        std::string storage;
        for (std::size_t end = text.find('|'); end != std::string::npos; end = text.find('|')) {
          const std::string_view line = cardjudge::clean_line(text.substr(0, end), storage);
          if (!cardjudge::unquote(line).empty()) merger.take(line);
          text.remove_prefix(end + 1);
        }
        EXPECT_EQ(merger.finish().decks, (std::vector<Deck>{{2, 4, 1, 3}, {3, 1, 4, 2}}));
      });
}

}  // namespace
}  // namespace longest
