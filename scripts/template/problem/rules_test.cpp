#include "rules.hpp"

#include <gtest/gtest.h>

TEST(HandSum, AddsEveryCard) {
  EXPECT_EQ(rules::hand_sum({1, 5, 13, 13}), 32);
}
