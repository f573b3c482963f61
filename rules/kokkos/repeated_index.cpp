#include "rules/common/bounds.h"

namespace kernlint::rules::kokkos_repeated_index {

extern const Rule definition{
    "kokkos-repeated-index",
    Severity::Note,
    "One access uses an index twice, where the others use each once.",
    R"text(
In a stencil over three or more axes, one subscript has the index of another axis, and at least three
other accesses to that view agree on an index of its own; twelve, if the odd one stands twice. That is mostly a
typing mistake, which shows only on a grid that is no cube.
)text",
    R"code(
#include <Kokkos_Core.hpp>

void smooth(Kokkos::View<double***> a, Kokkos::View<double***> out, int n) {
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> inner({1, 1, 1}, {n, n, n});
  Kokkos::parallel_for("smooth", inner, KOKKOS_LAMBDA(int k, int j, int i) {
    out(k, j, i) = a(k, j, i - 1) + a(k, j, i + 1) + a(k, j - 1, i) + a(i, j + 1, i);
  });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void smooth(Kokkos::View<double***> a, Kokkos::View<double***> out, int n) {
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> inner({1, 1, 1}, {n, n, n});
  Kokkos::parallel_for("smooth", inner, KOKKOS_LAMBDA(int k, int j, int i) {
    out(k, j, i) = a(k, j, i - 1) + a(k, j, i + 1) + a(k, j - 1, i) + a(k, j + 1, i);
  });
}
)code",
    nullptr,
    report_odd_subscripts,
    hazards,
};

} // namespace kernlint::rules::kokkos_repeated_index
