// The C++ evaluator: an abstract interpreter over the typed tree.
//
// Each host function runs as a root, with unknown arguments, and again inside each caller with what
// the caller knows. Both arms of a branch run and their states are joined, so a value is known only
// if it is the same on every path. A loop runs until all that it changes has become unknown.
//
// Nothing here fails. What is not understood gives an unknown value, and may have changed whatever
// it can reach.
//
// `constructs/` has a file for each part of the language, `memory/` the variables and pointers, and
// `host/` the roots and the standard library. The same constructs also lower a kernel to the IR:
// see `lowering/lowering.h`.
#pragma once

#include "analyzer/cpp/evaluator/library.h"
#include "analyzer/cpp/evaluator/lowering/emit.h"
#include "analyzer/cpp/evaluator/lowering/lowering.h"
#include "analyzer/cpp/evaluator/memory/memory.h"

namespace kernlint::cpp {

// expression.cpp

Value evaluate(Context& cx, const Node& node);
/// A value that is no object gets a temporary one.
const Place* locate(Context& cx, const Node& node);
/// Counts one step of work. Past the budget it ends the path, and gives false.
bool step(Context& cx);

// arithmetic.cpp

/// `op` is spelled as in C++, or is `min` or `max`.
Value compute(Context& cx, std::string_view op, const Value& left, const Value& right, TypeId type,
              Span span);
Value compute_unary(Context& cx, std::string_view op, const Value& operand, TypeId type, Span span);
Value convert(Context& cx, const Value& value, TypeId from, TypeId to, Span span);
Truth holds(Context& cx, const Value& value);

// conditions.cpp

/// A condition, evaluated.
struct Test {
  Value value;
  std::vector<Bound> if_true;
  std::vector<Bound> if_false;
  /// The caller's arguments play no part in it.
  bool is_independent = false;
};
Test test(Context& cx, const Node& condition);
/// `op` is one of the six comparisons.
Test compare(Context& cx, std::string_view op, const Value& left, const Value& right, TypeId type,
             Span span);
/// Its value. On the host, a later test of that value gives the same bounds.
Value value_of(Context& cx, Test condition);
/// Whether such a value stands for a condition, and is no number of its own.
bool is_condition(Context& cx, const Value& value);
std::vector<Bound> equality(Size left, Size right);
/// `size != constant` is a bound only where the constant is an end of the size's range.
std::vector<Bound> inequality(Size left, Size right);
/// The constant that the path has found it to equal, if any.
std::optional<std::int64_t> constant_on_path(const Context& cx, Size size);

// branches.cpp

/// Runs the arms that `condition` leaves open, and joins their states and their results.
Value branch(Context& cx, const Test& condition, llvm::function_ref<Value()> then,
             llvm::function_ref<Value()> otherwise);
/// Whether the running code belongs to a function that the root has called. A lambda belongs to the
/// function in which it stands.
bool is_in_callee(const Context& cx);
/// The innermost running function that is no lambda, or the empty function.
const Function& enclosing_function(const Context& cx);
/// The function at which evaluation began.
FunctionId root_function(const Context& cx);
void execute_if(Context& cx, const Node& node);
void execute_switch(Context& cx, const Node& node);
void execute_try(Context& cx, const Node& node);

// loops.cpp

void execute_loop(Context& cx, const Node& node);
void execute_for_each(Context& cx, const Node& node);
/// Runs `body` for any index from `start` to `stop`, as a loop whose iterations threads share.
void run_parallel_loop(Context& cx, ir::Loop::Sharing sharing, const Value& start,
                       const Value& stop, Span span, llvm::function_ref<void(const Value&)> body);

// statement.cpp

void execute(Context& cx, const Node& node);
/// Runs `body` in a scope of its own.
void in_scope(Context& cx, llvm::function_ref<void()> body);
/// Destroys the variables of the scopes from `depth` on, as a jump out of them does.
void leave_scopes(Context& cx, std::size_t depth);
void bind_variable(Context& cx, VariableId id, const Argument& argument);

// calls.cpp

Argument evaluate_argument(Context& cx, const Node& node);
Call evaluate_arguments(Context& cx, const Node& node);
/// What an argument holds. This reads it.
Value value_of(Context& cx, const Argument& argument);
/// The same for the one at `index`, or unknown if there is none.
Value value_of(Context& cx, const Call& call, std::size_t index);
Value evaluate_call(Context& cx, const Node& node);
Value construct(Context& cx, const Node& node);
/// Runs the body, with the missing arguments unknown. `self` may be null.
Value run_function(Context& cx, FunctionId instance, const Place* self,
                   const std::vector<Argument>& arguments, Span call);
/// A call that we do not follow: it may read its arguments, and write what is not `const`.
Value call_unknown(Context& cx, const Call& call);
bool is_relevant(Context& cx, FunctionId id);
/// The function whose body runs for a call of this one: see `Function::pattern`.
FunctionId runnable(const Unit& unit, FunctionId id);

// entry.cpp

/// A kernel is entered through `function`, which gets `arguments`, and `object` if it is a method.
/// The type parameters of a template that has no instance are taken for `float`.
void describe_entry(Context& cx, const Function& function, const Values& arguments,
                    ir::Entry& entry, const Value& object = {});

// hints.cpp

/// The shape of an allocation is that of a pointer only at its start, and in its own elements.
bool names_whole(const Unit& unit, const Value& value, TypeId type);
/// Of what a pointer points to, or of what a container holds.
DType element_dtype(const Unit& unit, TypeId type);
/// The variable or field that `name` ends in lies at `place`; it is declared there if `is_binding`.
void note_name(Context& cx, Span name, VariableId id, const Place& place, bool is_binding);

// roots.cpp

/// Evaluates the functions that stand in the files for which `is_checked` holds.
void evaluate_unit(Context& cx, llvm::function_ref<bool(const SourceFile&)> is_checked);
/// Runs `body` with nothing known. `span` names it if it runs out of steps.
void run_root(Context& cx, Span span, Side side, llvm::function_ref<void()> body);
/// A template is judged by its instances if it has any, and else as it stands.
bool has_instance(const Unit& unit, const Function& pattern);
/// Records a fact that holds for any arguments. In a kernel, it is recorded at each launch.
void record(Context& cx, std::any fact);
/// Records a fact that depends on the values at hand. See `Root::is_speculative`.
void record_unless_speculative(Context& cx, std::any fact);

} // namespace kernlint::cpp
