// Two styles of the quick player. The cross-entropy method found both, in generations of 48, on the
// deals from seed 5,000,000 to 5,099,999.
#pragma once

#include "heuristic.hpp"

namespace stocks {

// From 70 generations, mostly against its own earlier selves.
// clang-format off
constexpr Weights kCarefulStyle = {
    {4.99F, 2.50F}, {-0.26F, -0.08F}, {1.23F, 0.27F}, {0.81F, 0.30F},
    {{{-0.54F, -0.31F}, {-0.08F, -0.14F}, {-0.33F, 0.02F}, {-0.29F, -0.19F}, {-0.45F, -0.07F}}},
    {1.32F, -0.44F}, {-0.37F, 0.40F}, {-0.06F, 0.91F}, {-0.72F, 0.92F},
    {-0.54F, 0.74F}, {0.44F, 0.27F}, {-1.31F, -2.77F}, {1.13F, -0.86F}, {1.35F, -0.20F}};

// From 40 generations against the greedy player.
constexpr Weights kBoldStyle = {
    {2.44F, 1.94F}, {-0.10F, 0.24F}, {1.15F, 0.10F}, {0.47F, 0.18F},
    {{{-0.36F, -0.17F}, {0.54F, 0.10F}, {-0.11F, 0.25F}, {-0.31F, -0.08F}, {-0.43F, 0.01F}}},
    {-0.47F, -0.39F}, {-0.78F, 0.14F}, {-0.03F, 0.47F}, {0.43F, 0.18F},
    {0.48F, 0.18F}, {0.38F, -0.04F}, {0.23F, 0.21F}, {-0.23F, -0.84F}, {1.53F, -0.10F}};
// clang-format on

}  // namespace stocks
