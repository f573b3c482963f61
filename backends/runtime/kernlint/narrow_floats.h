// Floating-point formats of 16 bits.
#pragma once

#include <cstdint>

namespace kernlint {

struct NarrowFloat {
  int fraction_bits;
  /// It rounds to the nearest, and a tie to the even one.
  std::uint16_t encode(double value) const;
  float decode(std::uint16_t bits) const;
};

constexpr NarrowFloat float16{10};
constexpr NarrowFloat bfloat16{7};

} // namespace kernlint
