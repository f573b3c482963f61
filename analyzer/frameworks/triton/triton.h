// Triton's host side: the decorators, the autotuner's configs, and the launch.
#pragma once

#include "analyzer/frameworks/triton/facts.h"
#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/library.h"
#include "analyzer/python/evaluator/values/values.h"

#include <llvm/ADT/Hashing.h>

namespace kernlint::triton {

using namespace python;

void add_models(Library& library);
/// Whether evaluation has started in this file, or at a top level.
inline bool is_at_home(const Context& cx, Span span) {
  return !cx.outermost.file || cx.outermost.file == span.file;
}
/// Whether the file is written for a fork of Triton, which has other options, names and limits. Ask
/// only once a fault is suspected, since the answer may rest on an assumption.
bool is_for_fork(Context& cx, Span span);
bool may_be_for_nvidia(Context& cx, Span span);
/// What is known of the version of Triton, for the file of `span`.
const Dependency& release_at(Context& cx, Span span);
/// Whether the project's Triton is known to be older, or known not to be.
bool is_before(Context& cx, Version version, Span span);
bool is_since(Context& cx, Version version, Span span);
/// Whether a qualified name is that of `tl`, which other packages pass on under that name.
bool is_language(std::string_view module);

// decorators.cpp

/// A jitted function, or a decorator's wrapper around one.
class Kernel final : public Object {
public:
  enum class Kind : std::uint8_t { Jit, Tuner, Heuristics };
  Kernel(Kind of, Value around, Call with) : kind(of), inner(around), options(std::move(with)) {}

  Value attribute(Context& cx, Value self, std::string_view name, Span span) override;
  Value call(Context& cx, Value self, const Call& call) override;
  Value subscript(Context& cx, Value self, Value index, Span span) override;
  Span kernel() const override { return function().syntax->name_span; }
  /// The innermost, whose `inner` is the function.
  const Kernel& jit() const { return kind == Kind::Jit ? *this : inner.object<Kernel>()->jit(); }
  const Function& function() const { return *jit().inner.as<Function>(); }

  const Kind kind;
  const Value inner;
  const Call options;
};
std::vector<std::string> parameters_of(const Kernel& kernel);

/// `tl.constexpr(value)`, or a function under `triton.constexpr_function`.
struct Constexpr final : Object {
  Constexpr(Value of, bool function) : value(of), is_function(function) {}
  Value attribute(Context& cx, Value self, std::string_view name, Span span) override;
  Value call(Context& cx, Value self, const Call& call) override;

  const Value value;
  const bool is_function;
};

inline constexpr std::string_view config_record = "triton.Config";
bool is_constexpr(Context& cx, const ast::Expr* annotation);
/// The strings in a list, or nothing if they are not all known. `list` may be null.
std::optional<std::vector<Keyword>> names_in(Context& cx, Value list);
void add_decorators(Library& library);

// configs.cpp

struct Config {
  std::vector<Keyword> keywords;
  Span span;
  /// See `ir::TileLaunch`.
  std::int64_t stages = 0;
};
struct Tuning {
  /// A few that stand for all. With none, the configs may give any parameter.
  std::vector<Config> chosen;
  /// The kernel runs many times, with nothing but `reset_to_zero` and `restore_value` in between.
  bool repeats = false;
  /// A pruner may give configs of its own making.
  bool is_pruned = false;
  /// A hook or `reset_to_zero` may write the arguments before the kernel runs.
  bool may_write_arguments = true;
};
Tuning tuning_of(Context& cx, const Kernel& tuner);

// launch.cpp, binding.cpp

/// One launch, with one config.
struct Launch {
  const Kernel& kernel;
  Span span;
  /// By parameter; null where any value may come.
  Values arguments;
  std::optional<Shape> grid;
  Span grid_span;
  Span config;
  /// The autotuner, if it repeats the launch.
  const Kernel* tuner = nullptr;
  /// Why it was not understood in full. Otherwise empty.
  std::string_view unbound;
  /// See `Tuning`.
  bool may_write_arguments = false;
  /// See `ir::TileLaunch`.
  bool is_pruned_by_remainder = false;
  /// It has an option that only AMD's back end takes.
  bool is_for_amd = false;
  /// See `ir::TileLaunch`.
  std::int64_t stages = 0;
};

/// What the option `num_stages` says, which may be null. 0 if it is not known.
std::int64_t stages_of(Context& cx, Value option);
/// Whether a function of the tuner's `prune_configs_by` uses `%`.
bool prunes_by_remainder(Context& cx, const Kernel& tuner);

/// Of a constant, or of a tensor's dtype and constant size. Anything else gives 0.
llvm::hash_code hash_of_constant(Context& cx, Value value);
void launch(Context& cx, const Kernel& kernel, Value grid, const Call& call);
/// Without a span, it is run as any launch or caller may.
void run(Context& cx, const Launch& launch);
/// Runs it with unknown arguments. That finds nothing that a launch would not, so a kernel at a
/// file's top level waits for `check_unlaunched`, which passes over those that a launch has
/// checked.
void check_for_any_caller(Context& cx, const Kernel& kernel);
void check_unlaunched(Context& cx);

} // namespace kernlint::triton
