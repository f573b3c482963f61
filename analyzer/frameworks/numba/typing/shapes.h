#pragma once

#include "analyzer/frameworks/numba/facts.h"
#include "analyzer/frameworks/numba/numba.h"

#include <llvm/ADT/DenseMap.h>

namespace kernlint::numba {

/// The second pass over a jitted function. It records the operations on arrays, and follows what
/// the shape analysis of `parallel=True` can and cannot see of their extents.
class Shaping final : public Compiled {
public:
  Shaping(bool parallel, bool with_ir) : is_parallel(parallel), needs_ir(with_ir) {}

  std::string describe_local(Context& cx, Span target, Value value) override;

  Value loop_variable(Context& cx, const ast::Stmt& loop, std::string_view name) override;
  void observe(Context& cx, const Event& event) override;
  /// The analysis knows nothing of a parameter, or of what a callee gives.
  void hide(Context& cx, Value value);

  const bool is_parallel;
  /// An analysis or a listing reads the kernel IR, so all callees must be part of it.
  const bool needs_ir;
  /// Of the function that is running, and of those inlined into it.
  std::vector<const Typing*> typings;

private:
  struct Traits {
    std::vector<Unit> units;
    Span minus_one;
  };

  ShapedOperand operand(Context& cx, Value value) const;
  void mark_units(Context& cx, Value value, Unit unit);
  void record_operation(Context& cx, ArrayOperation::Kind kind, const Event& event,
                        const Values& operands, bool slices_every_axis = false) const;
  void after_elementwise(Context& cx, const Event& event);
  void after_store(Context& cx, const Event& event);
  void after_subscript(Context& cx, const Event& event);
  void after_function(Context& cx, const Event& event);
  void after_where(Context& cx, const Event& event) const;
  void after_reshape(Context& cx, const Event& event);

  llvm::DenseMap<const Data*, Traits> traits_;
};

} // namespace kernlint::numba
