// From a launch's arguments to the kernel's parameters, and one run of its body.
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/arrays/arrays.h"
#include "analyzer/python/evaluator/roots/recorder.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::triton {
namespace {

constexpr std::string_view unknown_release =
    "only some releases of Triton refuse this, so give yours in the requirements, or as "
    "`versions: {triton: ...}` in `.kernlint.yaml`";

/// What is known of the arguments of each launch that has run.
struct Seen {
  std::set<std::tuple<Span, const ast::Function*, std::string>> launches;
};

bool is_specialized(Context& cx, const Kernel& kernel, const ast::Parameter& parameter) {
  const Call& options = kernel.jit().options;
  const auto exempt = names_in(cx, options.keyword("do_not_specialize"));
  return !parameter.annotation && exempt && !options.is_open() &&
         std::ranges::count(*exempt, parameter.name, &Keyword::name) == 0;
}

Value run_time_argument(Compiler& k, const ast::Parameter& parameter, Value given, bool is_only) {
  Context& cx = k.cx;
  Tile tile{.shape = Shape(),
            .is_run_time = true,
            .source = parameter.span,
            .is_parameter = true,
            .host = given};
  const auto* number = given.as<Number>();
  if (given.as<Bool>() || (number && number->backend == Backend::Python) || is_integer(cx, given)) {
    const Tile plain = as_tile(k, given.as<Unknown>() ? integer(cx, as_size(cx, given)) : given);
    tile.index = plain.index;
    tile.is_run_time =
        plain.index != 1 || !is_only || !is_specialized(cx, k.launch.kernel, parameter);
    // An annotation may give any width.
    tile.dtype = parameter.annotation || !tile.is_run_time ? DType() : plain.dtype.strong();
    return hold(k, std::move(tile), parameter.span);
  }
  if (!given.as<Unknown>() && !given.as<Array>() && !number)
    return given.as<Tuple>() ? hold(k, anything(), parameter.span) : as_static(k, given);
  tile.is_pointer = is_array(given);
  tile.dtype = dtype_of(cx, given);
  tile.index = tile.is_pointer ? 0 : refine(cx, size_if_integer(cx, given));
  const auto twin = std::ranges::find(k.parameters, given.data,
                                      [](const Parameter& one) { return one.host.data; });
  tile.base = static_cast<int>(twin - k.parameters.begin());
  k.parameters.push_back({parameter.name, given, tile.dtype, tile.index});
  return hold(k, std::move(tile), parameter.span);
}

Value argument_for(Compiler& k, const ast::Parameter& parameter, Value given) {
  Context& cx = k.cx;
  const Value any = unknown(cx, parameter.span, std::string(parameter.name));
  if (is_constexpr(cx, parameter.annotation))
    return as_static(k, given && !is_array(given) ? given : any);
  if (!given) {
    // A caller may pass a block or a constexpr.
    Tile tile = *tile_in(run_time_argument(k, parameter, any, true));
    if (!k.launch.span) {
      tile.shape.reset();
      tile.is_run_time = false;
    }
    return hold(k, std::move(tile), parameter.span);
  }
  const bool is_only = !given.as<Choice>();
  return split(cx, given, [&](Value one) { return run_time_argument(k, parameter, one, is_only); });
}

std::string describe_argument(Compiler& k, Value value) {
  const Tile* tile = tile_in(value);
  if (value.as<Number>() && is_integer(k.cx, value))
    return to_string(size_if_integer(k.cx, value));
  if (!tile)
    return value.as<Choice>() ? "?" : describe_type(k.cx, value);
  return tile->dtype.is_known() || tile->is_pointer ? to_string(tile->type({})) : "?";
}

/// Symbols differ from caller to caller, and say nothing that the launch's own function does not.
std::string signature_of(Context& cx, const Launch& launch) {
  return std::string(launch.unbound) + join(launch.arguments, ",", [&](Value value) -> std::string {
           if (const auto* flag = value.as<Bool>())
             return concat(static_cast<int>(decide(cx, flag->holds)));
           if (!is_array(value))
             return value ? constant_text(value).value_or("") : "";
           const ArrayType type = array_type(cx, value);
           const Size count = type.shape ? element_count(*type.shape) : Size::unknown();
           return concat(type.dtype.is_known() ? to_string(type.dtype) : "",
                         count.constant() ? to_string(count) : "");
         });
}

/// Within one root, a launch is seen again on each path that its decorators or their flags make.
std::string identity_of(Context& cx, const Launch& launch) {
  const auto name = [](const void* thing) {
    return concat(reinterpret_cast<std::uintptr_t>(thing));
  };
  const auto name_size = [&](Size size) {
    return concat(name(size.polynomial()), '+', size.offset());
  };
  const std::string arguments = join(launch.arguments, ",", [&](Value value) {
    return value.as<Bool>() ? concat(static_cast<std::uint32_t>(value.as<Bool>()->holds))
           : value.as<Number>() && is_integer(cx, value) ? name_size(size_if_integer(cx, value))
           : value.as<Choice>()                          ? "?"
                                                         : name(value.data);
  });
  return concat(cx.root->span.begin, launch.tuner ? '*' : ' ', arguments,
                join(launch.grid.value_or(Shape()), "x", name_size));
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
      return value.as<Number>() && constant_text(value);
    const ArrayType type = array_type(cx, value);
    return type.dtype.is_known() ||
           (type.shape && !type.shape->empty() && type.shape->back().constant());
  });
}

Values arguments_for(Compiler& k) {
  Values arguments;
  for (const auto& [position, parameter] :
       llvm::enumerate(k.launch.kernel.function().syntax->parameters))
    arguments.push_back(
        argument_for(k, parameter, k.launch.span ? k.launch.arguments[position] : Value()));
  return arguments;
}

/// Runs the kernel again, for what only some releases refuse.
void run_strictly(const Compiler& first, ir::Kernel kernel) {
  Context& cx = first.cx;
  Compiler k(cx, first.launch);
  k.is_strict = true;
  k.rejected = first.rejected;
  const llvm::SaveAndRestore<std::uint64_t> call_chain(cx.call_chain,
                                                       llvm::hash_value(cx.call_chain + 1));
  const std::size_t kernels = cx.root->kernels.size();
  record_kernel(cx, std::move(kernel), k, [&](ir::Kernel& /*traced*/) {
    keeping_path(
        cx, [&] { run_body(cx, k.launch.kernel.function(), arguments_for(k), k.launch.span); });
  });
  cx.root->kernels.resize(kernels);
}

void run_once(Context& cx, const Launch& launch) {
  const Function& function = launch.kernel.function();
  const ast::Function& syntax = *function.syntax;
  if (!is_worth_running(cx, launch))
    return;
  const auto is_new = [&](const std::string& key) {
    return state_of<Seen>(cx).launches.emplace(launch.span, &syntax, key).second;
  };
  const bool adds_values = is_new(signature_of(cx, launch));
  if (cx.caller_paths ? !adds_values : !is_new(identity_of(cx, launch)) && !adds_values)
    return;
  ir::Kernel kernel{"triton", std::string(syntax.name), syntax.name_span};
  if (launch.span)
    kernel.launch = {launch.span, launch.grid};
  Compiler k(cx, launch);
  // A kernel's steps are no reason to give up on the code around it.
  const llvm::SaveAndRestore steps(cx.steps, std::min(cx.steps, soft_step_limit / 2));
  record_kernel(cx, kernel, k, [&](ir::Kernel& traced) {
    const Values arguments = arguments_for(k);
    for (const auto& [parameter, argument] : llvm::zip(syntax.parameters, arguments))
      traced.parameters.push_back({std::string(parameter.name), describe_argument(k, argument)});
    keeping_path(cx, [&] {
      run_body(cx, function, arguments, launch.span);
      review(k);
      lower(k);
    });
    traced.is_doubtful |= !k.rejected.empty() || !launch.grid;
    traced.unbound = launch.unbound;
  });
  if (k.depends_on_release)
    run_strictly(k, std::move(kernel));
  note_progress(cx);
}

} // namespace

Compiler::Compiler(Context& context, const Launch& of)
    : cx(context), launch(of), entry(cx.path), scope(cx.path) {
  std::ranges::generate(lanes, [&] { return new_local(*this, false); });
  for (std::size_t axis = 0; axis < grid_rank; ++axis) {
    ids[axis] = new_local(*this, false);
    cx.sizes.rename(*ids[axis].atom(), concat("program_id(", axis, ')'));
    counts[axis] = !launch.grid                 ? Size::unknown()
                   : axis < launch.grid->size() ? (*launch.grid)[axis]
                                                : 1;
    queried_counts[axis] = launch.grid
                               ? counts[axis]
                               : cx.sizes.symbol(concat("num_programs(", axis, ')'), {.low = 1});
  }
}

std::string Compiler::describe_local(Context& /*cx*/, Span /*target*/, Value value) {
  return describe_argument(*this, value);
}

// An arm under a flag that a launch leaves open is there to be run. With no launch, or under a test
// that we cannot follow, it may be dead.
void Compiler::record_fact(Span place, std::any fact, std::string detail) {
  const bool may_be_dead = !launch.span || doubts > 0;
  if (doubts == 0 || !cx.conditions.implies(cx.conditions.both(entry, cx.live), cx.path))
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
  const Dependency triton = dependency_of(cx, "triton", place);
  if (!triton.is_present) {
    depends_on_release = true;
    return !is_strict;
  }
  // Of the releases that a project allows, pip installs the latest.
  return (triton.is_at_least(releases.version) != Truth::No) == releases.is_since;
}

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
  for_each_alternative(cx, launch.arguments[*first], [&](Value one) {
    cx.call_chain = llvm::hash_value(cx.call_chain + 1);
    cx.caller_paths = caller_paths.get() ? std::optional(cx.path) : std::nullopt;
    Launch variant = launch;
    for (Value& argument : variant.arguments)
      argument = narrow(cx, argument);
    variant.arguments[*first] = one;
    run(cx, variant);
  });
}

} // namespace kernlint::triton
