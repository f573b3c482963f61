// The values of one running thread: a number, or else what is known of why it is none.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

struct Scalar {
  enum Mark : std::uint8_t {
    Unknown = 1,
    /// It rests on data that the kernel was given, which may be anything.
    Data = 2,
    /// It rests on something that we do not follow, and that may be meant to tell threads apart.
    Opaque = 4,
    /// A parallel id went into it, other than as the index of a load.
    Varies = 8,
    /// It rests on an atomic, or on volatile memory.
    Synchronised = 16,
    /// A symbolic input went into it.
    Sized = 32,
    /// The sum or product `origin` overflowed.
    Overflowed = 64,
  };
  /// Two unknown values with the same number are the same value.
  std::int64_t number = 0;
  std::uint8_t marks = 0;
  ir::OpId origin = {};
  /// Of an opaque one: a hash of the values that it is known to be made from.
  std::int64_t ingredients = 0;

  /// Two values with the same lineage are made from the same values, as far as we follow them.
  std::int64_t lineage() const { return has(Opaque) ? ingredients : number; }
  bool has(unsigned any) const { return (marks & any) != 0; }
  bool is_known() const { return !has(Unknown); }
  /// Whatever threads do with it, some data makes them do so.
  bool is_data() const { return has(Data) && !has(Opaque | Varies); }
  bool is_same(const Scalar& other) const {
    return number == other.number && is_known() == other.is_known();
  }
};

inline std::int64_t mix(std::int64_t seed, std::int64_t more) {
  std::uint64_t bits = (static_cast<std::uint64_t>(seed) * 0x9e3779b97f4a7c15U) +
                       static_cast<std::uint64_t>(more) + 0x632be59bd9b4e019U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  return static_cast<std::int64_t>(bits ^ (bits >> 27U));
}

/// An unknown value that depends on these two alone.
inline Scalar combined(const Scalar& left, const Scalar& right, std::int64_t how) {
  return {mix(mix(left.number, how), right.number),
          static_cast<std::uint8_t>(((left.marks | right.marks) & ~Scalar::Overflowed) |
                                    Scalar::Unknown),
          {},
          mix(left.lineage(), right.lineage())};
}

struct Arithmetic {
  DType type;
  /// An operand is unsigned.
  bool is_unsigned = false;
  /// See `Probe::is_wide`.
  bool is_wide = false;
  ir::OpId op = {};
};

Scalar compute(ir::Operator op, const Scalar& left, const Scalar& right, const Arithmetic& how);
Scalar convert(const Scalar& value, DType type, bool is_wide);

} // namespace kernlint::analyses
