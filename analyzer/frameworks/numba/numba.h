// Numba. A jitted function is evaluated in two passes.
//
// 1. Typing, once for each set of argument types, by a fixpoint over the control-flow graph, as in
//    Numba. Most faults are faults of types.
// 2. Shapes and the kernel IR, in source order. It runs only if the types show that extents or
//    parallel loops matter, and once for each fingerprint of the arguments: see `summaries.h`.
#pragma once

#include "analyzer/frameworks/numba/typing/types.h"
#include "analyzer/python/flow/graph.h"

#include <list>

namespace kernlint::numba {

void add_models(Library& library);

/// What both passes share.
class Compiled : public Dialect {
public:
  bool is_compiled() const override { return true; }
  bool follows_plain_functions() const override { return false; }
  std::optional<DType> promote(ast::BinaryOp op, Operand left, Operand right) const override;
  DType converted_from(DType python, DType source) const override;
};

// signatures.cpp

struct Signature {
  /// Absent if the signature is not understood.
  std::optional<std::vector<Type>> parameters;
  Type result;
};

void add_types(Library& library);
/// The type that an object such as `float32[:]` stands for.
Type described_by(Context& cx, Value value);
/// What a decorator was given. `value` may be null.
std::vector<Signature> signatures_in(Context& cx, Value value);

// decorators.cpp, extensions.cpp

struct Options {
  enum class Kind : std::uint8_t {
    Function,
    /// `register_jitable`, which host code runs as plain Python.
    Helper,
    Cuda,
    /// Host code calls these with other arguments than their body gets. `Wrapped` is a stencil or
    /// a callback.
    Ufunc,
    Gufunc,
    Wrapped,
  };

  Kind kind = Kind::Function;
  /// The call of the decorator.
  Span span;
  /// Known to be set, and known not to be.
  bool is_parallel = false;
  bool is_sequential = false;
  /// It may be inlined before its caller is typed.
  bool may_inline = false;
  bool is_inlined = false;
  bool may_be_device = false;
  /// `fastmath` is known to let the compiler assume that no value is a NaN, or that none is
  /// infinite.
  bool assumes_no_nan = false;
  bool assumes_no_infinity = false;
  /// What `locals=` declares. With unknown ones, any variable may have any type.
  Types locals;
  bool has_unknown_locals = false;
  std::vector<Signature> signatures;
  /// A gufunc's, such as `(n)->()`.
  std::optional<std::string> layout;
  /// The type of the first parameter, for a method of a jitclass.
  Type self;

  bool declares_locals() const { return has_unknown_locals || !locals.empty(); }
};

void add_decorators(Library& library);
void add_extensions(Library& library);
/// What a decorator with these options makes of `target`.
Value compile(Context& cx, Value target, const Options& options, Span span);
/// The fact that the project teaches Numba a function or a class.
ProjectFact extension_of(Value value);
/// Whether the project depends on that package, or the file of `span` names its module.
bool has_plug_in(Context& cx, std::string_view package, Span span);
/// The fact that some decorator may compile the function with `parallel=True`.
ProjectFact parallel_version_of(const ast::Function& function);

// typing/

struct Jitted;

/// Whether Numba may prune a piece of code before it types it, by a test that we cannot decide.
enum class Prunable : std::uint8_t { No, ByArguments, ByGlobals };

/// A function as typed for one set of argument types.
struct Typing {
  /// A fault that the types prove.
  struct Note {
    Span place;
    std::any fact;
    Prunable prunable = Prunable::No;
    /// It holds only if host code launches the function.
    bool needs_launch = false;
  };
  struct Callee {
    const Typing* typing;
    Span call;
    Prunable prunable = Prunable::No;
  };

  const Jitted* jitted;
  std::vector<Type> arguments;
  Type result;
  /// The types, at the head of each loop, of the variables that it assigns.
  std::map<const ast::Stmt*, Types> loops;
  /// What each assignment gives its variable, by the target. Only if locals are to be listed.
  std::map<Span, Type> assignments;
  /// By block: whether control can reach it, once constant tests are decided.
  std::vector<bool> reached;
  std::vector<Prunable> prunable;
  std::vector<Note> notes;
  std::vector<Callee> callees;
  /// The loops over a `prange` that stand in no other.
  std::vector<const ast::Stmt*> pranges;
  /// It or a callee has a parallel loop, or an operation whose operands' extents must fit. Without
  /// these, the second pass can find no fault.
  bool needs_shapes = false;
  /// The globals and closure variables that it reads by name.
  std::map<std::string_view, Span> outer_names;
};

/// The values that a function's globals had when it was compiled.
struct Snapshot {
  struct Variable {
    const Cell* cell;
    Value value;
    Span read;
  };

  const Typing* typing;
  Span moment;
  Condition path;
  Span root;
  std::map<std::string_view, Variable> variables;
};

struct Jitted {
  const Function& function;
  const Options options;
  std::list<Typing> typings;
  /// With signatures, the only one is that of the decoration, and has no typing.
  std::vector<Snapshot> snapshots;

  const ast::Function& syntax() const { return *function.syntax; }
};

/// What typing needs of a function's syntax, worked out once for all its signatures.
struct Structure {
  /// By the numbers of `Scope::slots`.
  struct Uses {
    std::vector<std::uint32_t> reads;
    std::vector<std::uint32_t> writes;
    /// At the head of a loop: what the whole loop assigns.
    std::vector<std::uint32_t> loop_writes;
  };

  flow::Graph graph;
  /// By block.
  std::vector<Uses> uses;
  /// How many statements assign each local. A parameter counts as one.
  std::map<std::string_view, int, NameOrder> assignments;
  /// The locals that one `name = value` assigns and nothing else does, in source order.
  std::vector<std::pair<std::string_view, const ast::Expr*>> definitions;
  /// The parameters whose shape or size is asked for, and nothing that arrays lack.
  Names array_parameters;
  /// The statements in a `with objmode`, which are plain Python.
  std::set<const ast::Stmt*> interpreted;
  bool has_slices = false;
  /// It has a subscript other than of a `shape`.
  bool has_subscript = false;

  bool is_assigned_once(std::string_view name) const { return assignments.at(name) == 1; }
};

const Structure& structure_of(Context& cx, const ast::Function& function);
const Typing& infer_types(Context& cx, Jitted& jitted, const std::vector<Type>& arguments);
/// Whether the types of a caller are being inferred.
bool is_inferring(const Context& cx);
/// Adds a note to the typing that is under way. In host code it records the fact at once.
void note_fault(Context& cx, Span place, std::any fact, bool needs_launch = false);
/// The function that is being typed calls one with that typing.
void note_callee(Context& cx, const Typing& callee, Span call);
/// Records the notes of a typing and its callees. `call` is none where any caller is meant.
void record_typing(Context& cx, const Typing& typing, Span call);
/// Each step that is compiled for some arguments, outside `with objmode`.
void for_each_step(Context& cx, const Typing& typing,
                   llvm::function_ref<void(const flow::Step&)> visit);

// dispatcher.cpp

Value make_dispatcher(Context& cx, Value function, const Options& options);
/// Null for a value that is no jitted function.
const Jitted* jitted_of(Value value);

// entry.cpp

/// Once the function has run as a kernel. `start` is the path on which it began.
void describe_entry(Context& cx, const Jitted& jitted, const Typing& typing,
                    const Values& arguments, Condition start, ir::Kernel& kernel);

// typing/sweeps.cpp

/// Follows Numba's sweeps over the function, and records what gets its type late or never.
void record_late_types(Context& cx, const Function& function, const Typing& typing);

// intrinsics.cpp

void add_intrinsics(Library& library);

// checks/parallel_loops.cpp

/// The first statement that leaves the loop early, or null.
const ast::Stmt* early_exit(const ast::Stmt& loop);
/// Whether Numba runs the loop over the `prange` at `call` on one thread, for such a statement.
bool is_serial(const Typing& typing, Span call);
void record_parallel_loops(Context& cx, const Typing& typing);

// cuda.cpp

/// `kernel[grid, block]`. An extent that is not known is unknown.
struct Configuration {
  Shape grid{Size::unknown(), Size::unknown(), Size::unknown()};
  Shape block = grid;
};

Configuration read_configuration(Context& cx, Value index);
/// Gives the kernel that is being traced its ids.
void define_ids(Context& cx, Configuration configuration, ir::Kernel& kernel);
void add_cuda(Library& library);

} // namespace kernlint::numba
