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
On a GPU, three operations return before their work is done: a kernel launch, a reduction into a
view, and a `deep_copy` with an execution space argument. Host backends wait for them, so tests on a
CPU pass.

Until a fence, the host may get stale values if it reads a shared, pinned or host view, passes
`data()` to `memcpy` or MPI, or reads a scalar that such a `deep_copy` fills.

Not reported:

- a use in a later kernel;
- a use after something that waits for the device: a `fence`, a two-argument `deep_copy`, a
  reduction into a scalar, or an allocation;
- a use after a call whose body kernlint cannot see, since it may contain a fence.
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
