#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_reversed_range {
namespace {

Verdict verdict(const kokkos::OffsetRange& range) {
  return Finding{.message = concat("this range starts at ", range.start, ", so Kokkos aborts if `",
                                   range.stop.text(), "` is less"),
                 .primary = {range.policy, "nothing has tested the size"},
                 .help = concat("return first if `", range.stop.text(), " <= ", range.start, '`')};
}

} // namespace

extern const Rule definition{
    "kokkos-reversed-range",
    Severity::Note,
    "A range starts at a positive constant and ends at a view's size, which may be smaller than "
    "the start.",
    R"text(
Kokkos aborts if a `RangePolicy` starts after its end. So `RangePolicy(1, x.size())` fails for an
empty view, such as that of an MPI rank with no work.

Not reported: a size that the function compares with anything before the dispatch.
)text",
    R"code(
#include <Kokkos_Core.hpp>

void differences(Kokkos::View<double*> x, Kokkos::View<double*> out) {
  const auto n = x.extent(0);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n), KOKKOS_LAMBDA(int i) { out(i) = x(i) - x(i - 1); });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void differences(Kokkos::View<double*> x, Kokkos::View<double*> out) {
  const auto n = x.extent(0);
  if (n < 2)
    return;
  Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n), KOKKOS_LAMBDA(int i) { out(i) = x(i) - x(i - 1); });
}
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::kokkos_reversed_range
