// PyKokkos's decorators, and the functions that they have translated.
#include "analyzer/frameworks/pykokkos/workunits.h"

#include "analyzer/assumptions/pykokkos.h"
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/evaluator/roots/roots.h"
#include "analyzer/python/evaluator/tracing/tracer.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::pykokkos {
namespace {

using Kind = Parameter::Kind;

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

bool is_used_as_team(const ast::Function& function, std::string_view name) {
  bool found = false;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    const auto* member = expr.as<ast::Attribute>();
    const auto* call = expr.as<ast::Call>();
    found |=
        member && is_name(*member->object, name) &&
        is_one_of(
            member->name,
            "league_rank league_size team_rank team_size team_barrier team_scratch team_shmem");
    found |= call && !call->arguments.empty() && is_name(*call->arguments.front(), name) &&
             is_one_of(translated_callee(*call), "TeamThreadRange ThreadVectorRange");
  });
  return found;
}

class Translation final : public Object {
public:
  explicit Translation(Unit of) : unit(of) {}

  bool is_method() const override { return true; }

  Value call(Context& cx, Value /*self*/, const Call& call) override {
    const Function& function = *unit.function;
    if (!dynamic_cast<Translated*>(cx.dialect) || !can_follow(cx, function))
      return {};
    const Binding binding = bind(cx, function, call);
    if (binding.failure)
      return {};
    Value result;
    trace_call(cx, function.syntax->name, call.span, [&] {
      result = result_of(
          cx, run_body(cx, function, declared_arguments(cx, function, binding.values), call.span));
    });
    result = declared(cx, annotation_of(cx, function, function.syntax->returns), narrow(cx, result),
                      "", call.span);
    trace_result(cx, binding.values, result, call.span);
    return result;
  }

  const Unit unit;
};

void check_definition(Context& cx, const Unit& unit) {
  const Function& function = *unit.function;
  if (unit.role == Role::Workunit)
    record(cx, {function.syntax->name_span}, describe(cx, function));
  // The constructor of a class type has a translator of its own.
  if (function.syntax->name != "__init__") {
    check_syntax(cx, function, unit.role);
    check_names(cx, function, unit.role);
  }
  const auto check_parameters = [&](const ast::Function& syntax) {
    for (const ast::Parameter& parameter : syntax.parameters) {
      if (annotation_of(cx, function, parameter.annotation).kind == Kind::Accumulator)
        check_accumulator(cx, syntax, parameter.name, reducer_of(syntax.name_span));
    }
  };
  check_parameters(*function.syntax);
  ast::walk_with_functions(function.syntax->body, [&](const ast::Stmt& stmt) {
    if (const auto* definition = stmt.as<ast::FunctionDef>())
      check_parameters(*definition->function);
  });
}

Value translate(Context& cx, Value function, Role role) {
  const Unit unit{function.as<Function>(), role};
  const ast::Function& syntax = *unit.function->syntax;
  cx.claimed.insert(&syntax);
  defer(cx, [&cx, &syntax, unit] {
    run_root(cx, syntax.span, [&] {
      if (runs_as_python(cx, syntax.span))
        rely_on(assumptions::file_runs_as_python, syntax.name_span);
      else
        check_definition(cx, unit);
      trace(cx, unit, {}, likely_policy(cx, *unit.function), {});
    });
  });
  return make_object<Translation>(cx, function.origin, unit);
}

Model decorator(Role role) {
  return [role](Context& cx, const Call& call) {
    if (call.positional.empty())
      return external(cx, call.name);
    return call.argument(0).as<Function>() ? translate(cx, call.argument(0), role) : Value();
  };
}

Value decorate_class_type(Context& cx, const Call& call) {
  const auto* type = call.argument(0).as<Class>();
  if (!type)
    return {};
  for (const auto& member : type->members->variables) {
    if (member.second.value.as<Function>())
      translate(cx, member.second.value, Role::Member);
  }
  return external(cx, "pykokkos.ClassType");
}

/// Applies what the files of the launch and of the workunit say of spaces and traits.
void rule_out_races(Context& cx, ir::Body& body, Span launch, Span definition) {
  // With no store, nothing can race.
  if (std::ranges::none_of(body.operations, &ir::Operation::as<ir::Store>))
    return;
  body.is_ordered =
      (runs_as_python(cx, launch) && rely_on(assumptions::file_runs_as_python, definition)) ||
      (file_uses(cx, launch, "Serial") && rely_on(assumptions::file_runs_serially, definition));
  if ((file_uses(cx, launch, "Atomic") || file_uses(cx, definition, "Atomic")) &&
      rely_on(assumptions::file_uses_atomic_views, definition)) {
    for (ir::Buffer& buffer : body.buffers)
      buffer.scope = ir::Buffer::Scope::Unknown;
  }
}

} // namespace

std::optional<Unit> unit_of(Value value) {
  const auto* translation = value.object<Translation>();
  return translation ? std::optional(translation->unit) : std::nullopt;
}

Values declared_arguments(Context& cx, const Function& function, Values given) {
  const auto& parameters = function.syntax->parameters;
  given.resize(parameters.size());
  const Values passed = given;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ast::Parameter& parameter = parameters[i];
    const Annotation annotation = annotation_of(cx, function, parameter.annotation);
    // One view may be passed under two names.
    const auto twin = static_cast<std::size_t>(
        std::ranges::find(passed, passed[i].data, &Value::data) - passed.begin());
    if (passed[i] && twin < i && given[twin].as<Array>())
      given[i] = given[twin];
    else if (i == 0 && is_in_class(function))
      given[i] = given[i] ? given[i] : declared_self(cx, function.closure->type, parameter.span);
    else
      given[i] = declared(cx, annotation, narrow(cx, given[i]), parameter.name, parameter.span);
  }
  return given;
}

Workunit describe(Context& cx, const Function& workunit) {
  const ast::Function& syntax = *workunit.syntax;
  Workunit fact{syntax.name, syntax.name_span, is_in_class(workunit), {}};
  for (const ast::Parameter& parameter : syntax.parameters) {
    const Kind kind = parameter.is_variadic()
                          ? Kind::Other
                          : annotation_of(cx, workunit, parameter.annotation).kind;
    if (!fact.is_method || &parameter != &syntax.parameters.front())
      fact.parameters.push_back(
          {parameter.name, parameter.span, kind, parameter.default_value != nullptr,
           parameter.annotation ? parameter.annotation->span : Span(),
           parameter.annotation && parameter.annotation->as<ast::Attribute>()});
  }
  fact.uses_team =
      !fact.parameters.empty() && is_used_as_team(syntax, fact.parameters.front().name);
  return fact;
}

Policy likely_policy(Context& cx, const Function& function) {
  const Workunit workunit = describe(cx, function);
  const Kind first = workunit.parameters.empty() ? Kind::Other : workunit.parameters.front().kind;
  const Size unknown = Size::unknown();
  if (first == Kind::Team || (first == Kind::Unannotated && workunit.uses_team))
    return {Policy::Kind::Team, {0, 0}, {unknown, unknown}};
  return first == Kind::Integer || first == Kind::Unannotated
             ? Policy{Policy::Kind::Range, {unknown}, {unknown}}
             : Policy();
}

void trace(Context& cx, const Unit& unit, Values given, const Policy& policy, Span launch,
           Value functor) {
  const Function& function = *unit.function;
  const ast::Function& syntax = *function.syntax;
  const bool is_workunit = unit.role == Role::Workunit;
  Translated dialect(cx.path);
  ir::Kernel kernel{
      .framework = "pykokkos", .name = std::string(syntax.name), .definition = syntax.name_span};
  if (launch)
    kernel.launch = {launch};
  const Span place = launch.or_else(syntax.name_span);
  record_kernel(cx, kernel, dialect, [&](ir::Kernel& traced) {
    const std::size_t first = is_in_class(function) ? 1 : 0;
    const Values ids = is_workunit ? define_ids(cx, policy, traced) : Values();
    const Values keywords = given;
    Values arguments = declared_arguments(cx, function, std::move(given));
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const ast::Parameter& parameter = syntax.parameters[i];
      const bool is_given = i < first || (i < keywords.size() && keywords[i]);
      if (i >= first && i - first < ids.size())
        arguments[i] = ids[i - first];
      // What the launch does not name is an index or an accumulator, and each thread's own.
      else if (is_given || arguments[i].as<Array>() || !is_workunit)
        trace_parameter(cx, arguments[i], parameter.name);
      if (!arguments[i].as<Instance>())
        traced.parameters.push_back(
            {std::string(parameter.name),
             arguments[i].as<Native>() ? "?" : describe_type(cx, arguments[i])});
    }
    if (!runs_as_python(cx, place))
      check_subscripts(cx, function, arguments, launch);
    keeping_path(cx, [&] { run_body(cx, function, arguments, launch); });
    if (cx.interest.lists_entries)
      describe_entry(cx, unit, {keywords, arguments, functor}, ids.size(), traced.entry);
    rule_out_races(cx, cx.tracer->body, place, syntax.name_span);
  });
}

void add_workunits(Library& library) {
  library.add("pykokkos", "workunit", decorator(Role::Workunit));
  library.add("pykokkos", "function", decorator(Role::Function));
  library.add("pykokkos", "main", decorator(Role::Main));
  library.add("pykokkos", "classtype", decorate_class_type);
  library.add("pykokkos", "functor workload callback", pass_through);
}

} // namespace kernlint::pykokkos
