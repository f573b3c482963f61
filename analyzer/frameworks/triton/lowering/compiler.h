// The state of one lowering. Each construct has a file of free functions.
//
// Constexprs are the evaluator's own values, and a branch on one is the evaluator's own branch,
// with its paths and choices. Any other value is a `Tile`: a type, and the operation that computes
// it. Both arms of a run-time branch are lowered on one path, and their values are joined. What
// Triton refuses is found here, as in its own front end. Addresses and masks are left to the
// analyses.
#pragma once

#include "analyzer/frameworks/triton/lowering/lower.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace kernlint::triton {

/// A variable that is not bound here, or that was bound only within `scope`.
struct Unbound final : Object {
  explicit Unbound(Span within = {}, bool in_loop = false) : scope(within), is_loop(in_loop) {}
  const Span scope;
  const bool is_loop;
};

/// The releases from `version` on, or those before it.
struct Releases {
  Version version;
  bool is_since;
};
constexpr Releases releases_since(int major, int minor) { return {{major, minor, 0}, true}; }
constexpr Releases releases_before(int major, int minor) { return {{major, minor, 0}, false}; }

class Compiler final : public Dialect {
public:
  Compiler(Context& context, const Launch& of, Faults on_fault);

  bool take_statement(const ast::Stmt& stmt) override;
  Value take_expression(const ast::Expr& expr) override;
  Value free_name(Context& cx, std::string_view name) override;

  /// Records a fact that holds on the current path.
  void report(Span place, std::any fact, std::string detail = {});
  /// The same for what the compiler rejects.
  void reject(Span place, std::any fact, std::string detail = {});

  /// Whether the project's Triton is among the releases that allow something. If its version is not
  /// known, it is in the first run and is not in the strict one, whose findings are notes.
  bool allows(Releases releases, Span place);

  Context& cx;
  const Launch& launch;
  Faults faults;
  bool is_strict = false;
  bool depends_on_release = false;
  /// The places that the first run has rejected.
  std::set<Span> rejected;

  Lowered result;
  ir::Body body;
  /// The operations so far of the innermost open block.
  ir::Block block;
  std::map<Shape, ir::ShapeId> shapes;
  /// By the paths on which they exist.
  std::map<Condition, ir::VariantId> variants;
  /// Some branch has compared sizes, so that paths know more of them than the launch does.
  bool has_size_tests = false;
  /// The symbols of `program_id` and `num_programs`, by axis.
  std::array<Size, 3> ids;
  std::array<Size, 3> counts;

  /// The counters of the `static_range` loops that are too long to be unrolled.
  std::vector<AtomId> long_counters;
  /// The `Unknown`s that are constexprs.
  llvm::DenseSet<const Data*> statics;
  /// The paths that enter the kernel, and those that run the current statement.
  Condition entry;
  Condition scope;
  /// How many loops that are not unrolled stand around this place, in its own function.
  int loops = 0;
  /// How many calls do, and how many loops and run-time branches in any function.
  int calls = 0;
  int nesting = 0;
  /// How many tests around this place may be constexprs, or may be made at run time.
  int unstaged_tests = 0;

private:
  void record_fact(Span place, std::any fact, std::string detail);
};

// emit.cpp

const Shape* shape_of(Compiler& k, Shape shape);
const Shape* shape_of(Compiler& k, std::optional<Shape> shape);
ir::OpId emit_op(Compiler& k, ir::Operation::Node node, const Tile& type, Span span);
/// The value of a new operation.
Value emit(Compiler& k, ir::Operation::Node node, Tile type, Span span);
/// A value of any type and stage, which may depend on `operands`.
Value emit_opaque(Compiler& k, std::string_view what, const Values& operands, Span span);
/// The operations that `fill` emits.
ir::Block emit_block(Compiler& k, llvm::function_ref<void()> fill);
/// The operation that gives the value, which may be a constexpr.
ir::OpId operand_of(Compiler& k, Value value);
std::vector<ir::OpId> operands_of(Compiler& k, const Values& values);
/// Gives `k.result` its body.
void finish_body(Compiler& k);

// requirements.cpp. Each test is true if it is certain. If it is open, it becomes a requirement.

bool breaks(Compiler& k, Requirement requirement);
bool is_less(Compiler& k, Size left, Size right);
bool fail_to_broadcast(Compiler& k, const Shape& left, const Shape& right);
bool differ(Compiler& k, const Shape& left, const Shape& right);
/// The kernel needs the numbers in this constexpr, and no symbols for them.
void need_numbers(Compiler& k, Value value);

// values.cpp

Value hold(Compiler& k, Tile tile, Span span);
/// A value of which nothing is known.
Value anything(Compiler& k, Span span);
/// Null for any other value.
const Tile* tile_in(Value value);
/// The type that a constexpr has at run time, or that a tile has.
Tile type_of(Compiler& k, Value value);
/// The same, with its operation.
Tile as_tile(Compiler& k, Value value);
bool is_static(const Compiler& k, Value value);
/// Marks a value that Python computes from constexprs.
Value as_static(Compiler& k, Value value);
/// With what is not known as a tile, and with few alternatives.
Value settle(Compiler& k, Value value, Span span);
/// Calls `use` with each alternative, settled.
Value each(Compiler& k, Value value, Span span, llvm::function_ref<Value(Value)> use);
/// The same for a set of values, of which any may be null.
Value each_of(Compiler& k, Values values, Span span, llvm::function_ref<Value(const Values&)> use);
/// A value that is one or the other. `condition` is what chooses, if that is known.
Tile join_tiles(Compiler& k, const Tile& left, const Tile& right,
                std::optional<ir::OpId> condition = {});
/// One tile for all alternatives of a value.
Tile join_alternatives(Compiler& k, Value value);
bool types_differ(Compiler& k, const Tile& left, const Tile& right);

// statements.cpp, branches.cpp, loops.cpp

/// The names that a statement binds, at any depth. Of a `for`, those that its body does.
const Names& names_bound_in(Compiler& k, const ast::Stmt& stmt);
/// Null if it is not bound on any of the current paths.
Value read_local(Compiler& k, std::string_view name);
void write_local(Compiler& k, std::string_view name, Value value);
/// A number becomes a run-time value, as it does when it is assigned or returned.
Value at_run_time(Compiler& k, Value value, Span source);
void assign_to(Compiler& k, const ast::Expr& target, Value value);
/// Joins two values of one variable, and reports if their types differ.
Value join_values(Compiler& k, Value before, Value after, TypeChange change,
                  std::optional<ir::OpId> condition = {});
void execute_if(Compiler& k, const ast::Stmt& stmt, const ast::If& node);
Value evaluate_conditional(Compiler& k, const ast::Conditional& node, Span span);
void execute_for(Compiler& k, const ast::Stmt& stmt, const ast::For& loop);
void execute_while(Compiler& k, const ast::Stmt& stmt, const ast::While& loop);
/// Always gives a value.
Value unsupported(Compiler& k, UnsupportedPython use);

// names.cpp

Value evaluate_name(Compiler& k, std::string_view name, Span span);
Value evaluate_attribute(Compiler& k, Value object, std::string_view name, Span span);

// operators.cpp

Value apply_binary(Compiler& k, ast::BinaryOp op, Value left, Value right, Span span);
Value apply_unary(Compiler& k, ast::UnaryOp op, Value operand, Span span);
Value apply_comparison(Compiler& k, ast::CompareOp op, Value left, Value right, Span span);
/// With the shape that the operands broadcast to. It is a run-time value if any of them is.
Tile broadcast_all(Compiler& k, const Values& operands, Span span);

// calls.cpp

Value evaluate_call(Compiler& k, const ast::Call& node, Span span);
/// A constexpr integer. `place` is for the message if it is none.
Size static_size(Compiler& k, Value value, std::string_view place, Span span);
/// The same for each item of a tuple, which is checked as the shape of a block. Null if they are
/// not known.
const Shape* static_shape(Compiler& k, Value value, std::string_view place, Span span);

} // namespace kernlint::triton
