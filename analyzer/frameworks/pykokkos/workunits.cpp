// PyKokkos's decorators and launches.
#include "analyzer/frameworks/pykokkos/pykokkos.h"
#include "analyzer/python/evaluator/classes.h"
#include "analyzer/python/evaluator/recorder.h"
#include "analyzer/python/evaluator/roots.h"
#include "analyzer/python/evaluator/tracer.h"
#include "analyzer/source/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::pykokkos {
namespace {

constexpr std::string_view range_policy = "pykokkos.RangePolicy";
constexpr std::string_view team_policy = "pykokkos.TeamPolicy";
constexpr std::string_view box_policy = "pykokkos.MDRangePolicy";

bool is_in_class(const Function& function) { return function.closure->kind == Frame::Kind::Class; }

Annotation annotation_of(Context& cx, const Function& function, const ast::Expr* annotation) {
  const llvm::SaveAndRestore frame(cx.frame, function.closure);
  return read_annotation(cx, annotation);
}

/// The functor as translated code sees it: the members that `__init__` declares.
Value declared_self(Context& cx, Value type, Span span) {
  const Value self = any_instance(cx, type, "self", span);
  const auto* initializer = find_member(cx, type, "__init__").as<Function>();
  if (!initializer || !self.as<Instance>())
    return self;
  for (const ast::Stmt* stmt : initializer->syntax->body) {
    const auto* assignment = stmt->as<ast::Assign>();
    const auto* member = assignment && assignment->annotation
                             ? assignment->targets.front()->as<ast::Attribute>()
                             : nullptr;
    if (member) {
      self.as<Instance>()->attributes[member->name].value =
          declared(cx, annotation_of(cx, *initializer, assignment->annotation), {},
                   concat("self.", member->name), assignment->targets.front()->span);
    }
  }
  return self;
}

/// A value for each parameter, of its declared type. `given` has null where nothing is known.
Values declared_arguments(Context& cx, const Function& function, Values given) {
  const auto& parameters = function.syntax->parameters;
  given.resize(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ast::Parameter& parameter = parameters[i];
    if (i == 0 && is_in_class(function))
      given[i] = given[i] ? given[i] : declared_self(cx, function.closure->type, parameter.span);
    else
      given[i] = declared(cx, annotation_of(cx, function, parameter.annotation),
                          narrow(cx, given[i]), parameter.name, parameter.span);
  }
  return given;
}

/// A function that is translated: a workunit, a `@pk.function`, a `@pk.main`.
class Unit final : public Object {
public:
  Unit(Value function, bool workunit) : is_workunit(workunit), function_(function) {}

  bool is_method() const override { return true; }
  const Function& function() const { return *function_.as<Function>(); }

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    if (!dynamic_cast<Translated*>(cx.dialect) || !can_follow(cx, function()))
      return {};
    const Binding binding = bind(cx, function(), call);
    if (binding.failure)
      return {};
    Value result;
    trace_call(cx, function().syntax->name, call.span, [&] {
      result =
          result_of(cx, run_body(cx, function(), declared_arguments(cx, function(), binding.values),
                                 call.span));
    });
    const Annotation returns = annotation_of(cx, function(), function().syntax->returns);
    return declared(cx, returns, narrow(cx, result), "", call.span);
  }

  Workunit describe(Context& cx) const {
    const ast::Function& syntax = *function().syntax;
    Workunit fact{syntax.name, syntax.name_span, is_in_class(function()), {}};
    for (const ast::Parameter& parameter : syntax.parameters) {
      const auto kind = parameter.is_variadic()
                            ? Parameter::Kind::Other
                            : annotation_of(cx, function(), parameter.annotation).kind;
      if (!fact.is_method || &parameter != &syntax.parameters.front())
        fact.parameters.push_back(
            {parameter.name, parameter.span, kind, parameter.default_value != nullptr});
    }
    return fact;
  }

  void trace(Context& cx, const Values& given, std::optional<ir::Launch> launch) const {
    const ast::Function& syntax = *function().syntax;
    const Span span = launch ? launch->span : Span();
    Translated dialect;
    const ir::Kernel kernel{.framework = "pykokkos",
                            .name = std::string(syntax.name),
                            .definition = syntax.name_span,
                            .launch = std::move(launch)};
    record_kernel(cx, kernel, dialect, [&](ir::Kernel& traced) {
      const Values arguments = declared_arguments(cx, function(), given);
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view name = syntax.parameters[i].name;
        const auto* index = is_workunit && i == (is_in_class(function()) ? 1 : 0)
                                ? arguments[i].as<Number>()
                                : nullptr;
        if (index)
          trace_value(
              cx, arguments[i],
              ir::ParallelId{ir::ParallelId::Level::Global, 0, size_if_integer(cx, arguments[i])},
              syntax.parameters[i].span);
        else
          trace_parameter(cx, arguments[i], name);
        if (!arguments[i].as<Instance>())
          traced.parameters.push_back({std::string(name), describe_type(cx, arguments[i])});
      }
      keeping_path(cx, [&] { run_body(cx, function(), arguments, span); });
    });
  }

  const bool is_workunit;

private:
  Value function_;
};

Value translate(Context& cx, Value function, bool is_workunit) {
  const ast::Function& syntax = *function.as<Function>()->syntax;
  cx.claimed.insert(&syntax);
  const Value value = make_object<Unit>(cx, function.origin, function, is_workunit);
  defer(cx, [&cx, &syntax, unit = value.object<Unit>()] {
    run_root(cx, syntax.span, [&] {
      if (unit->is_workunit && !runs_as_python(cx, syntax.span))
        record(cx, {syntax.name_span}, unit->describe(cx));
      unit->trace(cx, {}, std::nullopt);
    });
  });
  return value;
}

Value decorate_function(Context& cx, const Call& call) {
  if (call.positional.empty())
    return external(cx, call.name);
  return call.argument(0).as<Function>()
             ? translate(cx, call.argument(0), call.name.ends_with("workunit"))
             : Value();
}

Value decorate_class_type(Context& cx, const Call& call) {
  const auto* type = call.argument(0).as<Class>();
  if (!type)
    return {};
  for (const auto& member : type->members->variables) {
    if (member.second.value.as<Function>())
      translate(cx, member.second.value, false);
  }
  return something(cx, call.span);
}

/// The number of iterations, if the policy is a count or a range from 0.
std::optional<Shape> extent_of_policy(Context& cx, Value policy) {
  if (is_scalar(cx, policy))
    return Shape{size_if_integer(cx, policy)};
  const Record* range = record_of(policy, range_policy);
  if (!range || as_constant(cx, (*range)["begin"]) != 0)
    return std::nullopt;
  return Shape{size_if_integer(cx, (*range)["end"])};
}

Launch describe_launch(Context& cx, const Call& call, Value policy) {
  Launch fact{.more_keywords = call.more_keywords, .span = call.span};
  if (!call.name.ends_with("for"))
    fact.pattern = call.name.ends_with("scan") ? Launch::Pattern::Scan : Launch::Pattern::Reduce;
  if (is_scalar(cx, policy) || record_of(policy, range_policy) || record_of(policy, team_policy))
    fact.indices = 1;
  const Record* box = record_of(policy, box_policy);
  if (const auto corner = box ? known_items(cx, (*box)["begin"]) : std::nullopt)
    fact.indices = corner->size();
  for (const Keyword& keyword : call.keywords)
    fact.keywords.push_back({keyword.name, keyword.span});
  return fact;
}

/// A nested `def` or a lambda, launched from translated code.
void run_nested(Context& cx, const Function& body, Value policy, Span span) {
  if (!can_follow(cx, body))
    return;
  const Value count =
      integer(cx, extent_of_policy(cx, policy).value_or(Shape{fresh_extent(cx)}).front());
  const Value range = make(cx, Range{integer(cx, 0), count, integer(cx, 1), true});
  for_any_element(cx, range, span, [&](Value index) {
    trace_call(cx, body.syntax->name, span,
               [&] { run_body(cx, body, declared_arguments(cx, body, {index}), span); });
  });
}

void launch_unit(Context& cx, const Unit& unit, const Call& call, Value policy) {
  Values given;
  for (const ast::Parameter& parameter : unit.function().syntax->parameters) {
    Value value = is_in_class(unit.function()) ? Value() : call.keyword(parameter.name);
    if (given.empty() && !is_in_class(unit.function()) && extent_of_policy(cx, policy))
      value = scalar(cx, dtypes::int32, Backend::NumPy, parameter.span);
    given.push_back(value);
  }
  if (can_follow(cx, unit.function()) && !cx.muted)
    unit.trace(cx, given, ir::Launch{call.span, extent_of_policy(cx, policy)});
}

Value launch(Context& cx, const Call& call) {
  const auto is_code = [](Value value) {
    const auto* several = value.as<Choice>();
    value = several ? several->alternatives.front().value : value;
    return value.object<Unit>() || value.as<Partial>() || value.as<Function>();
  };
  const std::size_t at = is_code(call.argument(1)) ? 1 : 2;
  if (!is_code(call.argument(at)) || call.more_positional)
    return {};
  note_progress(cx);
  const Value policy = call.argument(at - 1);
  with_callee(cx, call.argument(at), {}, [&](Value callee, const Call& bound) {
    Launch fact = describe_launch(cx, call, policy);
    fact.extra_positional = call.positional.size() - at - 1;
    const auto* unit = callee.object<Unit>();
    const bool is_plain = unit && bound.keywords.empty() &&
                          bound.positional.size() == (is_in_class(unit->function()) ? 1 : 0);
    if (is_plain && unit->is_workunit && !runs_as_python(cx, call.span))
      fact.workunit = unit->describe(cx);
    record(cx, {call.span}, std::move(fact));
    if (is_plain)
      launch_unit(cx, *unit, call, policy);
    else if (callee.as<Function>() && cx.dialect)
      run_nested(cx, *callee.as<Function>(), policy, call.span);
    return Value();
  });
  return call.name.ends_with("for") ? none(cx, call.span) : unknown(cx, call.span);
}

Value make_range_policy(Context& cx, const Call& call) {
  const std::size_t count = call.positional.size();
  const bool is_plain = count >= 2 && !call.is_open();
  return record_maker(range_policy,
                      "begin end")(cx, is_plain ? call.after(count - 2) : Call{.span = call.span});
}

} // namespace

void add_workunits(Library& library) {
  library.add("pykokkos", "workunit function main", decorate_function);
  library.add("pykokkos", "classtype", decorate_class_type);
  library.add("pykokkos", "functor workload callback", pass_through);
  library.add("pykokkos", "parallel_for parallel_reduce parallel_scan", launch);
  library.add("pykokkos", "RangePolicy", make_range_policy);
  library.add("pykokkos", "TeamPolicy TeamThreadRange ThreadVectorRange",
              record_maker(team_policy, ""));
  library.add("pykokkos", "MDRangePolicy", record_maker(box_policy, "begin end"));
  library.add("pykokkos", "single", [](Context& cx, const Call& call) {
    if (const Value body = call.argument(1))
      trace_branch(cx, {}, trace_block(cx, [&] { call_with(cx, body, {}, call.span); }), {});
    return none(cx, call.span);
  });
}

} // namespace kernlint::pykokkos
