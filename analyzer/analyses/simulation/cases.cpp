#include "analyzer/analyses/simulation/cases.h"

#include "analyzer/assumptions/analyses.h"

namespace kernlint::analyses {
namespace {

/// At the other probes each input is large, so only `n == 4` and `n <= 4` need a case.
void add_cases(const Summary& summary, const Formula& guard, ir::OpId access,
               std::vector<Case>& cases) {
  const Size slack = guard.size();
  const bool is_equality = guard.kind() == Formula::Kind::Zero;
  for (const Formula& part : guard.parts()) {
    // `n != 4` is `n <= 3 || n >= 5`, which holds already.
    if (guard.kind() == Formula::Kind::All || part.kind() != Formula::Kind::AtLeastZero)
      add_cases(summary, part, access, cases);
  }
  const std::optional<AtomId> added = is_equality ? (slack - slack.offset()).atom() : std::nullopt;
  const std::optional<AtomId> input = added ? added : (slack.offset() - slack).atom();
  const std::int64_t value = added ? -slack.offset() : slack.offset();
  if (!input || summary.sizes.atom(*input).kind != Atom::Kind::Symbol ||
      summary.locals.contains(*input) || value < (is_equality ? 0 : 1))
    return;
  const auto known = std::ranges::find_if(
      cases, [&](const Case& one) { return one.input == *input && one.value == value; });
  (known == cases.end() ? cases.emplace_back(Case{*input, value}) : *known).accesses.insert(access);
}

} // namespace

std::vector<Case> cases_of(const Summary& summary) {
  std::vector<Case> cases;
  for (const Summary::Access& access : summary.accesses) {
    for (const Summary::Guard& guard : access.path) {
      if (guard.span)
        add_cases(summary, guard.formula, access.op, cases);
    }
  }
  const ir::Kernel& kernel = summary.kernel;
  std::erase_if(cases, [&](const Case& one) {
    // `n < 33` is `n <= 32`.
    const auto is_same_test = [&](std::int64_t constant) {
      return constant >= one.value - 1 && constant - 1 <= one.value;
    };
    return std::ranges::any_of(kernel.tested_constants, is_same_test) &&
           rely_on(assumptions::host_tests_constant, kernel.launch->span);
  });
  return cases;
}

} // namespace kernlint::analyses
