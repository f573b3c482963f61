#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::kokkos_reduction_join {
namespace {

using kokkos::Reduction;
using Operation = Reduction::Operation;

/// By `Operation`.
constexpr std::array<std::string_view, 4> nouns{"sum", "product", "minimum", "maximum"};
constexpr std::array<std::string_view, 4> reducers{"Sum", "Prod", "Min", "Max"};

std::string proper_update(const Reduction& reduction) {
  const std::string& name = reduction.name;
  return reduction.join == Operation::Sum ? name + " += value"
         : reduction.join == Operation::Product
             ? name + " *= value"
             : concat(name, " = Kokkos::", reduction.join == Operation::Min ? "min(" : "max(", name,
                      ", value)");
}

Verdict verdict(const Reduction& reduction) {
  if (reduction.join == Operation::Other || reduction.has_other_uses ||
      reduction.has_one_iteration || reduction.updates.empty())
    return std::nullopt;
  const Reduction::Update& first = reduction.updates.front();
  const auto all_are = [&](Operation operation) {
    return std::ranges::all_of(reduction.updates, [&](const Reduction::Update& update) {
      return update.operation == operation;
    });
  };
  const Label joined{reduction.result,
                     concat(reduction.has_reducer ? "this joins" : "a plain result joins",
                            " the threads' partial results as a ",
                            nouns[static_cast<std::size_t>(reduction.join)])};
  if (first.is_unconditional &&
      (first.operation == Operation::Overwrite ||
       (first.operation == Operation::Constant && !all_are(Operation::Constant)))) {
    return Finding{
        .message = concat("each iteration overwrites the accumulator `", reduction.name,
                          "`, and what came before is lost"),
        .primary = {first.span, concat("this does not depend on `", reduction.name, '`')},
        .labels = {joined},
        .help = concat("compute the value in a local variable, then write `",
                       proper_update(reduction), '`')};
  }
  const auto kept = static_cast<std::size_t>(first.operation);
  if (kept >= nouns.size() || first.operation == reduction.join || !all_are(first.operation))
    return std::nullopt;
  return Finding{.message = concat("the body keeps a ", nouns[kept],
                                   ", but the results of the threads are joined as a ",
                                   nouns[static_cast<std::size_t>(reduction.join)]),
                 .primary = {first.span, concat("keeps a ", nouns[kept])},
                 .labels = {joined},
                 .help = concat("pass `Kokkos::", reducers[kept], '<', reduction.type, ">(",
                                reduction.has_reducer ? "result" : reduction.result.text(),
                                ")` as the result")};
}

} // namespace

extern const Rule definition{
    "kokkos-reduction-join",
    Severity::Error,
    "The body of a reduction uses a different operation than the one that combines the threads' "
    "results.",
    R"(
Each thread computes a partial result, and Kokkos adds these up unless a reducer such as
`Kokkos::Max` is passed. A body that computes a maximum without that reducer is correct with one
thread, so serial tests pass. A body that overwrites the accumulator, as in `sum = x(i)`, keeps only
each thread's last iteration.

Not reported:

- functors with their own `join`;
- `s = s + max(a, b)`, which is a sum;
- a flag that is only ever set to a constant;
- a minimum or maximum that every iteration sets to the same value;
- a range with one iteration;
- an accumulator that the body also uses in other ways.
)",
    R"code(
#include <Kokkos_Core.hpp>

double largest(Kokkos::View<double*> x) {
  double result = 0;
  Kokkos::parallel_reduce(
      x.extent(0), KOKKOS_LAMBDA(int i, double& best) { best = Kokkos::max(best, x(i)); },
      result);
  return result;
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

double largest(Kokkos::View<double*> x) {
  double result = 0;
  Kokkos::parallel_reduce(
      x.extent(0), KOKKOS_LAMBDA(int i, double& best) { best = Kokkos::max(best, x(i)); },
      Kokkos::Max<double>(result));
  return result;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_reduction_join
