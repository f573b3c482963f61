// One kernel as Triton's compiler takes it, for one launch. Each construct has a file of free
// functions.
//
// A branch on a constexpr is the evaluator's own, with its paths and choices. Both arms of any
// other run on one path, and their values are joined. Accesses are collected with symbolic
// addresses, and become kernel IR once all are known.
#pragma once

#include "analyzer/frameworks/triton/kernel/tile.h"
#include "analyzer/frameworks/triton/triton.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/tracing/dialect.h"
#include "analyzer/python/evaluator/values/knowledge.h"
#include "analyzer/python/evaluator/values/paths.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace kernlint::triton {

inline constexpr std::size_t grid_rank = 3;
inline constexpr std::size_t max_lanes = 4;

struct Parameter {
  std::string_view name;
  Value host;
  DType element;
  /// What its value is, where it is not known to be a pointer. Offsets count from this.
  Size origin = 0;
};

/// A run-time loop or condition around a place.
struct Level {
  Mask condition;
  unsigned ids = 0;
  /// Of a loop: it runs from 0 to before `count`.
  Size counter = Size::unknown();
  Size count = Size::unknown();
  bool is_loop = false;
};

struct Access {
  enum class Kind : std::uint8_t { Load, Store, Atomic };
  Kind kind;
  /// Of an atomic, such as `add`.
  std::string_view update;
  Span span;
  /// With the shape of the access, and an index from the start of its tensor.
  Tile pointer;
  Mask mask;
  unsigned mask_ids = 0;
  Tile value;
  std::vector<Level> levels;
  Condition path;
  /// What that path knows of sizes: none of these is negative.
  std::vector<Size> assumptions;
};

/// A mask's `index < extent`, where the index follows one lane upwards.
struct Limit {
  std::size_t lane;
  Size index;
  Size extent;

  /// How many lanes a block of this shape has along that axis, which it must have.
  Size tile(const Shape& shape) const { return shape[shape.size() - 1 - lane]; }
};

/// A variable that is not bound here, or that was bound only within `scope`.
struct Unbound final : Object {
  explicit Unbound(Span within = {}) : scope(within) {}
  const Span scope;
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
  Compiler(Context& context, const Launch& of);

  bool take_statement(const ast::Stmt& stmt) override;
  Value take_expression(const ast::Expr& expr) override;
  Value free_name(Context& cx, std::string_view name) override;
  std::string describe_local(Context& cx, Span target, Value value) override;

  /// Records a fact that holds on the current path.
  void report(Span place, std::any fact, std::string detail = {});
  /// The same for what the compiler rejects.
  void reject(Span place, std::any fact, std::string detail = {});

  /// Whether the project's Triton is among the releases that allow something. If its version is not
  /// known, it is in the first run and is not in the strict one, whose findings are notes.
  bool allows(Releases releases, Span place);

  Context& cx;
  const Launch& launch;
  bool is_strict = false;
  bool depends_on_release = false;
  std::vector<Parameter> parameters;
  std::array<Size, max_lanes> lanes;
  std::array<Size, grid_rank> ids;
  /// Where each axis's id and each extent of the grid is first read.
  std::array<Span, grid_rank> id_reads;
  std::array<Span, grid_rank> count_reads;
  std::array<Size, grid_rank> counts;
  /// What `num_programs` gives: with no grid in sight, that is an input like any other.
  std::array<Size, grid_rank> queried_counts;

  /// The `Unknown`s that are constexprs.
  llvm::DenseSet<const Data*> statics;
  /// The symbols that are no inputs, and those among them whose value is not known.
  std::set<AtomId> locals;
  std::set<AtomId> opaque;
  /// Those of `opaque` that come from a load.
  std::set<AtomId> loaded;
  /// What a variable has gained at the head of its loop, where each iteration adds the same.
  std::map<AtomId, Size> inductions;
  /// What `limit_of` has answered.
  mutable std::map<Size, std::optional<Limit>> limits;

  std::vector<Level> levels;
  std::vector<Access> accesses;
  /// Something may have stored where we cannot see.
  bool has_hidden_store = false;
  /// With the paths that they are on. One that only shifts its block is dropped.
  std::vector<std::pair<PaddedReduction, Condition>> extremes;

  /// The paths that enter the kernel, and those that run the current statement.
  Condition entry;
  Condition scope;
  /// Of the running function: the loops that are not unrolled, and the returns so far.
  int loops = 0;
  std::size_t returns = 0;
  /// How many calls stand around this place.
  int calls = 0;
  /// The places that the first run has rejected.
  std::set<Span> rejected;
  /// Those of the `static_range` loops that are too long to be unrolled.
  std::vector<Size> static_counters;
  /// How many run-time tests around this place may be constexprs after all.
  int doubts = 0;

private:
  void record_fact(Span place, std::any fact, std::string detail);
};

// values.cpp

Value hold(Compiler& k, Tile tile, Span span);
/// Null for any other value.
const Tile* tile_in(Value value);
/// Of any type and stage, and computed from `operands`.
Tile anything(const Values& operands = {});
/// What a constexpr becomes at run time; anything, if it is no number.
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
Size new_local(Compiler& k, bool is_opaque);
Size new_loaded(Compiler& k);
/// A new opaque symbol, if it has no index.
Size index_of(Compiler& k, const Tile& tile);
/// What is known of a value that is one or the other.
Tile join_tiles(Compiler& k, const Tile& left, const Tile& right);
bool types_differ(const Tile& left, const Tile& right);
/// `order[j]` is the old axis that becomes axis `j`, or -1 for a new one of length 1.
Tile with_axes(Compiler& k, Tile tile, const std::vector<int>& order);

// statements.cpp, branches.cpp, loops.cpp

/// Null if it is not bound on any of the current paths.
Value read_local(Compiler& k, std::string_view name);
void write_local(Compiler& k, std::string_view name, Value value);
/// A number becomes a run-time value, as it does when it is assigned or returned.
Value at_run_time(Compiler& k, Value value, Span source);
void assign_to(Compiler& k, const ast::Expr& target, Value value);
/// Joins two values of one variable, and reports if their types differ.
Value join_values(Compiler& k, Value before, Value after, TypeChange change);
void execute_if(Compiler& k, const ast::Stmt& stmt, const ast::If& node);
Value evaluate_conditional(Compiler& k, const ast::Conditional& node, Span span);
void execute_for(Compiler& k, const ast::Stmt& stmt, const ast::For& loop);
void execute_while(Compiler& k, const ast::Stmt& stmt, const ast::While& loop);
/// Always gives a value.
Value unsupported(Compiler& k, Span span, std::string what, std::string instead);

// names.cpp

Value evaluate_name(Compiler& k, std::string_view name, Span span);
Value evaluate_attribute(Compiler& k, Value object, std::string_view name, Span span);

// operators.cpp, padding.cpp

Value apply_binary(Compiler& k, ast::BinaryOp op, Value left, Value right, Span span);
Value apply_unary(Compiler& k, ast::UnaryOp op, Value operand, Span span);
Value apply_comparison(Compiler& k, ast::CompareOp op, Value left, Value right, Span span);
/// With the shape that the operands broadcast to, and all that they depend on.
Tile broadcast_all(Compiler& k, const Values& operands, bool changes, Span span);

std::optional<Limit> limit_of(const Compiler& k, Size literal);
/// The lanes that `mask` turns off hold `other`, which may be null.
std::vector<Padding> padding_for(Compiler& k, const Mask& mask, Value other, Span origin);
std::vector<Padding> padding_after(Compiler& k, ast::BinaryOp op, Value left, Value right,
                                   Span span);
std::vector<Padding> padding_after(std::string_view function, const Tile& operand, Span span);
/// A maximum that shifts its block, ends a loop, or is a length or a scale, is none the worse for
/// padding.
void spare_maximum(Compiler& k, const Tile& tile);
/// Nor is one that is held against a bound, or a minimum of which only the sign is asked.
void spare_compared(Compiler& k, ast::CompareOp op, const Tile& left, const Tile& right);
/// `axis` counts from the last; without one, all are reduced. It gives whether this is a maximum
/// or a minimum that may yet be spared.
bool check_reduction(Compiler& k, std::string_view function, const Tile& operand,
                     std::optional<std::size_t> axis, Span span);

// calls.cpp, builtins.cpp, shapes.cpp, memory.cpp, dot.cpp

Value evaluate_call(Compiler& k, const ast::Call& node, Span span);
/// A constexpr integer. `place` is for the message if it is none.
Size static_size(Compiler& k, Value value, std::string_view place, Span span);
/// The same for each item of a tuple, which is checked as the shape of a block.
std::optional<Shape> static_shape(Compiler& k, Value value, std::string_view place, Span span);
/// Each gives null for a name that it lacks. `call.name` is the last part.
Value call_builtin(Compiler& k, const Call& call);
Value call_shape_function(Compiler& k, const Call& call);
Value call_memory_function(Compiler& k, const Call& call);
Value call_dot(Compiler& k, const Call& call);

// review.cpp, layout.cpp, lowering.cpp

/// What shows only in all accesses together.
void review(Compiler& k);
/// The axes along which a parameter's tensor is checked, and each access's subscripts.
struct Indexing {
  Shape shape;
  std::map<const Access*, Shape> subscripts;
};
/// By the size of a tile, the extents that masks compare its lanes with.
using Ragged = std::set<std::pair<Size, Size>>;
Ragged ragged_extents(const Compiler& k);
Indexing indexing_of(Compiler& k, int parameter, const Ragged& ragged);
void lower(Compiler& k);

} // namespace kernlint::triton
