#include "rules/common/bounds.h"

namespace kernlint::rules::kokkos_repeated_index {

extern const Rule definition{
    "kokkos-repeated-index",
    Severity::Note,
    "An access uses the same index for two axes, unlike the other accesses to that view.",
    R"text(
In a stencil over three or more axes, `a(i, j + 1, i)` among accesses like `a(k, j, i)` is usually a
typo. It goes out of bounds only if the axes differ in length, so tests on a cubic grid can miss it.

The access is reported if at least three other accesses to the same view agree on a different index
for that axis. If the suspect pattern occurs twice, twelve other accesses must agree.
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
