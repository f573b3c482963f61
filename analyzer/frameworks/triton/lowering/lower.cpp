// One run of the compiler over a kernel, and a second for what only some releases refuse.
#include "analyzer/frameworks/triton/lowering/compiler.h"
#include "analyzer/python/evaluator/roots/recorder.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

constexpr std::string_view unknown_release =
    "only some releases of Triton refuse this, so give yours in the requirements, or as "
    "`versions: {triton: ...}` in `.kernlint.yaml`";

Value parameter_value(Compiler& k, const Argument& argument) {
  if (argument.constant)
    return as_static(k, argument.constant);
  const Size symbol = k.cx.sizes.symbol(std::string(argument.passed.parameter));
  k.result.arguments.push_back(*symbol.atom());
  if (argument.owns_buffer)
    k.body.buffers.push_back({std::string(argument.passed.parameter), argument.type.dtype});
  Tile type = argument.type;
  type.passed = type.is_parameter ? &argument.passed : nullptr;
  return emit(k, ir::Argument{std::string(argument.passed.parameter), symbol}, type, type.source);
}

void compile(Compiler& k, const Arguments& arguments) {
  Context& cx = k.cx;
  const Function& function = k.launch.kernel.function();
  const BudgetWatch watch;
  const llvm::SaveAndRestore<Dialect*> dialect(cx.dialect, &k);
  const llvm::SaveAndRestore<Tracer*> tracer(cx.tracer, nullptr);
  // A kernel's steps are no reason to give up on the code around it.
  const llvm::SaveAndRestore steps(cx.steps, std::min(cx.steps, soft_step_limit / 2));
  std::vector<std::vector<Alternative>> alternatives(function.syntax->parameters.size());
  for (const Argument& argument : arguments)
    alternatives[argument.position].push_back({argument.when, parameter_value(k, argument)});
  Values values;
  for (const std::vector<Alternative>& all : alternatives)
    values.push_back(all.size() == 1 ? all.front().value : choose(cx, all));
  keeping_path(cx, [&] { run_body(cx, function, values, k.launch.span); });
  k.result.spent = graver(k.result.spent, spent_budget());
}

} // namespace

Compiler::Compiler(Context& context, const Launch& of, Faults on_fault)
    : cx(context), launch(of), faults(on_fault), entry(cx.path), scope(cx.path) {
  body.buffers.push_back({.name = "memory", .scope = ir::Buffer::Scope::Unknown});
  body.variants.emplace_back();
  // A kernel has about one operation for every ten bytes of its source.
  const Span source = launch.kernel.function().syntax->span;
  body.operations.reserve((source.end - source.begin) / 10);
  variants[entry] = {};
  emit_op(*this, ir::Opaque{"unknown"}, {}, {});
  for (std::uint32_t axis = 0; axis < ids.size(); ++axis) {
    ids[axis] = cx.sizes.symbol(concat("program_id(", axis, ')'), {.low = 0});
    counts[axis] = cx.sizes.symbol(concat("num_programs(", axis, ')'), {.low = 1});
    emit_op(*this, ir::ParallelId{ir::ParallelId::Level::Block, axis, ids[axis], 0, counts[axis]},
            {dtypes::int32, &scalar_shape}, {});
  }
}

// An arm under a flag that a launch leaves open is there to be run. With no launch, or under a test
// that we cannot follow, it may be dead.
void Compiler::record_fact(Span place, std::any fact, std::string detail) {
  result.has_findings = true;
  if (faults == Faults::Count)
    return;
  const bool may_be_dead = !launch.span || unstaged_tests > 0;
  if (unstaged_tests == 0 || !cx.conditions.implies(cx.conditions.both(entry, cx.live), cx.path))
    record(cx,
           {place,
            std::move(detail),
            may_be_dead ? entry : scope,
            false,
            {{launch.span, "launched here"}, {launch.config, "with this config"}},
            is_strict ? unknown_release : ""},
           std::move(fact));
}

void Compiler::report(Span place, std::any fact, std::string detail) {
  if (!is_strict)
    record_fact(place, std::move(fact), std::move(detail));
}

void Compiler::reject(Span place, std::any fact, std::string detail) {
  if (!is_strict)
    rejected.insert(place);
  if (!is_strict || !rejected.contains(place))
    record_fact(place, std::move(fact), std::move(detail));
}

bool Compiler::allows(Releases releases, Span place) {
  const Dependency& triton = release_at(cx, place);
  if (!triton.is_present) {
    depends_on_release = true;
    return !is_strict;
  }
  // Of the releases that a project allows, pip installs the latest.
  return (triton.is_at_least(releases.version) != Truth::No) == releases.is_since;
}

std::string describe_value(Context& cx, const Tile* tile, Value constant) {
  if (tile)
    return tile->dtype.is_known() || tile->is_pointer ? to_string(tile->type({})) : "?";
  if (constant.as<Number>() && is_integer(cx, constant))
    return to_string(size_if_integer(cx, constant));
  return constant.as<Choice>() ? "?" : describe_type(cx, constant);
}

Lowered lower(Context& cx, const Launch& launch, const Arguments& arguments, Faults faults) {
  Compiler k(cx, launch, faults);
  compile(k, arguments);
  finish_body(k);
  k.result.is_rejected = !k.rejected.empty();
  if (k.depends_on_release) {
    Compiler strict(cx, launch, faults);
    strict.is_strict = true;
    strict.rejected = k.rejected;
    const llvm::SaveAndRestore<std::uint64_t> call_chain(cx.call_chain,
                                                         llvm::hash_value(cx.call_chain + 1));
    compile(strict, arguments);
    k.result.has_findings |= strict.result.has_findings;
    k.result.requirements.merge(strict.result.requirements);
  }
  return std::move(k.result);
}

} // namespace kernlint::triton
