// Emitting the IR of the kernel that is being lowered. In host code these functions add nothing.
#pragma once

#include "analyzer/cpp/evaluator/library.h"

namespace kernlint::cpp {

/// Gives an unknown value that stands for the operation.
Value emit(Context& cx, ir::Operation::Node node, DType type, Span span);
ir::OpId operation_of(Context& cx, const Value& value, DType type = {});
/// What `body` emits.
ir::Block emit_block(Context& cx, llvm::function_ref<void()> body);
ir::VariableId new_variable(Context& cx, std::string name);

/// One of the ids of the kernel's parallel instances, from `start` to before `stop`.
Value parallel_id(Context& cx, std::string name, ir::ParallelId::Level level, std::uint32_t axis,
                  Size start, Size stop);

Value emit_load(Context& cx, const Place& place, TypeId type, Span span);
void emit_store(Context& cx, const Place& place, const Value& value, TypeId type, Span span);
/// `value` is what the cell holds.
Value emit_read(Context& cx, const Place& place, Value value, TypeId type, Span span);
void emit_write(Context& cx, const Place& place, const Value& value, TypeId type, Span span);
Value emit_atomic(Context& cx, std::string_view update, const Value& address, const Value& operand,
                  TypeId type, Span span, bool is_for_block = false);
/// Anything that may depend on `operands`, and touch the memory behind them.
Value emit_opaque(Context& cx, std::string_view what, const Values& operands, TypeId type,
                  Span span, ir::Opaque::Effect effect = ir::Opaque::Effect::Private);

} // namespace kernlint::cpp
