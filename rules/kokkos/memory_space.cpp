#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_memory_space {
namespace {

Finding describe(const kokkos::ForeignAccess& access) {
  const bool is_device_view = access.owner == kokkos::Owner::Device;
  return Finding{
      .message = concat(is_device_view ? "host code " : "a device kernel ",
                        access.is_write ? "writes " : "reads ",
                        is_device_view ? "a view in device memory" : "a view in host memory",
                        "; on a GPU, this aborts"),
      .primary = {access.host_call.or_else(access.access),
                  is_device_view ? "this runs on the host" : "this runs on the device"},
      .labels = {{access.origin, is_device_view ? "made in device memory" : "made in host memory"},
                 {access.access, "the element is touched here"},
                 {access.dispatch.before('('), "in this kernel"}},
      .help = is_device_view ? "use a mirror from `Kokkos::create_mirror_view`, and "
                               "`Kokkos::deep_copy` between the two"
                             : "use the device view here, after a `Kokkos::deep_copy` into it",
      .unless = {ProjectFact{ProjectFact::Kind::HostOnly}}};
}

/// One mirror mends all the accesses of a function to one view, so only the first is shown.
void check(const ir::Facts& facts, Findings& findings) {
  std::set<std::pair<Span, std::string_view>> seen;
  for (const ir::Site& site : facts.sites) {
    const auto* access = std::any_cast<kokkos::ForeignAccess>(&site.cases.front());
    if (access && (access->name.empty() ||
                   seen.emplace(access->host_call.or_else(access->function), access->name).second))
      findings.push_back(describe(*access));
  }
}

} // namespace

extern const Rule definition{
    "kokkos-memory-space",
    Severity::Warning,
    "Host code accesses an element of a device view, or a device kernel accesses an element of a "
    "host view.",
    R"(
In a CPU build all memory spaces are host memory, so the code passes its tests. On a GPU the program
aborts. For that reason, a view in the default memory space always counts as a device view.

Passing a device view's `data()` to a standard algorithm or to `memcpy` is reported too. Each view
is reported once per function.

Not reported:

- `extent`, `size` and `subview`, which access no element;
- passing `data()` to a function whose body kernlint cannot see;
- shared and pinned memory spaces;
- a `KOKKOS_FUNCTION` or a lambda with no visible caller;
- a memory space that is a parameter of a template that is never instantiated;
- host code in a file where an inactive `#if` branch defines macros that launch kernels, since a GPU
  build may run that code on the device.
)",
    R"code(
#include <Kokkos_Core.hpp>

double first(Kokkos::View<double*> x) { return x(0); }
)code",
    R"code(
#include <Kokkos_Core.hpp>

double first(Kokkos::View<double*> x) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x)(0);
}
)code",
    check,
};

} // namespace kernlint::rules::kokkos_memory_space
