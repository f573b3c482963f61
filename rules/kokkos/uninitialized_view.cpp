#include "rules/common/initialisation.h"

namespace kernlint::rules::kokkos_uninitialized_view {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_unwritten_accumulators("drop `WithoutInitializing`, so that it starts at zero",
                                "give it a first value with `deep_copy`", analysis, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-uninitialized-view",
    Severity::Warning,
    "A kernel accumulates into an uninitialized view.",
    R"text(
A view allocated with `WithoutInitializing` starts with arbitrary values.

An update such as `+=` or `atomic_add` is reported if the kernel is the first use of the view, and
has no plain store to it.

Not reported: a view that is also reachable through a member or another function, since other code
may initialize it.
)text",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> keys, int n) {
  Kokkos::View<int*> counts(Kokkos::view_alloc(Kokkos::WithoutInitializing, "counts"), 256);
  Kokkos::parallel_for("count", n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&counts(keys(i)), 1); });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> keys, int n) {
  Kokkos::View<int*> counts("counts", 256);
  Kokkos::parallel_for("count", n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&counts(keys(i)), 1); });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::kokkos_uninitialized_view
