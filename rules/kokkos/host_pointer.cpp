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
    finding.help = "store the member by value; copying a view is cheap";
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
    "A device kernel accesses host memory through a pointer, a reference or a virtual base class.",
    R"text(
Kokkos copies a functor to the device byte for byte, so anything that it points to stays on the
host. The code works in a CPU build, and fails on a GPU.

Reported, once per kernel:

- a pointer to numbers that were allocated by `new`, `malloc` or a `std::vector`;
- a pointer to one of your classes that both the kernel and host code dereference with `->`;
- a reference member that refers to a host variable, or to a pointer that the kernel dereferences;
- a virtual base class, since its offset is stored in a table in host memory.

Not reported: a pointer that the kernel only copies or compares, and one that only kernels
dereference.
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
