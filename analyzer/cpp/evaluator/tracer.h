// Writes down what a kernel does, in the kernel IR, while the evaluator runs it. Outside kernels
// these functions add nothing.
#pragma once

#include "analyzer/cpp/evaluator/library.h"

namespace kernlint::cpp {

/// Runs `body` on `side` as the body of `kernel`, and adds the kernel to the facts. `extent` is its
/// definition or its dispatch.
void record_kernel(Context& cx, ir::Kernel kernel, Span extent, Side side,
                   llvm::function_ref<void(ir::Kernel&)> body);
void record_skipped(Context& cx, ir::Kernel kernel, Span extent, std::string reason);
/// Why a kernel with this function for its body does not count as analysed, or nothing.
std::string damage_of(const Unit& unit, const Function& function);
/// As `kernlint kernels` shows it.
ir::Kernel::Parameter describe_parameter(const Context& cx, VariableId id, const Value& value);

/// Lists the parameters in `kernel`, and gives an argument for each.
std::vector<Argument> trace_parameters(Context& cx, const Function& function,
                                       std::vector<Argument> arguments, ir::Kernel& kernel);

/// Gives an unknown value that stands for the operation.
Value emit(Context& cx, ir::Operation::Node node, DType type, Span span);
ir::OpId operation_of(Context& cx, const Value& value, DType type = {});
/// What `body` emits.
ir::Block trace_block(Context& cx, llvm::function_ref<void()> body);
ir::VariableId new_variable(Context& cx, std::string name);

/// A new symbol that is the same in all threads of the kernel.
Size new_input(Context& cx, std::string name, Interval range);
/// One of the ids of the kernel's parallel instances, from `start` to before `stop`.
Value parallel_id(Context& cx, std::string name, ir::ParallelId::Level level, std::uint32_t axis,
                  Size start, Size stop);

Value trace_load(Context& cx, const Place& place, TypeId type, Span span);
void trace_store(Context& cx, const Place& place, const Value& value, TypeId type, Span span);
/// `value` is what the cell holds.
Value trace_read(Context& cx, const Place& place, Value value, TypeId type, Span span);
void trace_write(Context& cx, const Place& place, const Value& value, TypeId type, Span span);
Value trace_atomic(Context& cx, std::string_view update, const Value& address, const Value& operand,
                   TypeId type, Span span);
/// Anything that may depend on `operands`, and touch the memory behind them.
Value trace_opaque(Context& cx, std::string_view what, const Values& operands, TypeId type,
                   Span span, ir::Opaque::Effect effect = ir::Opaque::Effect::Private);

} // namespace kernlint::cpp
