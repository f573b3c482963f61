// Views and scalars against their declarations: as a launch passes them, and as code uses them.
#include "analyzer/frameworks/pykokkos/checks.h"
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::pykokkos {
namespace {

using Kind = Parameter::Kind;

using Given = std::optional<BadArgument::Kind>;

/// What the value is, if that does not fit the annotation. `type` is its own, if it has one.
Given misfit_of(Context& cx, const Annotation& declared, Value value, const ArrayType& type) {
  if (declared.kind != Kind::View && declared.kind != Kind::Integer && declared.kind != Kind::Float)
    return std::nullopt;
  if (is_container(value, ast::Collection::List))
    return BadArgument::Kind::List;
  if (declared.kind != Kind::View && least_rank(type) > 0)
    return BadArgument::Kind::Array;
  if (declared.kind != Kind::View)
    return declared.kind == Kind::Integer && is_fractional(cx, value) ? BadArgument::Kind::Float
                                                                      : Given();
  // A view of rank 0 is kept as one of rank 1.
  if (value.as<Number>() || type.shape == Shape())
    return type.backend == Backend::Python ? BadArgument::Kind::Number : Given();
  // A bool is stored as a byte.
  const auto is_exact = [](DType dtype) { return dtype.is_known() && !dtype.is_bool(); };
  const bool differs =
      (type.shape && type.shape->size() != declared.rank) ||
      (is_exact(type.dtype) && is_exact(declared.dtype) && type.dtype.strong() != declared.dtype);
  return differs ? BadArgument::Kind::Array : Given();
}

void check_value(Context& cx, const Function& owner, const ast::Expr* annotation,
                 std::string_view name, Value value, Span span, Span launch) {
  if (!annotation || !value)
    return;
  value = narrow(cx, value);
  const ArrayType type =
      value.as<Array>() || value.as<Number>() ? array_type(cx, value) : ArrayType();
  if (const Given given = misfit_of(cx, annotation_of(cx, owner, annotation), value, type))
    record(
        cx,
        {.place = launch,
         .detail = std::string(name),
         .context = {{span == launch || launch.contains(span) ? Span() : launch, "launched here"}}},
        BadArgument{name, *given, type.dtype,
                    type.shape ? std::optional(type.shape->size()) : std::nullopt, span,
                    annotation->span, value.origin});
}

struct View {
  std::size_t rank;
  Span origin;
};

class SubscriptCheck {
public:
  SubscriptCheck(Context& cx, Span launch) : cx_(cx), launch_(launch) {}

  void add(const std::string& name, Value value) {
    if (const auto shape = value.as<Array>() ? array_type(cx_, value).shape : std::nullopt)
      views_[name] = {shape->size(), value.origin};
  }

  void check(const ast::Stmt& stmt) {
    const auto* assignment = stmt.as<ast::Assign>();
    if (assignment && is_subview(*assignment)) {
      const auto& entries =
          assignment->value->as<ast::Subscript>()->index->as<ast::Display>()->items;
      views_[dotted_name(*assignment->targets.front())] = {
          static_cast<std::size_t>(std::ranges::count_if(entries, &ast::Expr::as<ast::Slice>)),
          stmt.span};
      return;
    }
    if (assignment && assignment->annotation)
      views_.erase(dotted_name(*assignment->targets.front()));
    ast::for_each_expression(stmt, [&](const ast::Expr& expr) { check(expr); });
  }

private:
  void check(const ast::Expr& expr) {
    if (!expr.as<ast::Subscript>())
      return ast::for_each_child(expr, [&](const ast::Expr& child) { check(child); });
    const ast::Expr* base = &expr;
    std::size_t count = 0;
    bool has_comma = false;
    bool has_slice = false;
    for (; base->as<ast::Subscript>(); base = base->as<ast::Subscript>()->object, ++count) {
      const ast::Expr& index = *base->as<ast::Subscript>()->index;
      has_comma |= index.as<ast::Display>() != nullptr;
      ast::walk(index,
                [&](const ast::Expr& part) { has_slice |= part.as<ast::Slice>() != nullptr; });
      check(index);
    }
    const auto view = views_.find(dotted_name(*base));
    if (has_slice || (!has_comma && (view == views_.end() || view->second.rank == count)))
      return;
    const BadSubscript fact =
        has_comma ? BadSubscript{expr.span}
                  : BadSubscript{expr.span, view->second.origin, view->second.rank, count};
    record(cx_, {.place = expr.span, .context = {{has_comma ? Span() : launch_, "launched here"}}},
           fact);
  }

  Context& cx_;
  Span launch_;
  /// By their `dotted_name`.
  std::map<std::string, View> views_;
};

/// `acc + x`, `x + acc` or `acc - x`.
bool adds_to(const ast::Expr& value, std::string_view name) {
  const auto* sum = value.as<ast::Arithmetic>();
  if (!sum || sum->steps.front().op > ast::BinaryOp::Subtract)
    return false;
  return is_name(*sum->first, name) ||
         std::ranges::any_of(sum->steps, [&](const ast::Arithmetic::Step& step) {
           return step.op == ast::BinaryOp::Add && is_name(*step.operand, name);
         });
}

} // namespace

void check_keywords(Context& cx, const Function& workunit, const Call& call) {
  for (const Keyword& keyword : call.keywords) {
    const auto parameter =
        std::ranges::find(workunit.syntax->parameters, keyword.name, &ast::Parameter::name);
    if (parameter != workunit.syntax->parameters.end())
      check_value(cx, workunit, parameter->annotation, keyword.name, keyword.value,
                  call.span.contains(keyword.span) ? keyword.span : call.span, call.span);
  }
}

void check_members(Context& cx, Value functor, Span launch) {
  const auto* instance = functor.as<Instance>();
  const auto* initializer =
      instance ? find_member(cx, instance->type, "__init__").as<Function>() : nullptr;
  for (const ast::Stmt* stmt : initializer ? initializer->syntax->body : ast::Block()) {
    const auto* assignment = stmt->as<ast::Assign>();
    const auto* member = assignment ? assignment->targets.front()->as<ast::Attribute>() : nullptr;
    if (member && instance->attributes.contains(member->name))
      check_value(cx, *initializer, assignment->annotation, member->name,
                  instance->attributes.at(member->name).value, assignment->targets.front()->span,
                  launch);
  }
}

void check_subscripts(Context& cx, const Function& function, const Values& arguments, Span launch) {
  SubscriptCheck check(cx, launch);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name(function.syntax->parameters[i].name);
    check.add(name, arguments[i]);
    if (const auto* instance = arguments[i].as<Instance>()) {
      for (const auto& [member, cell] : instance->attributes)
        check.add(concat(name, '.', member), cell.value);
    }
  }
  ast::walk_with_functions(function.syntax->body,
                           [&](const ast::Stmt& stmt) { check.check(stmt); });
}

void check_accumulator(Context& cx, const ast::Function& function, std::string_view name,
                       const ProjectFact& unless) {
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    const auto* update = stmt.as<ast::AugmentedAssign>();
    const auto* assignment = stmt.as<ast::Assign>();
    if (update ? is_name(*update->target, name) && update->op > ast::BinaryOp::Subtract
               : assignment && assignment->value && is_name(*assignment->targets.front(), name) &&
                     !adds_to(*assignment->value, name))
      record_text(cx, stmt.span, AccumulatorUpdate{name, stmt.span, unless});
  });
}

} // namespace kernlint::pykokkos
