#include <algorithm>
#include <cmath>
#include <kernlint/narrow_floats.h>

namespace kernlint {
namespace {

constexpr unsigned sign_bit = 0x8000;

int bias_of(NarrowFloat format) { return (1 << (14 - format.fraction_bits)) - 1; }

unsigned infinity_of(NarrowFloat format) {
  return (sign_bit - 1) >> format.fraction_bits << format.fraction_bits;
}

} // namespace

std::uint16_t NarrowFloat::encode(double value) const {
  unsigned bits = std::isnan(value) ? sign_bit - 1 : infinity_of(*this);
  if (std::isfinite(value)) {
    // A fraction that rounds up to 2 carries into the exponent.
    const int exponent = std::max(value == 0 ? INT16_MIN : std::ilogb(value), 1 - bias_of(*this));
    const double fraction = std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent));
    bits = std::min(bits, static_cast<unsigned>((exponent + bias_of(*this) - 1) << fraction_bits) +
                              static_cast<unsigned>(fraction));
  }
  return static_cast<std::uint16_t>(std::signbit(value) ? bits | sign_bit : bits);
}

float NarrowFloat::decode(std::uint16_t bits) const {
  const unsigned magnitude = bits % sign_bit;
  const int field = std::max(static_cast<int>(magnitude >> fraction_bits), 1);
  const auto fraction =
      static_cast<float>(static_cast<int>(magnitude) - ((field - 1) << fraction_bits));
  const float value = magnitude > infinity_of(*this) ? NAN
                      : magnitude == infinity_of(*this)
                          ? INFINITY
                          : std::ldexp(fraction, field - bias_of(*this) - fraction_bits);
  return bits >= sign_bit ? -value : value;
}

} // namespace kernlint
