#include "rules/common/calls.h"

namespace kernlint::rules::kokkos_call_arguments {
namespace {

void check(const ir::Facts& facts, Findings& findings) {
  report_miscounted_calls(facts, "kokkos", findings);
}

} // namespace

extern const Rule definition{
    "kokkos-call-arguments",
    Severity::Error,
    "Device code calls a function with a number of arguments that none of its overloads takes.",
    R"text(
The compiler rejects such a call. See [`cuda-call-arguments`](cuda-call-arguments.md) for the calls that are checked.
)text",
    R"code(
#include <Kokkos_Core.hpp>

KOKKOS_INLINE_FUNCTION double ratio(double a, double b) { return a / (b + 1e-30); }

void compare(Kokkos::View<double*> x, Kokkos::View<double*> y) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = ratio(x(i) - y(i)); });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

KOKKOS_INLINE_FUNCTION double ratio(double a, double b) { return a / (b + 1e-30); }

void compare(Kokkos::View<double*> x, Kokkos::View<double*> y) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = ratio(x(i) - y(i), y(i)); });
}
)code",
    check,
};

} // namespace kernlint::rules::kokkos_call_arguments
