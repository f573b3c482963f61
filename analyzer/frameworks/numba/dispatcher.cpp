// The function that one of Numba's decorators makes, and calls of it.
#include "analyzer/assumptions/numba.h"
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/frameworks/numba/summaries.h"
#include "analyzer/frameworks/numba/typing/shapes.h"
#include "analyzer/python/evaluator/arrays/allocations.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::numba {
namespace {

using Kind = Options::Kind;

constexpr std::size_t max_signatures = 16;
/// Every jitted function is analysed in its own right. A call adds only what its caller knows, and
/// little of that is left after this many calls.
constexpr std::size_t max_depth = 3;

struct Analysed : llvm::DenseSet<const ast::Function*> {};

std::vector<Type> types_of(Context& cx, const Values& values) {
  std::vector<Type> types;
  for (const Value value : values)
    types.push_back(type_of(cx, value));
  return types;
}

std::size_t jitted_depth(const Context& cx) {
  return std::ranges::count_if(cx.stack,
                               [&](const ast::Function* one) { return cx.claimed.contains(one); });
}

/// Whether the current call lies in a branch of a function that the root calls, and that the root
/// may never take. Such a call proves nothing, and its function is a root of its own anyway.
bool is_for_other_callers(Context& cx) { return cx.caller_paths && !is_certain(cx); }

class Dispatcher final : public Object {
public:
  Dispatcher(Value function, Options given)
      : jitted{*function.as<Function>(), std::move(given)}, function_(function) {}

  Value attribute(Context& /*cx*/, Value /*self*/, std::string_view name, Span /*span*/) override {
    if (name == "recompile")
      jitted.snapshots.clear();
    return name == "py_func" ? function_ : Value();
  }

  /// `kernel[grid, block]`.
  Value subscript(Context& cx, Value /*self*/, Value index, Span span) override {
    if (options_.kind == Kind::Cuda && is_inferring(cx))
      note_fault(cx, span, BadLaunch{BadLaunch::Kind::Nested, span, jitted.syntax().name_span});
    else if (options_.kind == Kind::Cuda)
      check_configuration(cx, index, span);
    const auto launch = [this, configuration = read_configuration(cx, index)](Context& inner,
                                                                              const Call& call) {
      return invoke(inner, call, configuration);
    };
    return modelled_function(cx, launch, span);
  }

  Span kernel() const override {
    return options_.kind == Kind::Cuda ? jitted.syntax().name_span : Span();
  }

  bool is_method() const override { return true; }

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    return invoke(cx, call, std::nullopt);
  }

  /// Analyses it for each signature, or else for any arguments.
  void analyze(Context& cx) {
    const auto& parameters = jitted.syntax().parameters;
    std::vector<std::vector<Type>> signatures;
    for (const Signature& signature : options_.signatures) {
      if (signature.parameters && signature.parameters->size() == parameters.size())
        signatures.push_back(*signature.parameters);
    }
    const bool has_more = signatures.size() > max_signatures;
    signatures.resize(std::clamp<std::size_t>(signatures.size(), 1, max_signatures));
    for (const std::vector<Type>& types : signatures) {
      run_root(cx, jitted.syntax().span, [&] {
        if (has_more)
          note_spent(Budget::Variants);
        Values arguments;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
          const Type type = !types.empty() ? types[i] : i == 0 ? options_.self : Type();
          arguments.push_back(type.kind == Type::Kind::Unknown
                                  ? free_parameter(cx, parameters[i])
                                  : value_of(cx, type, parameters[i].name, parameters[i].span));
        }
        const Typing& typing = infer_types(cx, jitted, types_of(cx, arguments));
        review(cx, typing);
        run_as_kernel(cx, arguments, typing, {}, {});
      });
    }
  }

  Jitted jitted;
  /// It is a closure that was made on only some paths, which may rule out the values that it holds.
  bool may_be_unused = false;
  /// Its signatures were picked by a branch, in a function that was handed the function to compile.
  bool has_picked_signatures = false;

private:
  void review(Context& cx, const Typing& typing) const {
    check_method(cx, jitted);
    check_syntax(cx, typing);
    check_early_names(cx, typing);
    check_fastmath(cx, jitted);
    check_divisions(cx, jitted.syntax());
    const auto miscounts = [&](const Signature& one) {
      return one.parameters && one.parameters->size() != jitted.syntax().parameters.size();
    };
    if (has_picked_signatures) {
      if (!typing.notes.empty() || std::ranges::any_of(options_.signatures, miscounts))
        rely_on(assumptions::signature_fits_its_function, options_.span);
    } else if (!may_be_unused) {
      check_definition(cx, jitted);
      record_typing(cx, typing, {});
    }
    record_parallel_loops(cx, typing);
    if (options_.kind != Kind::Cuda && !options_.declares_locals())
      record_late_types(cx, jitted.function, typing);
  }

  Value invoke(Context& cx, const Call& call, const std::optional<Configuration>& configuration) {
    const bool from_host = !cx.dialect;
    if (options_.kind == Kind::Helper && from_host)
      return call_value(cx, function_, call);
    if (options_.kind == Kind::Cuda && from_host)
      check_launch(cx, jitted, call, configuration.has_value());
    else if (from_host && (options_.kind == Kind::Ufunc || options_.kind == Kind::Gufunc))
      check_ufunc_call(cx, jitted, call);
    if (from_host && options_.kind == Kind::Ufunc && options_.signatures.empty())
      type_for_elements(cx, call);
    if (options_.kind > Kind::Cuda || !can_follow(cx, jitted.function) ||
        exceeds(jitted_depth(cx) > max_depth, Budget::CallDepth))
      return {};
    Binding binding = bind(cx, jitted.function, call);
    if (binding.failure) {
      if (options_.kind != Kind::Cuda || !from_host)
        note_bad_call(cx, jitted, call, *binding.failure);
      return {};
    }
    if (from_host && cx.failure_expected)
      defer(cx, [this, &cx] { analyze(cx); });
    if (options_.kind == Kind::Function)
      check_arguments(cx, call, binding.values);
    convert(cx, binding.values);
    // Numba compiles nothing for a Python dict, so its items say nothing of the function's types.
    for (Value& argument : binding.values) {
      if (from_host && holds_dict(cx, argument))
        escape(cx, std::exchange(argument, unknown(cx, argument.origin)));
    }
    std::vector<Type> types = types_of(cx, binding.values);
    for (auto [type, argument] : llvm::zip(types, binding.values))
      type.may_be_array |= from_host && options_.signatures.empty() && may_have_rank_zero(argument);
    // Jitted code may change a list, so only its type is known afterwards.
    escape(cx, tuple(cx, binding.values));
    const auto is_informative = [](const Type& type) {
      return type.rank || type.dtype.is_known() || type.kind == Type::Kind::String ||
             type.kind == Type::Kind::Instance ||
             std::ranges::any_of(type.items, [](const Type& item) { return item != Type(); });
    };
    if (from_host && !configuration && std::ranges::none_of(types, is_informative) &&
        !types.empty()) {
      if (spent_budget() != Budget::None && !cx.muted && call.span)
        cx.facts.gaps.push_back({Skipped::Kind::Part, call.span,
                                 std::string(describe(spent_budget())), jitted.syntax().name_span});
      return {};
    }
    note_progress(cx);
    const Typing& typing = infer_types(cx, jitted, types);
    note_callee(cx, typing, call.span);
    if (is_inferring(cx) || cx.muted)
      return value_of(cx, result_type(typing), "", call.span);
    if (from_host && options_.signatures.empty() && (configuration || options_.kind != Kind::Cuda))
      record_typing(cx, typing, call.span);
    if (from_host)
      check_snapshot(cx, jitted, typing, call.span);
    Value result;
    keeping_path(cx, [&] {
      result = from_host ? call_from_host(cx, binding.values, typing, call.span, configuration)
                         : call_from_kernel(cx, binding.values, typing, call.span);
    });
    return result;
  }

  /// A ufunc with no signature is compiled for the elements of its first arguments.
  void type_for_elements(Context& cx, const Call& call) {
    std::vector<Type> types;
    for (const Value argument : call.positional)
      types.push_back({Type::Kind::Scalar, type_of(cx, argument).dtype});
    if (types.size() == jitted.syntax().parameters.size() && !call.is_open() && !cx.muted &&
        std::ranges::all_of(types, &Type::is_number) && can_follow(cx, jitted.function))
      record_typing(cx, infer_types(cx, jitted, types), call.span);
  }

  /// Whether the kernel IR is shown, or is needed to run the function.
  bool is_listed(Context& cx) const {
    return cx.interest.lists_locals || cx.interest.lists_proofs || cx.interest.lists_entries ||
           cx.interest.watches(jitted.syntax().span);
  }

  /// Whether the second pass can find a fault, or tell the caller a size.
  bool needs_second_pass(const Typing& typing, const Values& arguments) const {
    const auto has_sizes = [](Value one) {
      return one.as<Tuple>() || (one.as<Array>() && !one.as<Array>()->open) ||
             (one.as<Number>() && !one.as<Number>()->integer.is_unknown());
    };
    const Type result = result_type(typing);
    const bool may_give_size = result.kind != Type::Kind::None && !result.is_fractional &&
                               !(result.kind == Type::Kind::Scalar && result.dtype.is_known() &&
                                 !result.dtype.is_integer());
    return typing.needs_shapes ||
           (may_give_size && (arguments.empty() || std::ranges::any_of(arguments, has_sizes)));
  }

  /// Runs `second_pass`, unless an earlier call has left a summary.
  static Value once(Context& cx, const Typing& typing, const Values& arguments, Span span,
                    llvm::function_ref<Value()> second_pass) {
    const Fingerprint fingerprint = fingerprint_of(cx, &typing, arguments);
    if (const Value known =
            cx.failure_expected ? Value() : apply_summary(cx, fingerprint, arguments, span))
      return known;
    // A fault that only some paths lead to may not be reported.
    const bool is_conclusive = !cx.failure_expected && is_certain(cx);
    const Value result = second_pass();
    if (is_conclusive && !cx.root->exhausted)
      add_summary(cx, fingerprint, arguments, result);
    return result;
  }

  Value call_from_host(Context& cx, const Values& arguments, const Typing& typing, Span span,
                       const std::optional<Configuration>& configuration) const {
    const auto second_pass = [&] {
      return run_as_kernel(cx, arguments, typing, span, configuration.value_or(Configuration()));
    };
    if (options_.kind == Kind::Cuda)
      return second_pass();
    if (is_for_other_callers(cx))
      return value_of(cx, result_type(typing), "", span);
    return is_listed(cx) ? second_pass() : once(cx, typing, arguments, span, second_pass);
  }

  Value call_from_kernel(Context& cx, const Values& arguments, const Typing& typing,
                         Span span) const {
    auto* caller = dynamic_cast<Shaping*>(cx.dialect);
    bool has_run = false;
    const auto second_pass = [&] {
      has_run = true;
      return run_as_callee(cx, *caller, arguments, typing, span);
    };
    if (caller && caller->needs_ir)
      return second_pass();
    const Value result = caller && needs_second_pass(typing, arguments) && !is_for_other_callers(cx)
                             ? once(cx, typing, arguments, span, second_pass)
                             : value_of(cx, result_type(typing), "", span);
    // A parallel loop in a later callee may read what this one has written.
    if (caller && !has_run) {
      trace_opaque(cx, jitted.syntax().name, arguments, {}, span);
      trace_result(cx, arguments, result, span);
    }
    return result;
  }

  void check_arguments(Context& cx, const Call& call, const Values& arguments) const {
    if (!options_.signatures.empty())
      return check_call(cx, jitted, call, arguments);
    if (cx.dialect)
      return;
    check_foreign_arguments(cx, call.positional, call.span);
    check_argument_types(cx, call);
    for (std::size_t i = 0; i < call.positional.size() && !options_.declares_locals(); ++i) {
      const Value argument = narrow(cx, call.positional[i]);
      const bool is_empty = is_container(argument, ast::Collection::List) &&
                            as_constant(cx, length_of(cx, argument, {})) == 0;
      using Fate = EmptyContainer::Fate;
      if (argument.as<Container>())
        record(cx, {call.span, concat(i)},
               EmptyContainer{
                   {.span = argument.origin}, is_empty ? Fate::Argument : Fate::Typed, call.span});
    }
  }

  /// A signature converts scalars, and gives its type to an argument whose own is not known.
  void convert(Context& cx, Values& arguments) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      Value& argument = arguments[i] = narrow(cx, arguments[i]);
      if (options_.signatures.empty() || (argument.as<Array>() && !argument.as<Array>()->open))
        continue;
      const auto& only = options_.signatures.front().parameters;
      const Type type =
          options_.signatures.size() == 1 && only && i < only->size() ? (*only)[i] : Type();
      const Value converted = value_of(cx, type, "", argument.origin);
      if (type.kind == Type::Kind::Scalar && type.dtype.is_integer() && is_integer(cx, argument))
        converted.as<Number>()->integer = size_if_integer(cx, argument);
      argument = converted;
    }
  }

  Type result_type(const Typing& typing) const {
    Type type = options_.signatures.empty() ? typing.result : options_.signatures.front().result;
    for (const Signature& signature : options_.signatures)
      type = either(type, signature.result);
    return type;
  }

  /// The result in the caller's terms: a scalar has the type that all returns unify to.
  Value run(Context& cx, Shaping& dialect, const Values& arguments, const Typing& typing,
            Span span) const {
    if (scope_of(jitted.syntax()).is_generator && span)
      return unknown(cx, span);
    const llvm::SaveAndRestore<Dialect*> speaking(cx.dialect, &dialect);
    const Structure& structure = structure_of(cx, jitted.syntax());
    for (const auto& [parameter, argument] : llvm::zip(jitted.syntax().parameters, arguments)) {
      if (auto* open = argument.as<Unknown>(); open && !open->is_array && !open->is_external)
        open->is_array = structure.array_parameters.contains(parameter.name) &&
                         structure.is_assigned_once(parameter.name);
    }
    dialect.typings.push_back(&typing);
    const Value result = narrow(cx, result_of(cx, run_body(cx, jitted.function, arguments, span)));
    dialect.typings.pop_back();
    const Type type = result_type(typing);
    const bool is_converted = (type.kind == Type::Kind::Scalar && type_of(cx, result) != type) ||
                              (!options_.signatures.empty() && !result.as<Array>());
    return is_converted || result.as<Choice>() ? value_of(cx, type, "", span) : result;
  }

  Value run_as_kernel(Context& cx, const Values& arguments, const Typing& typing, Span span,
                      const Configuration& configuration) const {
    const ast::Function& syntax = jitted.syntax();
    ir::Kernel kernel{
        .framework = "numba", .name = std::string(syntax.name), .definition = syntax.name_span};
    if (span)
      kernel.launch = {span};
    else
      kernel.spent = spent_budget();
    const bool needs_ir = options_.is_parallel || options_.kind == Kind::Cuda || is_listed(cx);
    Shaping dialect(options_.is_parallel, needs_ir);
    Value result;
    record_kernel(cx, std::move(kernel), dialect, [&](ir::Kernel& traced) {
      cx.tracer->body.wraps_negative = true;
      if (options_.kind == Kind::Cuda)
        define_ids(cx, configuration, traced);
      bool has_unwritten = false;
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view name = syntax.parameters[i].name;
        const Contents contents = span ? contents_at(cx, arguments[i], span)
                                  : is_allocated_output(jitted, i) ? Contents::Unwritten
                                                                   : Contents::Unknown;
        has_unwritten |= contents == Contents::Unwritten;
        traced.parameters.push_back({std::string(name), describe_type(cx, arguments[i])});
        trace_parameter(cx, arguments[i], name);
        trace_contents(cx, arguments[i], name, contents);
        dialect.hide(cx, arguments[i]);
      }
      const Condition start = cx.path;
      result = needs_ir || has_unwritten ||
                       (span ? needs_second_pass(typing, arguments)
                             : typing.needs_shapes || structure_of(cx, syntax).has_subscript)
                   ? run(cx, dialect, arguments, typing, span)
                   : value_of(cx, result_type(typing), "", span);
      if (cx.interest.lists_entries)
        describe_entry(cx, jitted, typing, arguments, start, traced);
    });
    // Numba's layout `A` allows any strides, so at run time the array may still be contiguous.
    const bool is_argument = std::ranges::count(arguments, result.data, &Value::data) > 0;
    if (auto* array = result.as<Array>(); array && !is_argument && array->layout != Layout::C)
      array->layout = Layout::Unknown;
    // A dict that jitted code has made reaches the host as a `numba.typed.Dict`.
    return holds_dict(cx, result) ? value_of(cx, result_type(typing), "", span) : result;
  }

  Value run_as_callee(Context& cx, Shaping& caller, const Values& arguments, const Typing& typing,
                      Span span) const {
    Shaping own(options_.is_parallel && !options_.may_inline,
                caller.needs_ir || options_.is_parallel);
    for (const Value argument : arguments)
      own.hide(cx, argument);
    Value result;
    const std::size_t first_own = cx.data.size();
    trace_call(cx, jitted.syntax().name, span, [&] {
      result = run(cx, options_.is_inlined ? caller : own, arguments, typing, span);
    });
    trace_result(cx, arguments,
                 result && result.data->number >= first_own ? result.at(span) : result, span);
    const bool is_argument = std::ranges::count(arguments, result.data, &Value::data) > 0;
    if (!options_.may_inline && !is_argument)
      caller.hide(cx, result);
    return result;
  }

  const Options& options_ = jitted.options;
  Value function_;
};

} // namespace

Value make_dispatcher(Context& cx, Value function, const Options& options) {
  const Value value = make_object<Dispatcher>(cx, function.origin, function, options);
  auto* dispatcher = value.object<Dispatcher>();
  const ast::Function* maker = cx.frame->function;
  dispatcher->has_picked_signatures =
      maker && !options.signatures.empty() &&
      !maker->span.contains(dispatcher->jitted.syntax().span) &&
      !cx.conditions.implies(cx.conditions.both(cx.frame->home, cx.live), cx.path);
  dispatcher->may_be_unused =
      function.as<Function>()->closure->kind == Frame::Kind::Function && !is_certain(cx);
  if (!options.signatures.empty())
    take_snapshot(cx, dispatcher->jitted);
  // Each caller of a factory makes its closure anew. One that may be unused shows nothing new.
  const bool is_new =
      cx.muted || state_of<Analysed>(cx).insert(&dispatcher->jitted.syntax()).second;
  if (is_new || !cx.caller_paths || !dispatcher->may_be_unused)
    defer(cx, [&cx, dispatcher] { dispatcher->analyze(cx); });
  return value;
}

const Jitted* jitted_of(Value value) {
  const auto* dispatcher = value.object<Dispatcher>();
  return dispatcher ? &dispatcher->jitted : nullptr;
}

} // namespace kernlint::numba
