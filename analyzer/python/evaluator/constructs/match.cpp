#include "analyzer/python/evaluator/constructs/calls.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <algorithm>

namespace kernlint::python {
namespace {

Condition matches(Context& cx, const ast::Pattern& pattern, Value subject, Span span);

/// Binds the captures below `pattern` to what we do not know.
Condition may_match(Context& cx, const ast::Pattern& pattern, Value subject, Span span) {
  escape(cx, subject);
  for (const ast::Pattern& child : pattern.children)
    matches(cx, child, unknown(cx, span), span);
  return cx.conditions.flag();
}

Condition matches_sequence(Context& cx, const ast::Pattern& pattern, Value subject, Span span) {
  const auto items = known_items(cx, subject);
  if (!items ||
      std::ranges::count(pattern.children, ast::Pattern::Kind::Star, &ast::Pattern::kind) > 0)
    return may_match(cx, pattern, subject, span);
  Condition all = condition_of(items->size() == pattern.children.size());
  for (std::size_t i = 0; all != Condition::False && i < items->size(); ++i)
    all = cx.conditions.both(all, matches(cx, pattern.children[i], (*items)[i], span));
  return all;
}

Condition matches_structure(Context& cx, const ast::Pattern& pattern, Value subject, Span span) {
  switch (pattern.kind) {
  case ast::Pattern::Kind::Value: return are_equal(cx, subject, evaluate(cx, *pattern.value), span);
  case ast::Pattern::Kind::Star: return Condition::True;
  case ast::Pattern::Kind::Sequence: return matches_sequence(cx, pattern, subject, span);
  case ast::Pattern::Kind::Mapping: return may_match(cx, pattern, subject, span);
  case ast::Pattern::Kind::Class: {
    const Value type = evaluate(cx, *pattern.value);
    const Condition is_instance =
        is_true(cx, call_with(cx, external(cx, "builtins.isinstance"), {subject, type}, span));
    return pattern.children.empty()
               ? is_instance
               : cx.conditions.both(is_instance, may_match(cx, pattern, subject, span));
  }
  case ast::Pattern::Kind::Capture:
  case ast::Pattern::Kind::Or: break;
  }
  Condition any = condition_of(pattern.children.empty());
  for (const ast::Pattern& child : pattern.children)
    any = cx.conditions.either(any, matches(cx, child, subject, span));
  return any;
}

Condition matches(Context& cx, const ast::Pattern& pattern, Value subject, Span span) {
  const Condition holds = matches_structure(cx, pattern, subject, span);
  const bool is_exact =
      pattern.kind != ast::Pattern::Kind::Star && pattern.kind != ast::Pattern::Kind::Mapping;
  if (!pattern.name.empty()) {
    const auto bind = [&] {
      assign_variable(cx, pattern.name, is_exact ? subject : something(cx, span), span);
    };
    branch(cx, holds, {}, bind, [] {});
  }
  return holds;
}

void execute_cases(Context& cx, std::span<const ast::Match::Case> cases, Value subject, Span span) {
  if (cases.empty())
    return;
  const ast::Match::Case& first = cases.front();
  Condition holds = matches(cx, first.pattern, subject, span);
  if (first.guard) {
    const auto guard = [&] { return evaluate(cx, *first.guard); };
    holds = is_true(cx, fork(cx, holds, {}, guard, [&] { return boolean(cx, false); }));
  }
  branch(
      cx, holds, {}, [&] { execute(cx, first.body); },
      [&] { execute_cases(cx, cases.subspan(1), subject, span); });
}

} // namespace

void execute_match(Context& cx, const ast::Match& node, Span span) {
  execute_cases(cx, node.cases, evaluate(cx, *node.subject), span);
}

} // namespace kernlint::python
