// From one launch to a kernel for the analyses: a lowering, with that launch's sizes and tensors.
#include "analyzer/assumptions/triton.h"
#include "analyzer/frameworks/triton/buffers.h"
#include "analyzer/frameworks/triton/free_sizes.h"
#include "analyzer/frameworks/triton/lowerings.h"
#include "analyzer/ir/walk.h"
#include "analyzer/python/evaluator/arrays/allocations.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/arrays/tensors.h"
#include "analyzer/python/evaluator/names.h"
#include "analyzer/python/evaluator/roots/budgets.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/names/tested_constants.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

/// The launches so far, each with a hash of what it knew.
struct Seen : std::set<std::tuple<Span, const ast::Function*, std::size_t>> {};

struct TestedByFile : std::map<const SourceFile*, std::vector<std::int64_t>> {};

struct Unlaunched {
  /// Each with the paths on which it is defined.
  std::vector<std::pair<const Kernel*, Condition>> waiting;
  std::set<const ast::Function*> checked;
};

llvm::hash_code hash_of(Size size) { return llvm::hash_combine(size.polynomial(), size.offset()); }

llvm::hash_code hash_of_identity(Context& cx, Value value) {
  return value.as<Bool>()                              ? llvm::hash_value(value.as<Bool>()->holds)
         : value.as<Number>() && is_integer(cx, value) ? hash_of(size_if_integer(cx, value))
         : value.as<Choice>()                          ? llvm::hash_code(0)
                                                       : llvm::hash_value(value.data);
}

/// Whether this launch is worth checking again. If a caller reaches it, it needs a constant or a
/// dtype that was not seen before. In its own function, any new argument or grid is enough.
bool is_new(Context& cx, const Launch& launch) {
  const auto is_first = [&](llvm::hash_code hash) {
    return state_of<Seen>(cx).emplace(launch.span, launch.kernel.function().syntax, hash).second;
  };
  llvm::hash_code constants = llvm::hash_value(llvm::StringRef(launch.unbound));
  llvm::hash_code identity = llvm::hash_combine(cx.root->span.begin, launch.tuner != nullptr);
  for (const Value value : launch.arguments) {
    constants =
        llvm::hash_combine(constants, hash_of_constant(cx, value), is_raw_gradient(cx, value));
    identity = llvm::hash_combine(identity, hash_of_identity(cx, value));
  }
  for (const Size extent : launch.grid.value_or(Shape()))
    identity = llvm::hash_combine(identity, hash_of(extent));
  const bool has_new_constants = is_first(constants);
  return (!cx.caller_paths && is_first(identity)) || has_new_constants;
}

/// A launch beside its kernel is run for its own file. Another file must add a value or a type.
bool is_worth_running(Context& cx, const Launch& launch) {
  const SourceFile* home = launch.span.file;
  if (!cx.caller_paths || is_at_home(cx, launch.span) ||
      launch.kernel.function().syntax->span.file != home)
    return true;
  if (launch.grid && launch.grid_span.file != home)
    return true;
  return std::ranges::any_of(launch.arguments, [&](Value value) {
    if (!value || value.origin.file == home)
      return false;
    if (!is_array(value))
      return value.as<Number>() &&
             (value.as<Number>()->real || value.as<Number>()->integer.constant());
    const ArrayType type = array_type(cx, value);
    return type.dtype.is_known() ||
           (type.shape && !type.shape->empty() && type.shape->back().constant());
  });
}

/// By buffer. A name that is no tensor's, or a list that is not known, may stand for any.
std::vector<bool> restored_buffers(Context& cx, const Kernel& tuner, const Arguments& arguments) {
  std::vector<bool> restored(arguments.size() + 1, tuner.options.is_open());
  for (const std::string_view option : {"reset_to_zero", "restore_value"}) {
    const auto names = names_in(cx, tuner.options.keyword(option));
    bool is_unknown = !names;
    for (const Keyword& name : names.value_or(std::vector<Keyword>())) {
      const auto is_named = [&](const Argument& one) {
        return one.passed.parameter == name.name && one.type.has_buffer();
      };
      is_unknown |= std::ranges::none_of(arguments, is_named);
      for (const Argument& argument : llvm::make_filter_range(arguments, is_named))
        restored[ir::index_of(argument.type.buffer)] = true;
    }
    if (is_unknown)
      restored.assign(restored.size(), true);
  }
  return restored;
}

/// Whether an open flag decides a test of sizes that the path does not, and is not just that test.
bool is_tied_to_size(Context& cx, const Argument& argument) {
  const auto* flag = argument.constant.as<Bool>();
  if (!flag || decide(cx, flag->holds) != Truth::Maybe)
    return false;
  const Condition opposite = cx.conditions.negate(flag->holds);
  const std::array paths{cx.conditions.both(cx.path, flag->holds),
                         cx.conditions.both(cx.path, opposite)};
  const auto is_decided = [&](Condition test) {
    return test != flag->holds && test != opposite && decide(cx, test) == Truth::Maybe &&
           std::ranges::any_of(paths, [&](Condition path) {
             return cx.conditions.implies(path, test) || !cx.conditions.overlap(path, test);
           });
  };
  const auto has_decided = [&](const auto& tests) {
    return llvm::any_of(llvm::make_second_range(tests.second), is_decided);
  };
  return std::ranges::any_of(cx.knowledge.equalities, has_decided) ||
         std::ranges::any_of(cx.knowledge.orders, has_decided);
}

/// Whether two open flags cannot both be set, as after `assert bias is None or scale is None`.
bool has_exclusive_flags(Context& cx, const Arguments& arguments) {
  std::vector<Condition> flags;
  for (const Argument& argument : arguments) {
    if (const auto* flag = argument.constant.as<Bool>();
        flag && decide(cx, flag->holds) == Truth::Maybe)
      flags.push_back(flag->holds);
  }
  return std::ranges::any_of(flags, [&](Condition one) {
    const Condition path = cx.conditions.both(cx.path, one);
    return std::ranges::any_of(
        flags, [&](Condition other) { return !cx.conditions.overlap(path, other); });
  });
}

bool is_written(const ir::Body& body, ir::BufferId buffer) {
  return std::ranges::any_of(body.operations, [&](const ir::Operation& operation) {
    return !operation.as<ir::Load>() && ir::access_of(operation) &&
           ir::access_of(operation)->buffer == buffer;
  });
}

/// An output that the wrapper allocates only if its caller passes none counts as allocated.
void describe_contents(Context& cx, Value value, Span launch, ir::TileLaunch::Argument& argument) {
  if (const auto* choice = value.as<Choice>()) {
    const auto unwritten = std::ranges::find_if(choice->alternatives, [&](const Alternative& one) {
      return contents_at(cx, one.value, launch) == Contents::Unwritten;
    });
    value = unwritten == choice->alternatives.end() ? value : unwritten->value;
  }
  argument.contents = contents_at(cx, value, launch);
  if (argument.contents == Contents::Unwritten) {
    argument.origin = value.origin;
    argument.reduction = reduction_after(cx, value, launch);
  }
}

ir::TileLaunch bind(Context& cx, const Launch& launch, const Arguments& arguments,
                    Instantiation instance) {
  ir::TileLaunch bound{.body = instance.lowered->body,
                       .sizes = std::move(instance.sizes),
                       .arguments = {{.is_restored = true}},
                       .grid = launch.grid_span,
                       .config = launch.config,
                       .tuner = launch.tuner ? launch.tuner->options.span : Span()};
  const std::vector<bool> restored =
      launch.tuner ? restored_buffers(cx, *launch.tuner, arguments) : std::vector<bool>();
  for (const Argument& argument : arguments) {
    const Value value = argument.passed.value;
    if (!argument.owns_buffer) {
      const auto* number = argument.constant.as<Number>();
      bound.integers.emplace_back(argument.passed.parameter,
                                  number ? number->integer : argument.value);
      continue;
    }
    ir::TileLaunch::Argument& passed = bound.arguments.emplace_back(ir::TileLaunch::Argument{
        .tensor = tensor_of(cx, value),
        .address = argument.value,
        .origin = value.origin,
        .identity = reinterpret_cast<std::uintptr_t>(value.data),
        .is_restored = launch.tuner && restored[ir::index_of(argument.type.buffer)],
        .is_gradient = is_raw_gradient(cx, value)});
    // A host that pads a tensor on some paths does so on those that need it.
    passed.tensor.is_padded = launch.span && is_padded(launch.arguments[argument.position]);
    if (!launch.may_write_arguments && is_written(*bound.body, argument.type.buffer))
      describe_contents(cx, value, launch.span, passed);
  }
  bound.free_integers = free_integers(launch);
  bound.stages = launch.stages;
  if (launch.span)
    bound.targets = cx.project.targets(launch.span.file->path());
  bound.is_pruned_by_remainder = launch.is_pruned_by_remainder;
  bound.has_tied_flag =
      has_exclusive_flags(cx, arguments) ||
      std::ranges::any_of(arguments, [&](const Argument& one) { return is_tied_to_size(cx, one); });
  return bound;
}

/// A size that the host code never named is known to the user by its parameter.
void name_size(Context& cx, const Argument& argument, std::string_view parameter) {
  const auto* number = argument.constant.as<Number>();
  const auto atom = (number ? number->integer : argument.value).atom();
  if (atom && cx.sizes.atom(*atom).kind == Atom::Kind::Symbol &&
      cx.sizes.atom(*atom).name.find_first_of("?[") != std::string::npos)
    cx.sizes.rename(*atom, std::string(parameter));
}

void describe_parameters(Context& cx, const Launch& launch, const Arguments& arguments,
                         ir::Kernel& kernel) {
  for (const ast::Parameter& parameter : launch.kernel.function().syntax->parameters)
    kernel.parameters.push_back({std::string(parameter.name)});
  for (const Argument& argument : arguments) {
    std::string& type = kernel.parameters[argument.position].type;
    type = type.empty()
               ? describe_value(cx, argument.constant ? nullptr : &argument.type, argument.constant)
               : "?";
  }
}

void run_once(Context& cx, const Launch& launch) {
  if (cx.muted || !is_worth_running(cx, launch) || !is_new(cx, launch))
    return;
  const ast::Function& syntax = *launch.kernel.function().syntax;
  ir::Kernel kernel{.framework = "triton",
                    .name = std::string(syntax.name),
                    .definition = syntax.name_span,
                    .is_doubtful = cx.failure_expected || !is_certain(cx),
                    .unbound = std::string(launch.unbound)};
  if (launch.span) {
    kernel.launch = {.span = launch.span, .grid = launch.grid, .grid_span = launch.grid_span};
    kernel.spent_on_launch = spent_budget();
    kernel.assumptions = assumptions_here(cx);
    const auto [tested, is_first] = state_of<TestedByFile>(cx).try_emplace(launch.span.file);
    if (is_first)
      tested->second = tested_constants(tree_at(cx, launch.span));
    kernel.tested_constants = tested->second;
  }
  for (std::uint32_t axis = 0; launch.grid && axis < launch.grid->size(); ++axis)
    cx.facts.project_facts.insert(
        ProjectFact::at(ProjectFact::Kind::LaunchedWithAxis, kernel.definition, axis));

  const BudgetWatch watch;
  const Arguments arguments = arguments_of(cx, launch);
  Instantiation instance = instantiate(cx, launch, arguments);
  kernel.is_doubtful |= instance.lowered->is_rejected;
  kernel.spent = instance.lowered->spent;
  if (launch.span && !kernel.is_doubtful && !instance.lowered->has_findings &&
      kernel.spent == Budget::None && !cx.root->exhausted)
    state_of<Unlaunched>(cx).checked.insert(&syntax);
  for (const Argument& argument : arguments) {
    if (argument.constant.as<Unknown>())
      kernel.spent = graver(kernel.spent, lost_in(argument.constant));
    name_size(cx, argument, syntax.parameters[argument.position].name);
  }
  // Editors and `kernlint kernels -v` show types with the launch's own sizes in them.
  if (cx.interest.lists_locals || cx.interest.watched)
    kernel.locals = lower(cx, launch, arguments, Faults::Count).locals;
  if (cx.interest.lists_parameters)
    describe_parameters(cx, launch, arguments, kernel);
  kernel.tiles = bind(cx, launch, arguments, std::move(instance));
  cx.root->kernels.push_back(std::move(kernel));
  note_progress(cx);
}

} // namespace

// A constexpr that is one of a few numbers gives a kernel for each.
void run(Context& cx, const Launch& launch) {
  constexpr std::size_t max_variants = 2;
  const auto& parameters = launch.kernel.function().syntax->parameters;
  const auto is_few = [&](std::size_t position) {
    const auto* choice = launch.arguments[position].as<Choice>();
    return choice && is_constexpr(cx, parameters[position].annotation) &&
           std::ranges::all_of(choice->alternatives,
                               [](const Alternative& one) { return one.value.as<Number>(); });
  };
  const auto positions = llvm::seq(launch.arguments.size());
  const auto first = llvm::find_if(positions, is_few);
  if (first == positions.end() ||
      static_cast<std::size_t>(llvm::count_if(positions, is_few)) > max_variants)
    return run_once(cx, launch);
  const llvm::SaveAndRestore call_chain(cx.call_chain);
  llvm::SaveAndRestore caller_paths(cx.caller_paths);
  const auto needs_exception = [&] {
    return !cx.conditions.overlap(cx.path, cx.root->without_exceptions);
  };
  const bool is_in_handler = needs_exception();
  for_each_alternative(cx, launch.arguments[*first], [&](Value one) {
    if (!is_in_handler && needs_exception() && rely_on(assumptions::retries_end_early, launch.span))
      return;
    cx.call_chain = llvm::hash_value(cx.call_chain + 1);
    cx.caller_paths = caller_paths.get() ? std::optional(cx.path) : std::nullopt;
    Launch variant = launch;
    for (Value& argument : variant.arguments)
      argument = narrow(cx, argument);
    variant.arguments[*first] = one;
    run(cx, variant);
  });
}

llvm::hash_code hash_of_constant(Context& cx, Value value) {
  if (const auto* flag = value.as<Bool>())
    return llvm::hash_combine(1, decide(cx, flag->holds));
  if (const auto* text = value.as<String>())
    return llvm::hash_value(text->text);
  if (const auto* number = value.as<Number>(); number && !is_array(value))
    return !number->real && !number->integer.constant()
               ? llvm::hash_code(0)
               : llvm::hash_combine(number->integer.offset(),
                                    std::bit_cast<std::uint64_t>(number->real.value_or(0)));
  if (!is_array(value))
    return value.as<None>() ? 2 : 0;
  const ArrayType type = array_type(cx, value);
  const Size count = type.shape ? element_count(*type.shape) : Size::unknown();
  if (!type.dtype.is_known() && !count.constant())
    return 0;
  return llvm::hash_combine(type.dtype.is_known() ? type.dtype.kind : DType::Kind::Unknown,
                            type.dtype.bits, count.constant().value_or(-1));
}

void check_for_any_caller(Context& cx, const Kernel& kernel) {
  // An editor checks each function by itself, and `kernlint kernels` lists this run too.
  if (cx.outermost || cx.interest.lists_parameters)
    run_root(cx, kernel.function().syntax->span, [&] { run(cx, {kernel}); });
  else
    state_of<Unlaunched>(cx).waiting.emplace_back(&kernel, cx.path);
}

void check_unlaunched(Context& cx) {
  const llvm::SaveAndRestore path(cx.path);
  Unlaunched& unlaunched = state_of<Unlaunched>(cx);
  for (const auto& [kernel, paths] : std::exchange(unlaunched.waiting, {})) {
    cx.path = paths;
    if (!unlaunched.checked.contains(kernel->function().syntax))
      run_root(cx, kernel->function().syntax->span, [&, own = kernel] { run(cx, {*own}); });
  }
}

} // namespace kernlint::triton
