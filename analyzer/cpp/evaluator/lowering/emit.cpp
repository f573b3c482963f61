#include "analyzer/cpp/evaluator/evaluate.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::cpp {

Value emit(Context& cx, ir::Operation::Node node, DType type, Span span) {
  if (!cx.lowering || !cx.state.is_reachable)
    return {Unknown(), span};
  std::vector<ir::Operation>& operations = cx.lowering->body.operations;
  const auto id = static_cast<ir::OpId>(operations.size());
  operations.push_back({std::move(node), type, span});
  cx.lowering->block->push_back(id);
  return {Unknown(), span, id};
}

ir::OpId operation_of(Context& cx, const Value& value, DType type) {
  if (value.op && value.as<Integer>())
    cx.lowering->sizes.emplace(*value.op, value.size());
  if (value.op)
    return *value.op;
  const llvm::SaveAndRestore<bool> always(cx.state.is_reachable, true);
  ir::Operation::Node node = ir::Opaque{"value"};
  if (value.as<Integer>())
    node = ir::Integer{value.size()};
  else if (const auto* real = value.as<Real>())
    node = ir::Real{real->number};
  return emit(cx, std::move(node), type, value.origin).op.value_or(ir::OpId());
}

ir::Block emit_block(Context& cx, llvm::function_ref<void()> body) {
  ir::Block block;
  ir::Block* outer = cx.lowering ? std::exchange(cx.lowering->block, &block) : nullptr;
  body();
  if (outer)
    cx.lowering->block = outer;
  return block;
}

ir::VariableId new_variable(Context& cx, std::string name) {
  cx.lowering->body.variables.push_back(std::move(name));
  return static_cast<ir::VariableId>(cx.lowering->body.variables.size() - 1);
}

Value parallel_id(Context& cx, std::string name, ir::ParallelId::Level level, std::uint32_t axis,
                  Size start, Size stop) {
  Value id = new_counter(cx, std::move(name), start, stop);
  id.op = emit(cx, ir::ParallelId{level, axis, id.size(), start, stop}, {}, {}).op;
  return id;
}

} // namespace kernlint::cpp
