#include "system/process_tree.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "system/process.hpp"

namespace judge {
namespace {

TEST(ProcessTree, BothWaysOfListingFindTheSameChild) {
  const Descriptor nothing = open_for_reading("/dev/null");
  Process child(find_command({"sleep", "20"}), nothing, nothing, {});
  EXPECT_EQ(children_of(getpid()).size(), 1U);
  EXPECT_EQ(children_by_scanning(getpid()), children_of(getpid()));
  child.stop();
  EXPECT_TRUE(child.outcome().stopped_by_judge);
  EXPECT_TRUE(children_of(getpid()).empty());
  EXPECT_TRUE(children_by_scanning(getpid()).empty());
}

}  // namespace
}  // namespace judge
