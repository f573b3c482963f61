// Where the lowering of a kernel depends on its launch.
#include "analyzer/cpp/evaluator/evaluate.h"

#include <algorithm>

namespace kernlint::cpp {
namespace {

std::optional<Size> ask_launch(Context& cx, LaunchQuestion question) {
  // A size that grows too large here is not a part of the body.
  const BudgetWatch ignored;
  const std::optional<Size> answer = question(*cx.lowering->launch);
  cx.lowering->decisions.push_back({std::move(question), answer});
  return answer;
}

/// Whether the size holds an id, a counter or a value that the kernel loads.
bool has_own_symbol(const Context& cx, Size size) {
  return std::ranges::any_of(size.terms(), [&](const Summand& term) {
    return std::ranges::any_of(term.first, [&](AtomId id) {
      const Atom& atom = cx.sizes.atom(id);
      return atom.kind == Atom::Kind::Symbol
                 ? id >= cx.lowering->body.first_own_symbol
                 : has_own_symbol(cx, atom.left) || has_own_symbol(cx, atom.right);
    });
  });
}

Interval counter_range(Size start, Size stop, Size step) {
  return {less(step, 0) == Truth::Yes ? std::nullopt : range_of(start).low,
          range_of(stop - 1).high};
}

} // namespace

void at_each_launch(Context& cx, LaunchAction action) {
  if (!cx.lowering) {
    Binding unchanged;
    action(cx, unchanged);
  } else if (cx.state.is_reachable) {
    cx.lowering->deferred.push_back({std::move(action), cx.is_in_dependent_if});
  }
}

Size apply_to_sizes(Context& cx, Size left, Size right,
                    const std::function<Size(Size, Size)>& rule) {
  const Size general = rule(left, right);
  if (!cx.lowering || general.constant() || left.is_unknown() || right.is_unknown() ||
      (left.constant() && right.constant()) || has_own_symbol(cx, general))
    return general;
  const auto exception = [=](ir::Substitution& launch) {
    const Size exact = rule(launch(left), launch(right));
    return (exact.constant() || exact.is_unknown()) && exact != launch(general)
               ? std::optional(exact)
               : std::nullopt;
  };
  return ask_launch(cx, exception).value_or(general);
}

bool holds_at_launch(Context& cx, Size left, Size right, bool (*test)(Size, Size)) {
  if (!cx.lowering || (left.constant() && right.constant()))
    return test(left, right);
  return ask_launch(cx, [=](ir::Substitution& launch) {
           return Size(test(launch(left), launch(right)));
         }) == Size(1);
}

std::optional<std::int64_t> constant_at_launch(Context& cx, const Value& value) {
  const Size size = value.size();
  if (!cx.lowering || size.constant() || size.is_unknown())
    return size.constant();
  const auto constant = [size](ir::Substitution& launch) {
    return launch(size).constant() ? std::optional(launch(size)) : std::nullopt;
  };
  return ask_launch(cx, constant).value_or(size).constant();
}

Value new_counter(Context& cx, std::string name, Size start, Size stop, Size step) {
  // A step that the launch gives may be negative.
  const Size least_step = cx.lowering && !step.constant() && !step.is_unknown() ? Size(-1) : step;
  const Value counter = fresh_integer(cx, std::move(name), counter_range(start, stop, least_step));
  if (cx.lowering) {
    const BudgetWatch ignored;
    cx.lowering->counters.push_back({*counter.size().atom(), start, stop, step});
    bind_counter(cx.lowering->counters.back(), *cx.lowering->launch);
  }
  return counter;
}

void bind_counter(const Lowering::Counter& counter, ir::Substitution& launch) {
  launch.set_range(counter.symbol, counter_range(launch(counter.start), launch(counter.stop),
                                                 launch(counter.step)));
}

} // namespace kernlint::cpp
