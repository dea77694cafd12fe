// Finds a looser comparison that might accept a wrong output, for the hint "it would pass with".
#pragma once

#include <optional>
#include <string>

#include "compare/compare.hpp"
#include "compare/describe.hpp"

namespace judge {

// Returns `comparison` with one setting relaxed, or nullopt if no setting could help with this
// mismatch. Both cursors must be at the difference.
std::optional<Comparison> loosened(Comparison comparison, Mismatch mismatch, Window& answer,
                                   Window& output);

// Returns the options that turn `given` into `looser`, each after a space: " --ignore-case".
std::string options_between(const Comparison& given, const Comparison& looser);

}  // namespace judge
