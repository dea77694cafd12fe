#include "system/platform.hpp"

#include <gtest/gtest.h>

#include "system/process.hpp"

namespace judge {
namespace {

TEST(Platform, BothWaysOfListingFindTheSameChild) {
  const auto listing = linux_platform(true), scanning = linux_platform(false);
  if (!listing) GTEST_SKIP() << "only the portable path works here";
  const Descriptor nothing = open_for_reading("/dev/null");
  Process child(find_command({"sleep", "20"}), nothing, nothing, {});
  EXPECT_EQ(listing->children().size(), 1U);
  EXPECT_EQ(scanning->children(), listing->children());
  child.stop();
  EXPECT_TRUE(child.outcome().stopped_by_judge);
  EXPECT_TRUE(listing->children().empty());
  EXPECT_TRUE(scanning->children().empty());
}

}  // namespace
}  // namespace judge
