#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kernlint {

struct DType {
  enum class Kind : std::uint8_t {
    Unknown,
    /// Not known, but the same wherever `symbol` is the same.
    Symbol,
    Bool,
    Unsigned,
    Signed,
    BFloat,
    Float,
    Complex,
  };
  Kind kind = Kind::Unknown;
  std::uint8_t bits = 0;
  /// The type of a Python number, which gives way to that of an array of its kind.
  bool weak = false;
  std::uint32_t symbol = 0;

  bool is_known() const { return kind > Kind::Symbol; }
  bool is_bool() const { return kind == Kind::Bool; }
  bool is_integer() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  bool is_float() const { return kind == Kind::Float || kind == Kind::BFloat; }
  bool is_inexact() const { return kind >= Kind::BFloat; }
  /// Bool, integer, float and complex, as 0 to 3.
  int category() const;
  DType strong() const { return {kind, bits, false, symbol}; }
  DType weakened() const { return {kind, bits, true, symbol}; }

  bool operator==(const DType&) const = default;
};

namespace dtypes {
inline constexpr DType boolean{DType::Kind::Bool, 8};
inline constexpr DType int32{DType::Kind::Signed, 32};
inline constexpr DType int64{DType::Kind::Signed, 64};
inline constexpr DType uint64{DType::Kind::Unsigned, 64};
inline constexpr DType float32{DType::Kind::Float, 32};
inline constexpr DType float64{DType::Kind::Float, 64};
inline constexpr DType complex128{DType::Kind::Complex, 128};
} // namespace dtypes

/// `bool`, `int32`, `bfloat16` and their kin, and NumPy's codes such as `f8`.
std::optional<DType> dtype_named(std::string_view name);
/// `?` if it is not known.
std::string to_string(DType dtype);

/// The smallest type that holds both, as `numpy.promote_types`. Weakness plays no part.
DType common_type(DType left, DType right);

} // namespace kernlint
