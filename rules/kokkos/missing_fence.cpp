#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_missing_fence {
namespace {

Verdict verdict(const kokkos::EarlyUse& use) {
  const std::string view = use.name.empty() ? "a view" : concat('`', use.name, '`');
  return Finding{.message = concat(use.function.empty() ? "host code reads "
                                                        : concat('`', use.function, "` gets "),
                                   view, " while the device may still be writing it"),
                 .primary = {use.use, "nothing has waited for the device"},
                 .labels = {{use.work.before('('), "this returns before its work is done"}},
                 .help = "call `Kokkos::fence()` in between",
                 .unless = {ProjectFact{ProjectFact::Kind::HostOnly}}};
}

} // namespace

extern const Rule definition{
    "kokkos-missing-fence",
    Severity::Warning,
    "The host uses a view that the device may still be writing.",
    R"(
On a GPU, a kernel, a reduction into a view and a `deep_copy` with an execution space all return at
once. Reading a shared, pinned or host view then gives old values, and so does handing `data()` to
`memcpy` or MPI. So does reading a scalar that such a `deep_copy` fills. Host backends wait, so tests on a CPU pass.

Not reported: one kernel after another; and a use after a `fence`, a `deep_copy` of two arguments, a
reduction into a scalar, an allocation, or a call that is out of sight.
)",
    R"code(
#include <Kokkos_Core.hpp>

double last_square(Kokkos::View<double*, Kokkos::SharedSpace> squares, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  return squares(n - 1);
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

double last_square(Kokkos::View<double*, Kokkos::SharedSpace> squares, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { squares(i) = i * i; });
  Kokkos::fence();
  return squares(n - 1);
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_missing_fence
