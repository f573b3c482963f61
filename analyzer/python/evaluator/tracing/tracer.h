// Writes down what a kernel does, in the kernel IR, while the evaluator runs it. Outside kernels
// these functions do nothing.
#pragma once

#include "analyzer/python/evaluator/context.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python {

class Tracer {
public:
  /// The part of a buffer that a value stands for.
  struct View {
    ir::BufferId buffer;
    /// One for each leading axis; a subscript with a length is an axis of the view. Absent if
    /// which elements it covers is not known.
    std::optional<std::vector<ir::Subscript>> subscripts;
  };
  struct Variable {
    ir::VariableId id;
    const Data* last_written;
  };

  ir::OpId emit(ir::Operation::Node node, DType type, Span span);
  ir::Body finish() &&;

  ir::Kernel* kernel = nullptr;
  ir::Body body;
  /// The block being written.
  ir::Block block;
  llvm::DenseMap<const Data*, ir::OpId> operations;
  llvm::DenseMap<const Data*, View> views;
  /// Of the arrays that may be scalars, and so get a buffer only once they are subscripted.
  llvm::DenseMap<const Data*, std::string_view> names;
  llvm::DenseMap<const Cell*, Variable> variables;
  Values parameters;
  /// What variables got outside all loops, in a kernel with no ids. Their extents are inputs too.
  Values fixed;
  /// How many loops stand around this place.
  int loops = 0;
  /// The values that are the same object in all threads: the parameters, and what the variables
  /// held when a parallel loop began.
  llvm::DenseSet<const Data*> shared;
  bool has_ids = false;
  bool has_parallel_loop = false;
  /// The framework's ids and extents, by names such as `threadIdx.x`.
  std::map<std::string, Size, std::less<>> builtins;
};

// tracer.cpp

/// The operation that gives `value`, made now if there is none yet.
ir::OpId operation_of(Context& cx, Value value);
/// `value` is what `node` gives.
void trace_value(Context& cx, Value value, ir::Operation::Node node, Span span);
/// A parameter of the kernel: a buffer if it is or may be an array, else a scalar.
void trace_parameter(Context& cx, Value value, std::string_view name);
/// Does nothing if `result` is null or a constant.
void trace_compute(Context& cx, ir::Operator op, const Values& operands, Value result, Span span);
/// A function that only reads its operands, unless its model has traced it already.
void trace_pure(Context& cx, std::string_view name, const Values& operands, Value result,
                Span span);
/// A function that may do anything to the buffers that it reaches. With a `result`, nothing models
/// it.
void trace_opaque(Context& cx, std::string_view name, const Values& operands, Value result,
                  Span span);
/// A call that was followed may give a value that no operation made, as where several returns join.
void trace_result(Context& cx, const Values& arguments, Value result, Span span);
void trace_write(Context& cx, const Cell& cell, std::string_view name, Value value, Span span);
/// Gives `value`, or a copy of it that stands for a read of the variable.
Value trace_read(Context& cx, const Cell& cell, Value value, Span span);

ir::Block trace_block(Context& cx, llvm::function_ref<void()> body);
/// `test` is null where the choice is made while tracing, by flags that we do not know.
void trace_branch(Context& cx, Value test, ir::Block then, ir::Block otherwise);
/// `range` is null for a loop that ends by an exit.
void trace_loop(Context& cx, const Range* range, Size counter, ir::Block body, Span span);
void trace_call(Context& cx, std::string_view name, Span span, llvm::function_ref<void()> body);
void trace_exit(Context& cx, ir::Exit::Kind kind, Span span);
void trace_assume(Context& cx, Value test, Span span);

/// Runs `body` under a condition that the IR does not show.
void trace_sometimes(Context& cx, llvm::function_ref<void()> body);

// trace_inputs.cpp

/// Defines one of the parallel ids, and gives its symbol.
Size trace_id(Context& cx, ir::ParallelId id, std::string name);
/// A new symbol that is the same in all threads.
Size new_input(Context& cx, std::string name, Interval range);
/// A parallel loop begins.
void share_variables(Context& cx);
/// Once the body has run: lists the symbols that its parameters have got as inputs, and gives
/// their buffers the extents that the body has asked for.
void list_inputs(Context& cx);
/// What the current path knows of sizes: none of these is negative.
std::vector<Size> assumptions_here(Context& cx);

// trace_memory.cpp

/// Makes `array` a buffer of its own, unless it is a view already.
void trace_buffer(Context& cx, Value array, std::string_view name);
/// What a parameter holds when the kernel starts.
void trace_contents(Context& cx, Value array, std::string_view name, Contents contents);
/// `part` is `array[index]`, and shares its memory. A null `index` is any part.
void trace_view(Context& cx, Value array, Value index, Value part);
ir::Access access_of(Context& cx, Value array, Value index);
/// NumPy's `array[index]`: a load of one element, or a view.
void trace_subscript(Context& cx, Value array, Value index, Value item, Span span);
void trace_store(Context& cx, Value array, Value index, Value value, Span span);
/// `object.method(...)`, if that changes the length of a list or a set in a parallel loop.
void trace_resize(Context& cx, Value object, std::string_view method, Span span);
/// The last store was `name += x` in a parallel loop, which is a reduction and no race.
void trace_reduction(Context& cx);
/// Updates `array[index]` with `value` in one step. `old` is what was there.
void trace_atomic(Context& cx, std::string_view update, Value array, Value index, Value value,
                  Value old, Span span);

} // namespace kernlint::python
