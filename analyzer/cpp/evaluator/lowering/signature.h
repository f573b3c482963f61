#pragma once

#include "analyzer/cpp/evaluator/lowering/lowering.h"

namespace kernlint::cpp {

/// An invocation, split into what is static and what binding substitutes.
struct Signature {
  /// Equal for two invocations that differ only in sizes, and in which memory they name.
  std::vector<std::int64_t> key;

  /// A copy of all that the kernel can reach, with a symbol for each size.
  Root root;
  /// What stands in `root` for each of `Invocation::values`.
  Values values;
  /// Those symbols.
  Shape parameters;

  /// What the launch has for each of `parameters`, of `root.allocations` and of `root.cells`.
  Shape sizes;
  std::vector<Allocation*> allocations;
  std::vector<CellId> cells{CellId::None};
};

Signature signature_of(Context& cx, const Invocation& invocation);

} // namespace kernlint::cpp
