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
    "Host code touches an element of a device view, or a device kernel one of a host view.",
    R"(
On a CPU build all spaces are one, so this passes every test. On a GPU the program aborts. A view in the
default space counts as a device view, whatever the build at hand. Each function gets one
finding for each view.

A device view's `data()` counts too, where a standard algorithm or `memcpy` gets it.

Not reported: `extent`, `size`, `subview` and passing `data()` to code out of sight; shared and pinned spaces; a
`KOKKOS_FUNCTION` or a lambda whose caller is out of sight; a space that is a template parameter and
is never instantiated; and host code, where an `#if` leaves out macros that dispatch.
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
