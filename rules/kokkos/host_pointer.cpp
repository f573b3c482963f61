#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_host_pointer {
namespace {

Verdict verdict(const kokkos::HostPointer& fact) {
  using Kind = kokkos::HostPointer::Kind;
  Finding finding{.message = concat("a device kernel reaches host memory through `", fact.name,
                                    "`; on a GPU, this aborts"),
                  .primary = {fact.use, "this runs on the device"},
                  .labels = {{fact.dispatch.before('('), "in this kernel"}},
                  .topic = concat(fact.dispatch.file->path(), fact.dispatch.begin),
                  .unless = {ProjectFact{ProjectFact::Kind::HostOnly}}};
  switch (fact.kind) {
  case Kind::Memory:
    finding.labels.push_back({fact.evidence, "allocated on the host"});
    finding.help = "keep the data in a `Kokkos::View`";
    break;
  case Kind::Pointer:
    finding.labels.push_back({fact.evidence, "host code follows the same pointer"});
    finding.help =
        "before the dispatch, copy what the kernel needs into a local variable or a member";
    break;
  case Kind::Reference:
    finding.labels.push_back({fact.evidence, "a reference to a variable of the host"});
    finding.help = "make the member a copy; that of a view is cheap";
    break;
  case Kind::VirtualBase:
    finding.message =
        concat("the functor `", fact.name, "` has a virtual base, which a GPU cannot find");
    finding.primary.message = "its offset lies in a table in host memory";
    finding.help = "inherit without `virtual`";
    break;
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "kokkos-host-pointer",
    Severity::Warning,
    "A pointer, a reference or a virtual base takes a device kernel to host memory.",
    R"text(
A functor is copied to the device byte for byte, so what it points to stays on the host. On a CPU build
this passes every test. Reported:

- a pointer to numbers in memory from `new`, `malloc` or a `std::vector`;
- a pointer to one of your classes, which the kernel follows with `->` and host code does too;
- a member that is a reference to a host variable, or to a pointer that the kernel follows;
- a virtual base, which is found through a table in host memory.

A kernel gets one finding. Not reported: a pointer that the kernel only carries or compares, and one that only
kernels follow.
)text",
    R"code(
#include <Kokkos_Core.hpp>

struct Scale {
  const double& factor;
  Kokkos::View<double*> x;
  KOKKOS_FUNCTION void operator()(int i) const { x(i) *= factor; }
};

void halve(Kokkos::View<double*> x) {
  const double half = 0.5;
  Kokkos::parallel_for(x.extent(0), Scale{half, x});
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

struct Scale {
  const double factor;
  Kokkos::View<double*> x;
  KOKKOS_FUNCTION void operator()(int i) const { x(i) *= factor; }
};

void halve(Kokkos::View<double*> x) {
  const double half = 0.5;
  Kokkos::parallel_for(x.extent(0), Scale{half, x});
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_host_pointer
