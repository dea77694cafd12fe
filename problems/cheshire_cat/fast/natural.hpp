// A whole number under 2^448, with just the arithmetic that counting walks needs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace cheshire {

// Precondition, for every operation: the result fits.
class Natural {
 public:
  explicit Natural(std::uint32_t value = 0) : limbs_{value} {}

  Natural& operator+=(const Natural& other) {
    add_product(other, 1, 0);
    return *this;
  }

  Natural operator*(const Natural& other) const {
    Natural product;
    for (std::size_t place = 0; place < kLimbs; ++place) {
      if (limbs_[place] != 0) product.add_product(other, limbs_[place], place);
    }
    return product;
  }

  std::string decimal() const {
    Natural rest = *this;
    std::string digits;
    do {
      std::uint64_t remainder = 0;
      for (auto limb = rest.limbs_.rbegin(); limb != rest.limbs_.rend(); ++limb) {
        remainder = remainder << 32 | *limb;
        *limb = static_cast<std::uint32_t>(remainder / 10);
        remainder %= 10;
      }
      digits += static_cast<char>('0' + remainder);
    } while (rest.limbs_ != Natural().limbs_);
    return {digits.rbegin(), digits.rend()};
  }

 private:
  static constexpr std::size_t kLimbs = 14;

  // Adds other * factor * 2^(32 * shift).
  void add_product(const Natural& other, std::uint64_t factor, std::size_t shift) {
    std::uint64_t carry = 0;
    for (std::size_t place = shift; place < kLimbs; ++place) {
      carry += limbs_[place] + other.limbs_[place - shift] * factor;
      limbs_[place] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
  }

  std::array<std::uint32_t, kLimbs> limbs_;  // Least significant first.
};

}  // namespace cheshire
