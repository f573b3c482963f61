// The static signature of a launch: all that Triton's compiler knows of its arguments.
//
// A kernel is lowered once for each signature, in which sizes are left as symbols. So
// `BLOCK=64` and `BLOCK=128` share one lowering, unless the kernel needs the number itself, as it
// does in `if BLOCK == 64` and in `tl.static_range(BLOCK)`.
#pragma once

#include "analyzer/frameworks/triton/lowering/tile.h"
#include "analyzer/frameworks/triton/triton.h"

namespace kernlint::triton {

/// What one parameter gets, on the paths `when`.
struct Argument {
  std::size_t position;
  Condition when = Condition::True;
  /// Null for a run-time value.
  Value constant;
  Tile type;
  Passed passed;
  /// Of a run-time value: the integer that it is, or else the address that offsets count from.
  Size value = Size::unknown();
  /// It is the first argument with its buffer.
  bool owns_buffer = false;
};

/// In the order of the parameters. One that gets other values on other paths has several.
using Arguments = std::vector<Argument>;
Arguments arguments_of(Context& cx, const Launch& launch);

struct Signature {
  /// Equal for launches that can share a lowering.
  std::string key;
  /// The sizes among the constexprs that it leaves as symbols, each with its parameter's position.
  std::vector<std::pair<Size, std::size_t>> sizes;
  /// What the launch knows of its unknown constexprs, said of those that stand for them.
  Condition known = Condition::True;
};

/// `fixed` are the positions of the parameters whose numbers the kernel needs. Nothing if a
/// constexpr is an object that cannot be told from others.
std::optional<Signature> signature_of(Context& cx, const Arguments& arguments,
                                      const std::set<std::size_t>& fixed);
/// The same, but it puts new symbols and flags into `arguments`, and gives those symbols. They
/// stand for any launch with that signature.
Signature generalize(Context& cx, Arguments& arguments, const std::set<std::size_t>& fixed);

} // namespace kernlint::triton
