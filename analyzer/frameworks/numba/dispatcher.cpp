// Numba's decorators, and calls of the functions that they make.
#include "analyzer/frameworks/numba/shapes.h"
#include "analyzer/python/evaluator/recorder.h"
#include "analyzer/python/evaluator/roots.h"
#include "analyzer/python/evaluator/tracer.h"
#include "analyzer/source/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::numba {
namespace {

using Kind = Options::Kind;

constexpr std::size_t max_signatures = 4;
/// Every jitted function is analysed in its own right. A call adds only what its caller knows, and
/// little of that is left after this many calls.
constexpr std::size_t max_depth = 3;

std::vector<Type> types_of(Context& cx, const Values& values) {
  std::vector<Type> types;
  for (const Value value : values)
    types.push_back(type_of(cx, value));
  return types;
}

class Dispatcher final : public Object {
public:
  Dispatcher(Value function, Options given) : options(std::move(given)), function_(function) {}

  Value attribute(Context& /*cx*/, Value /*self*/, std::string_view name, Span /*span*/) override {
    return name == "py_func" ? function_ : Value();
  }
  /// `kernel[grid, block]`.
  Value subscript(Context& cx, Value /*self*/, Value index, Span span) override {
    const auto launch = [this, configuration = read_configuration(cx, index)](Context& inner,
                                                                              const Call& call) {
      return invoke(inner, call, configuration);
    };
    return modelled_function(cx, launch, span);
  }
  bool is_method() const override { return true; }

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    return invoke(cx, call, std::nullopt);
  }

  Value invoke(Context& cx, const Call& call, const std::optional<Configuration>& configuration) {
    const bool from_host = !cx.dialect;
    if (options.kind == Kind::Helper && from_host)
      return call_value(cx, function_, call);
    if (options.kind == Kind::Wrapped || !can_follow(cx, function()) || cx.stack.size() > max_depth)
      return {};
    Binding binding = bind(cx, function(), call);
    if (binding.failure)
      return {};
    if (from_host && cx.failure_expected)
      defer(cx, [this, &cx] { analyze(cx); });
    if (from_host && options.kind == Kind::Function && options.signatures.empty() &&
        !options.declares_locals)
      record_empty_lists(cx, call);
    convert(cx, binding.values);
    // Of a list, jitted code is trusted with no more than its type.
    escape(cx, tuple(cx, binding.values));
    const std::vector<Type> types = types_of(cx, binding.values);
    const auto is_informative = [](const Type& type) { return type.rank || type.dtype.is_known(); };
    if (from_host && !configuration && std::ranges::none_of(types, is_informative) &&
        !types.empty())
      return {};
    const Typing& typing = infer_types(cx, function(), types);
    if (is_inferring(cx) || cx.muted)
      return value_of(cx, typing.result, "", call.span);
    Value result;
    keeping_path(cx, [&] {
      result = from_host ? run_as_kernel(cx, binding.values, typing, call.span,
                                         configuration.value_or(Configuration()))
                         : run_as_callee(cx, binding.values, typing, call.span);
    });
    return result;
  }

  /// Analyses it for each signature, or else for any arguments.
  void analyze(Context& cx) const {
    const auto& parameters = syntax().parameters;
    std::vector<std::vector<Type>> signatures = options.signatures;
    std::erase_if(signatures, [&](const auto& types) { return types.size() != parameters.size(); });
    signatures.resize(std::clamp<std::size_t>(signatures.size(), 1, max_signatures));
    for (const std::vector<Type>& types : signatures) {
      run_root(cx, syntax().span, [&] {
        Values arguments;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
          arguments.push_back(types.empty() || types[i].kind == Type::Kind::Unknown
                                  ? free_parameter(cx, parameters[i])
                                  : value_of(cx, types[i], parameters[i].name, parameters[i].span));
        }
        const Typing& typing = infer_types(cx, function(), types_of(cx, arguments));
        if (options.kind != Kind::Cuda && !options.declares_locals)
          record_late_types(cx, function(), typing);
        run_as_kernel(cx, arguments, typing, {}, {});
      });
    }
  }

  const Options options;

private:
  const Function& function() const { return *function_.as<Function>(); }
  const ast::Function& syntax() const { return *function().syntax; }

  static void record_empty_lists(Context& cx, const Call& call) {
    for (std::size_t i = 0; i < call.positional.size(); ++i) {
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

  /// A signature converts scalars, and tells what the caller does not.
  void convert(Context& cx, Values& arguments) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      Value& argument = arguments[i] = narrow(cx, arguments[i]);
      if (options.signatures.empty() || (argument.as<Array>() && !argument.as<Array>()->open))
        continue;
      const std::vector<Type>& only = options.signatures.front();
      const Type type = options.signatures.size() == 1 && i < only.size() ? only[i] : Type();
      const Value converted = value_of(cx, type, "", argument.origin);
      if (type.kind == Type::Kind::Scalar && type.dtype.is_integer() && is_integer(cx, argument))
        converted.as<Number>()->integer = size_if_integer(cx, argument);
      argument = converted;
    }
  }

  /// The result in the caller's terms: a scalar has the type that all returns unify to.
  Value run(Context& cx, Shaping& dialect, const Values& arguments, const Typing& typing,
            Span span) const {
    if (scope_for(cx, syntax()).is_generator && span)
      return unknown(cx, span);
    const llvm::SaveAndRestore<Dialect*> speaking(cx.dialect, &dialect);
    dialect.typings.push_back(&typing);
    const Value result = narrow(cx, result_of(cx, run_body(cx, function(), arguments, span)));
    dialect.typings.pop_back();
    const bool is_widened =
        typing.result.kind == Type::Kind::Scalar && type_of(cx, result) != typing.result;
    // A signature may convert the result.
    if (!options.signatures.empty() && !result.as<Array>())
      return unknown(cx, span);
    return is_widened || result.as<Choice>() ? value_of(cx, typing.result, "", span) : result;
  }

  Value run_as_kernel(Context& cx, const Values& arguments, const Typing& typing, Span span,
                      const Configuration& configuration) const {
    ir::Kernel kernel{
        .framework = "numba", .name = std::string(syntax().name), .definition = syntax().name_span};
    if (span)
      kernel.launch = {span};
    Shaping dialect(options.is_parallel);
    Value result;
    record_kernel(cx, std::move(kernel), dialect, [&](ir::Kernel& traced) {
      cx.tracer->body.wraps_negative = true;
      if (options.kind == Kind::Cuda)
        define_ids(cx, configuration, traced);
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view name = syntax().parameters[i].name;
        traced.parameters.push_back({std::string(name), describe_type(cx, arguments[i])});
        trace_parameter(cx, arguments[i], name);
        dialect.hide(cx, arguments[i]);
      }
      result = run(cx, dialect, arguments, typing, span);
    });
    return result;
  }

  Value run_as_callee(Context& cx, const Values& arguments, const Typing& typing, Span span) const {
    auto* caller = dynamic_cast<Shaping*>(cx.dialect);
    if (!caller)
      return value_of(cx, typing.result, "", span);
    Shaping own(options.is_parallel && !options.may_inline);
    for (const Value argument : arguments)
      own.hide(cx, argument);
    Value result;
    trace_call(cx, syntax().name, span, [&] {
      result = run(cx, options.is_inlined ? *caller : own, arguments, typing, span);
    });
    const bool is_argument = std::ranges::count(arguments, result.data, &Value::data) > 0;
    if (!options.may_inline && !is_argument)
      caller->hide(cx, result);
    return result;
  }

  Value function_;
};

Options read_options(Context& cx, Kind kind, const Call& call) {
  const Value inlining = call.keyword("inline");
  const auto* mode = inlining.as<String>();
  Options options{.kind = kind};
  // The shape analysis does not run for a ufunc's `target="parallel"`.
  const Value parallel = call.keyword("parallel");
  options.is_parallel = kind == Kind::Function && !is_container(parallel, ast::Collection::Dict) &&
                        as_flag(cx, parallel, false) == true;
  options.is_inlined = mode && mode->text == "always";
  options.may_inline = call.more_keywords || (inlining && !(mode && mode->text == "never"));
  options.declares_locals = call.more_keywords || call.keyword("locals");
  if (const Value signature = call.argument(0, "signature_or_function"))
    options.signatures = signatures_in(cx, signature);
  return options;
}

Value compile(Context& cx, Value target, const Options& options, Span span) {
  return split(cx, target, [&](Value function) {
    if (!function.as<Function>()) {
      if (!options_of(function) && !cx.anchor)
        record_skipped(cx, {.framework = "numba", .definition = span},
                       "the function that is jitted here is not known");
      return something(cx, span);
    }
    cx.claimed.insert(function.as<Function>()->syntax);
    const Value dispatcher = make_object<Dispatcher>(cx, function.origin, function, options);
    defer(cx, [&cx, dispatcher] { dispatcher.object<Dispatcher>()->analyze(cx); });
    return dispatcher;
  });
}

/// `@jit`, `@jit(options)`, `@jit(signature, options)` and `jit(function, options)`.
Model decorator(Kind kind) {
  return [kind](Context& cx, const Call& call) {
    const bool may_be_plain = call.name.ends_with(".jit") && kind == Kind::Function;
    if (may_be_plain && as_flag(cx, call.keyword("forceobj"), false) != false)
      return call.argument(0).as<Function>() ? call.argument(0)
                                             : modelled_function(cx, pass_through);
    const Value first = call.argument(0);
    const auto* several = first.as<Choice>();
    if ((several ? several->alternatives.front().value : first).as<Function>())
      return compile(cx, first, read_options(cx, kind, call.after(1)), call.span);
    // What is not known may be a signature, or a function that will be called with arrays.
    const auto apply = [options = read_options(cx, kind, call),
                        is_ambiguous = first.as<Unknown>() || first.as<Choice>(), first,
                        span = call.span](Context& inner, const Call& applied) {
      const Value target = applied.argument(0);
      const bool decorates =
          applied.positional.size() == 1 && (!is_ambiguous || target.as<Function>());
      return decorates ? compile(inner, target, options, span)
                       : call_unknown(inner, first, applied);
    };
    return modelled_function(cx, apply, call.span);
  };
}

Value compile_class(Context& cx, const Call& call) {
  const auto* type = call.argument(0).as<Class>();
  if (!type)
    return modelled_function(cx, compile_class, call.span);
  for (const auto& member : type->members->variables) {
    if (member.second.value.as<Function>())
      compile(cx, member.second.value, {}, call.span);
  }
  return something(cx, call.span);
}

/// The decorated function picks an implementation for the types of its arguments.
Value overload(Context& cx, const Call& made) {
  const auto apply = [span = made.span](Context& inner, const Call& call) {
    const auto* chooser = call.argument(0).as<Function>();
    if (!chooser)
      return Value();
    inner.claimed.insert(chooser->syntax);
    defer(inner, [&inner, chooser, span] {
      run_root(inner, chooser->syntax->span, [&] {
        for (const Returned& way :
             run_body(inner, *chooser, any_arguments(inner, *chooser), span)) {
          inner.path = way.when;
          for_each_alternative(inner, way.value, [&](Value one) {
            if (one.as<Function>())
              compile(inner, one, {}, span);
          });
        }
      });
    });
    return call.argument(0);
  };
  return modelled_function(cx, apply, made.span);
}

} // namespace

const Options* options_of(Value value) {
  const auto* dispatcher = value.object<Dispatcher>();
  return dispatcher ? &dispatcher->options : nullptr;
}

void add_decorators(Library& library) {
  library.add("numba", "jit njit", decorator(Kind::Function));
  library.add("numba", "vectorize guvectorize cfunc stencil", decorator(Kind::Wrapped));
  library.add("numba.extending", "register_jitable", decorator(Kind::Helper));
  library.add("numba.cuda", "jit", decorator(Kind::Cuda));
  library.add("numba numba.experimental", "jitclass", compile_class);
  library.add("numba.extending", "overload overload_method overload_attribute", overload);
}

} // namespace kernlint::numba
