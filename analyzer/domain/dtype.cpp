#include "analyzer/domain/dtype.h"

#include "analyzer/support/text.h"

#include <algorithm>
#include <array>

namespace kernlint {
namespace {

struct Named {
  std::string_view name;
  std::string_view code;
  DType dtype;
};

constexpr std::array<Named, 15> names{{
    {"bool", "b1", dtypes::boolean},
    {"int8", "i1", {DType::Kind::Signed, 8}},
    {"int16", "i2", {DType::Kind::Signed, 16}},
    {"int32", "i4", dtypes::int32},
    {"int64", "i8", dtypes::int64},
    {"uint8", "u1", {DType::Kind::Unsigned, 8}},
    {"uint16", "u2", {DType::Kind::Unsigned, 16}},
    {"uint32", "u4", {DType::Kind::Unsigned, 32}},
    {"uint64", "u8", dtypes::uint64},
    {"bfloat16", "bfloat16", {DType::Kind::BFloat, 16}},
    {"float16", "f2", {DType::Kind::Float, 16}},
    {"float32", "f4", dtypes::float32},
    {"float64", "f8", dtypes::float64},
    {"complex64", "c8", {DType::Kind::Complex, 64}},
    {"complex128", "c16", dtypes::complex128},
}};

/// The bits of the smallest float that holds the type, or each half of a complex.
int float_bits(DType dtype) {
  if (dtype.is_inexact())
    return dtype.kind == DType::Kind::Complex ? dtype.bits / 2 : dtype.bits;
  return std::min(dtype.bits * 2, 64);
}

DType sized(DType::Kind kind, int bits) { return {kind, static_cast<std::uint8_t>(bits)}; }

} // namespace

int DType::category() const {
  if (is_inexact())
    return kind == DType::Kind::Complex ? 3 : 2;
  return is_bool() ? 0 : 1;
}

std::optional<DType> dtype_named(std::string_view name) {
  for (const Named& entry : names) {
    if (entry.name == name || entry.code == name)
      return entry.dtype;
  }
  return std::nullopt;
}

std::string to_string(DType dtype) {
  for (const Named& entry : names) {
    if (entry.dtype == dtype.strong())
      return std::string(entry.name);
  }
  return "?";
}

DType common_type(DType left, DType right) {
  if (left.strong() == right.strong())
    return left.strong();
  if (!left.is_known() || !right.is_known())
    return {};
  if (left.kind > right.kind)
    std::swap(left, right);
  if (left.is_bool())
    return right.strong();
  if (left.kind == right.kind)
    return sized(left.kind, std::max(left.bits, right.bits));
  if (right.kind == DType::Kind::Signed)
    return left.bits == 64 ? dtypes::float64
                           : sized(DType::Kind::Signed, std::max<int>(left.bits * 2, right.bits));
  const int bits =
      std::max(left.kind == DType::Kind::BFloat ? 32 : float_bits(left), float_bits(right));
  if (right.kind == DType::Kind::Complex)
    return sized(DType::Kind::Complex, bits * 2);
  return bits == right.bits ? right.strong() : sized(DType::Kind::Float, bits);
}

} // namespace kernlint
