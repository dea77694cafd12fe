// Which looser comparison might get past a difference.
#pragma once

#include <optional>
#include <string>

#include "compare/compare.hpp"
#include "compare/describe.hpp"

namespace judge {

// One step looser, or nothing if no step could help. The windows stand at the difference.
std::optional<Comparison> loosened(Comparison comparison, Mismatch mismatch, Window& answer,
                                   Window& output);

// The options that turn `given` into `looser`, each after a space.
std::string options_between(const Comparison& given, const Comparison& looser);

}  // namespace judge
