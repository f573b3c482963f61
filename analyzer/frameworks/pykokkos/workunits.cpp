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
  const Values passed = given;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ast::Parameter& parameter = parameters[i];
    // One view may be passed under two names.
    const auto twin = static_cast<std::size_t>(
        std::ranges::find(passed, passed[i].data, &Value::data) - passed.begin());
    if (passed[i] && twin < i && given[twin].as<Array>())
      given[i] = given[twin];
    else if (i == 0 && is_in_class(function))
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

  /// With no launch, `given` is empty and the policy is the one that the parameters suggest.
  void trace(Context& cx, Values given, const Policy& policy, Span launch) const {
    const ast::Function& syntax = *function().syntax;
    Translated dialect;
    ir::Kernel kernel{
        .framework = "pykokkos", .name = std::string(syntax.name), .definition = syntax.name_span};
    if (launch)
      kernel.launch = {launch};
    const Span place = launch.or_else(syntax.name_span);
    record_kernel(cx, kernel, dialect, [&](ir::Kernel& traced) {
      cx.tracer->body.is_ordered = mentions(cx, place, "Serial") || runs_as_python(cx, place);
      const std::size_t first = is_in_class(function()) ? 1 : 0;
      const Values ids = is_workunit ? define_ids(cx, policy, traced) : Values();
      const Values keywords = given;
      Values arguments = declared_arguments(cx, function(), std::move(given));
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
      keeping_path(cx, [&] { run_body(cx, function(), arguments, launch); });
      for (ir::Buffer& buffer : cx.tracer->body.buffers) {
        if (mentions(cx, place, "Atomic") || mentions(cx, syntax.name_span, "Atomic"))
          buffer.scope = ir::Buffer::Scope::Unknown;
      }
    });
  }

  Policy likely_policy(Context& cx) const {
    const std::vector<Parameter> parameters = describe(cx).parameters;
    if (parameters.empty() || (parameters.front().kind != Parameter::Kind::Team &&
                               parameters.front().kind != Parameter::Kind::Integer))
      return {};
    const Size unknown = Size::unknown();
    return parameters.front().kind == Parameter::Kind::Team
               ? Policy{Policy::Kind::Team, {0, 0}, {unknown, unknown}}
               : Policy{Policy::Kind::Range, {unknown}, {unknown}};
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
      unit->trace(cx, {}, unit->likely_policy(cx), {});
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

Launch describe_launch(const Call& call, const Policy& policy) {
  Launch fact{.more_keywords = call.more_keywords, .span = call.span};
  if (!call.name.ends_with("for"))
    fact.pattern = call.name.ends_with("scan") ? Launch::Pattern::Scan : Launch::Pattern::Reduce;
  if (policy.kind > Policy::Kind::Range)
    fact.indices = 1;
  else if (!policy.stops.empty())
    fact.indices = policy.stops.size();
  for (const Keyword& keyword : call.keywords)
    fact.keywords.push_back({keyword.name, keyword.span});
  return fact;
}

/// A nested `def` or a lambda, launched from translated code.
void run_nested(Context& cx, const Function& body, const Policy& policy, const Call& call) {
  if (!can_follow(cx, body))
    return;
  const bool is_known = policy.stops.size() == 1;
  const Value start = integer(cx, is_known ? policy.starts.front() : fresh_extent(cx));
  const Value range =
      make(cx, Range{start, integer(cx, is_known ? policy.stops.front() : fresh_extent(cx)),
                     integer(cx, 1), true});
  for_any_element(cx, range, call.span, [&](Value index) {
    trace_call(cx, body.syntax->name, call.span,
               [&] { run_body(cx, body, declared_arguments(cx, body, {index}), call.span); });
  });
  if (!cx.tracer || policy.kind == Policy::Kind::VectorRange ||
      !cx.tracer->builtins.contains("team_rank"))
    return;
  std::get<ir::Loop>(cx.tracer->body.operations.back().node).sharing = ir::Loop::Sharing::Block;
  if (!call.name.ends_with("for"))
    trace_value(cx, {}, ir::Barrier{}, call.span);
}

void launch_unit(Context& cx, const Unit& unit, const Call& call, const Policy& policy) {
  Values given;
  for (const ast::Parameter& parameter : unit.function().syntax->parameters)
    given.push_back(is_in_class(unit.function()) ? Value() : call.keyword(parameter.name));
  if (can_follow(cx, unit.function()) && !cx.muted)
    unit.trace(cx, given, policy.stops.empty() ? unit.likely_policy(cx) : policy, call.span);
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
  const Policy policy = read_policy(cx, call.argument(at - 1));
  with_callee(cx, call.argument(at), {}, [&](Value callee, const Call& bound) {
    Launch fact = describe_launch(call, policy);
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
      run_nested(cx, *callee.as<Function>(), policy, call);
    return Value();
  });
  return call.name.ends_with("for") ? none(cx, call.span) : unknown(cx, call.span);
}

} // namespace

void add_workunits(Library& library) {
  library.add("pykokkos", "workunit function main", decorate_function);
  library.add("pykokkos", "classtype", decorate_class_type);
  library.add("pykokkos", "functor workload callback", pass_through);
  library.add("pykokkos", "parallel_for parallel_reduce parallel_scan", launch);
  library.add("pykokkos", "single", [](Context& cx, const Call& call) {
    if (const Value body = call.argument(1))
      trace_sometimes(cx, [&] { call_with(cx, body, {}, call.span); });
    return none(cx, call.span);
  });
}

} // namespace kernlint::pykokkos
