// Loops that are unrolled by hand, and whose count is rounded down to less than their step, as
// `n & ~2` is for a step of 4.
#include "analyzer/analyses/bounds/bounds.h"
#include "analyzer/analyses/symbolic/limits.h"

namespace kernlint::analyses {
namespace {

/// The size from which a remainder by a constant is taken, or whose quotient is multiplied back.
std::optional<Size> size_before_rounding(const Summary& summary, Size count) {
  for (const auto& [monomial, factor] : count.terms()) {
    const Atom& atom = summary.sizes.atom(monomial.front());
    if (monomial.size() == 1 && atom.right.constant() &&
        ((atom.kind == Atom::Kind::Modulo && factor == -1) ||
         (atom.kind == Atom::Kind::FloorDivide && atom.right == factor)))
      return atom.left;
  }
  return std::nullopt;
}

/// How many elements past its counter an access goes, if no guard within the loop limits it.
std::int64_t lookahead_of(const Summary& summary, const Summary::Access& access, ir::OpId loop) {
  const Summary::Range& range = summary.ranges.at(loop);
  const auto is_guard = [&](const Summary::Guard& guard) {
    return symbols_of(guard.formula).contains(*range.iteration.atom());
  };
  if (!access.index || access.index->empty() || std::ranges::count_if(access.path, is_guard) != 1)
    return 0;
  const Size index = access.index->back();
  const std::int64_t pitch = divide_terms(divide_terms(index, range.iteration).quotient, range.step)
                                 .quotient.constant()
                                 .value_or(0);
  std::int64_t ahead = index.offset();
  for (const Summary::Level& level : access.levels) {
    const auto inner = summary.ranges.find(level.loop);
    if (level.loop < loop && inner != summary.ranges.end()) {
      const auto& [start, stop, step, iteration] = inner->second;
      ahead += (divide_terms(index, iteration).quotient * (ceil_divide(stop - start, step) - 1))
                   .constant()
                   .value_or(0);
    }
  }
  return pitch > 0 ? ahead / pitch : 0;
}

/// The expression that gives a value: for a variable with one assignment, its right side.
Span definition_of(const ir::Body& body, ir::OpId value) {
  const auto* read = body[value].as<ir::Read>();
  const auto assigns = [&](const ir::Operation& one) {
    return read && one.as<ir::Write>() && one.as<ir::Write>()->variable == read->variable;
  };
  if (std::ranges::count_if(body.operations, assigns) != 1)
    return body[value].span;
  return body[std::ranges::find_if(body.operations, assigns)->as<ir::Write>()->value].span.or_else(
      body[value].span);
}

std::optional<BadRounding> check_rounding(const Summary& summary, ir::OpId loop,
                                          const Summary::Range& range) {
  constexpr std::int64_t max_step = 64;
  const std::int64_t step = range.step.constant().value_or(0);
  const std::optional<Size> whole =
      range.stop.is_unknown() ? std::nullopt : size_before_rounding(summary, range.stop);
  // In `i < n - n % 4 - 3`, the constant leaves room for the last step.
  if (step < 2 || step > max_step || range.start != 0 || !whole ||
      range.stop.offset() < whole->offset())
    return std::nullopt;
  const auto last = std::ranges::find_if(summary.accesses, [&](const Summary::Access& access) {
    return lookahead_of(summary, access, loop) == step - 1;
  });
  const ir::Body& body = summary.kernel.body;
  for (std::int64_t size = 1; last != summary.accesses.end() && size <= 2 * step; ++size) {
    const auto value_of = [&](AtomId id) { return summary.locals.contains(id) ? 0 : size; };
    const auto rules_it_out = [&](const Formula& assumed) {
      return std::ranges::any_of(symbols_of(assumed),
                                 [&](AtomId id) { return symbols_of(range.stop).contains(id); }) &&
             substitute(assumed, [&](AtomId id) {
               return summary.sizes.atom(id).kind == Atom::Kind::Symbol
                          ? std::optional<Size>(value_of(id))
                          : std::nullopt;
             }).is_false();
    };
    const std::int64_t count = evaluate(range.stop, value_of).value_or(0);
    if (count > 0 && count % step != 0 && std::ranges::none_of(summary.assumptions, rules_it_out))
      return BadRounding{definition_of(body, body[loop].as<ir::Loop>()->range->stop),
                         body[loop].span, body[last->op].span, step, count};
  }
  return std::nullopt;
}

} // namespace

std::vector<BadRounding> find_bad_roundings(KernelAnalysis& analysis) {
  std::vector<BadRounding> found;
  const Summary* summary = analysis.summary();
  if (!summary)
    return found;
  for (const auto& [loop, range] : summary->ranges) {
    if (const std::optional<BadRounding> one = check_rounding(*summary, loop, range))
      found.push_back(*one);
  }
  return found;
}

} // namespace kernlint::analyses
