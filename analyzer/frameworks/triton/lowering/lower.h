// From a kernel's source to the kernel IR, as Triton's compiler takes it.
#pragma once

#include "analyzer/frameworks/triton/lowering/signature.h"

namespace kernlint::triton {

/// A test of sizes that the compiler makes, and that the symbols of a signature leave open.
struct Requirement {
  enum class Kind : std::uint8_t {
    Equal,
    Broadcasts,
    AtLeast,
    PowerOfTwo,
    /// The kernel branches on whether the two are equal, and has been lowered for both answers.
    Undecided,
  };
  Kind kind;
  Size left;
  Size right;

  bool is_broken() const;
  auto operator<=>(const Requirement&) const = default;
};

struct Lowered {
  std::shared_ptr<const ir::Body> body;
  /// The symbol of each run-time argument, in order.
  std::vector<AtomId> arguments;
  std::set<Requirement> requirements;
  /// The symbols among the constexprs whose numbers the kernel needed, and had to do without.
  std::set<AtomId> needed;
  /// The compiler refuses it on some path. With only `has_findings`, some release of it does, or a
  /// rule may object.
  bool is_rejected = false;
  bool has_findings = false;
  Budget spent = Budget::None;
  /// Only if they were asked for.
  std::vector<ir::Kernel::Local> locals;
};

/// With `Record`, what the compiler refuses is recorded for the rules.
enum class Faults : std::uint8_t { Count, Record };

/// What `kernlint kernels` shows of an argument or a local. `tile` is null for a constexpr.
std::string describe_value(Context& cx, const Tile* tile, Value constant);

/// Lowers the kernel on the current path.
Lowered lower(Context& cx, const Launch& launch, const Arguments& arguments, Faults faults);

} // namespace kernlint::triton
