// The evaluator's state, and nothing else. Each construct of Python has a file of free functions.
//
// Evaluation is guarded: there is one store, and a `path` that says under which unknown flags the
// current statement runs. Both arms of a branch run, one after the other; a write on a part of the
// paths leaves a `Choice`, and a read drops the alternatives that its path rules out. So values
// that depend on one flag stay in step, and the work grows with the code, not with its paths.
#pragma once

#include "analyzer/ir/facts.h"
#include "analyzer/python/evaluator/arrays/misfit.h"
#include "analyzer/python/evaluator/values/cells.h"
#include "analyzer/python/names/project.h"
#include "analyzer/python/names/scope.h"
#include "analyzer/support/states.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <functional>
#include <typeindex>
#include <unordered_set>

namespace kernlint::python {

class Dialect;
class Library;
class Tracer;

/// The variables of a module, a class body, a comprehension or one call of a function.
struct Frame {
  enum class Kind : std::uint8_t { Module, Class, Comprehension, Function };
  Kind kind;
  Frame* parent = nullptr;
  ModuleState* module = nullptr;
  Condition home = Condition::True;
  const ast::Function* function = nullptr;
  const Scope* scope = nullptr;
  /// The class that a class body made.
  Value type;
  Cells variables;
  /// A function was defined in it, so its variables may be read after it has ended.
  bool is_captured = false;
};

struct ModuleState {
  ModulePlace place;
  const SourceFile* file = nullptr;
  /// Null until the module starts to run.
  Frame* globals = nullptr;
  Values star_imports;
  /// Null until it meets a star import. If it has names, it stands for `star_imports`.
  const StarIndex* star_index = nullptr;
};

struct Returned {
  Condition when;
  Value value;
  /// Null where the function runs off its end.
  const ast::Stmt* statement;
};

/// Where control goes from the function that is running.
struct Activation {
  struct Loop {
    Condition broken = Condition::False;
    Condition continued = Condition::False;
  };
  std::vector<Returned> returns;
  std::vector<Loop> loops;
};

/// Where evaluation stands. Saved and restored as a whole around imports and roots.
struct Control {
  Frame* frame = nullptr;
  Activation* activation = nullptr;
  Condition path = Condition::True;
  /// The paths that have not raised.
  Condition live = Condition::True;
  /// What is taken to happen on some run: that a loop is entered, or that a `try` succeeds.
  Condition presumed = Condition::True;
  /// Within a call that left the root's own text, the paths that led to that call.
  std::optional<Condition> caller_paths;
  /// Tells apart the chains of calls and unrolled iterations that reach one place.
  std::uint64_t call_chain = 0;
  /// Null in host code.
  Dialect* dialect = nullptr;
  /// Null outside kernels.
  Tracer* tracer = nullptr;
  bool in_parallel_loop = false;
  /// Nothing is recorded.
  bool muted = false;
  bool failure_expected = false;
};

/// What tests and assertions have asked about sizes.
struct Knowledge {
  struct Binding {
    Size value;
    Condition when;
    Span reason;
  };
  /// Flags for `polynomial == k` and `polynomial < k`, by `k`.
  std::map<Size, std::map<std::int64_t, Condition>> equalities;
  std::map<Size, std::map<std::int64_t, Condition>> orders;
  /// The same for values that may be floats, so that no test implies another. By difference.
  std::map<Size, Condition> real_orders;
  /// By the symbol of a dtype: flags for its being equal to other dtypes.
  std::map<std::uint32_t, std::vector<std::pair<DType, Condition>>> dtypes;
  std::map<AtomId, std::vector<Binding>> bindings;
  /// What was added to the equalities, the orders and the bindings since the root began, so that it
  /// can be taken back.
  struct Addition {
    enum class Kind : std::uint8_t { Equality, Order };
    Kind kind;
    Size difference;
    /// The atom that an equality has bound, if any.
    std::optional<AtomId> bound;
  };
  std::vector<Addition> additions;
  /// The operands of each `/`, for `math.ceil`.
  std::unordered_map<const Data*, std::pair<Value, Value>> quotients;
  /// Flags that stand for large conditions.
  std::map<Condition, Condition> stand_ins;
  /// Other questions, by their subjects and their text.
  std::map<std::tuple<const void*, const void*, std::string>, Condition> questions;
};

/// A type that a name was seen to have: see `hints.h`.
struct Sighting {
  DType dtype;
  std::optional<Shape> shape;
  std::vector<Label> sources;
  bool is_inline = false;

  bool operator==(const Sighting&) const = default;
};

/// A function, or a module's top level, that is evaluated for all its callers at once.
struct Root {
  struct Site {
    /// The paths that the cases must cover for a verdict to hold.
    Condition scope = Condition::False;
    /// All paths of the root that had not raised when it was reached.
    Condition alive = Condition::False;
    std::vector<std::pair<Condition, std::any>> cases;
    bool failure_expected = false;
    std::vector<Label> context;
    std::string_view only_in_releases;
  };
  /// One value of a parameter that callers are free to choose: see `ir::Site::Selector`.
  struct Selector {
    Condition when;
    std::string description;
    Span parameter;
  };
  struct Deferred {
    Control control;
    std::function<void()> run;
  };
  using SiteKey = std::tuple<std::uint64_t, Span, std::type_index, std::string>;

  /// Its text; none for a module.
  Span span;
  std::map<SiteKey, std::size_t> site_numbers;
  std::vector<Site> sites;
  std::vector<Selector> selectors;
  std::vector<ir::Kernel> kernels;
  std::map<Span, std::vector<Sighting>> sightings;
  /// Work for when the root has run.
  std::deque<Deferred> deferred;
  /// The functions defined in its text, which become roots in turn.
  std::vector<Alternative> definitions;
  /// What its assertions say was too intricate to be kept in full.
  bool has_forgotten = false;
  /// The conditions of a root that ran out of steps mean nothing.
  bool exhausted = false;
  /// The paths on which no `try` has met an exception so far.
  Condition without_exceptions = Condition::True;
};

struct Context : Control {
  Context(Project& in_project, const Library& with_library, ir::Facts& into)
      : project(in_project), library(with_library), facts(into), sizes(*into.sizes) {}

  Project& project;
  const Library& library;
  ir::Facts& facts;
  SizeTable& sizes;
  /// Those of the file that is evaluated.
  const Settings* settings = nullptr;
  ir::Interest interest;

  Conditions conditions;
  Knowledge knowledge;

  Heap data;
  /// The text of the names that no source file spells: see `intern`.
  NameTable names;
  std::deque<Frame> frames;
  std::deque<OpenShape> open_shapes;
  std::deque<Storage> storages;

  llvm::StringMap<Value> externals;
  std::map<ModulePlace, ModuleState> modules;
  std::unordered_map<const ast::Block*, Changes> changes;
  /// What each library or framework keeps, by type: see `state_of`.
  States states;

  Root* root = nullptr;
  /// The outermost function that is running as a root, and its record if its file is watched.
  Span outermost;
  ir::RootRun* root_run = nullptr;
  /// Between `refuse` and `announce`.
  std::optional<Misfit> misfit;
  std::int64_t steps = 0;
  /// The step at which evaluation last met a framework, or left the root's text.
  std::int64_t busy_at = 0;
  std::uint32_t depth = 0;
  std::uint32_t dtype_symbols = 0;
  /// Each write since the root began, with what it replaced.
  std::vector<std::pair<Cell*, Value>> journal;
  std::vector<const ast::Function*> stack;
  llvm::DenseSet<const ast::Function*> called;
  /// Kernels, which a framework evaluates by its own rules.
  llvm::DenseSet<const ast::Function*> claimed;
};

template <typename State>
State& state_of(Context& cx) {
  return cx.states.get<State>();
}

/// Most code has nothing to do with kernels. A call that leaves the root's text may go this many
/// steps without meeting a framework; then it stops unrolling loops and following calls.
inline constexpr std::int64_t idle_steps = 1'500;
/// Past this many steps the whole root does.
inline constexpr std::int64_t soft_step_limit = 100'000;
/// Past this many it is given up, and its kernels are listed as skipped.
inline constexpr std::int64_t max_steps = 600'000;
/// Of `Context::depth`. Calls multiply the nesting that one file is allowed.
inline constexpr std::uint32_t max_evaluation_depth = 4000;
inline constexpr std::int64_t max_rank = 32;
inline constexpr std::size_t max_string_length = 4096;
inline constexpr std::size_t max_alternatives = 16;
/// In nodes. A value that depends on a larger condition is unknown.
inline constexpr std::size_t max_condition_size = 32;
inline constexpr std::size_t max_unrolled = 32;
/// Longer sequences are kept as open ones.
inline constexpr std::size_t max_items = 512;
/// A larger dict is data, and its look-ups would be slow.
inline constexpr std::size_t max_entries = 96;

} // namespace kernlint::python
