#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::kokkos_host_call {
namespace {

Verdict verdict(const kokkos::HostCall& call) {
  if (!call.declaration) {
    return Finding{
        .message = concat("a device kernel uses `", call.name, "`, which exists on the host alone"),
        .primary = {call.call, "this runs on the device"},
        .labels = {{call.dispatch.before('('), "in this kernel"}},
        .help = "keep the data in a `Kokkos::View` or a `Kokkos::Array`, print with "
                "`Kokkos::printf`, or do this outside the kernel",
        .unless = {ProjectFact{ProjectFact::Kind::HostOnly}}};
  }
  return Finding{.message = concat("a device kernel calls `", call.name,
                                   "`, which is not marked for the device"),
                 .primary = {call.call, "this runs on the device"},
                 .labels = {{call.declaration, "declared for the host alone"},
                            {call.dispatch.before('('), "in this kernel"}},
                 .help = "declare it `KOKKOS_INLINE_FUNCTION` or `KOKKOS_FUNCTION`",
                 .unless = {ProjectFact{ProjectFact::Kind::HostOnly}}};
}

/// Drops a call that lies within another reported expression. `std::cout << a << b` is several
/// calls, and the allocation of a view constructs a string for its label.
void check(const ir::Facts& facts, Findings& findings) {
  Findings calls;
  judge(facts, verdict, calls);
  std::set<Span> wholes;
  for (const ir::Site& site : facts.sites) {
    if (const auto* allocation = std::any_cast<kokkos::AllocationInKernel>(&site.cases.front()))
      wholes.insert(allocation->call);
    else if (const auto* call = std::any_cast<kokkos::HostCall>(&site.cases.front());
             call && !call->declaration)
      wholes.insert(call->call);
  }
  std::ranges::copy_if(calls, std::back_inserter(findings), [&](const Finding& call) {
    return std::ranges::none_of(wholes, [&](Span whole) {
      return whole != call.primary.span && whole.contains(call.primary.span);
    });
  });
}

} // namespace

extern const Rule definition{
    "kokkos-host-call",
    Severity::Warning,
    "A device kernel calls a host-only function.",
    R"(
Every function that a kernel calls must be marked `KOKKOS_FUNCTION`, `KOKKOS_INLINE_FUNCTION` or
similar. The standard library's containers, strings, streams and smart pointers are not. The mistake
is easy to miss: g++ accepts the call, and nvcc only warns.

Not reported:

- `<cmath>`, `printf` and `assert`;
- `constexpr` functions, implicit and defaulted members, and lambdas;
- code under `KOKKOS_IF_ON_HOST`, and kernels in a host execution space;
- a function declared with one of the project's own macros, which may mark it for the device.
)",
    R"code(
#include <Kokkos_Core.hpp>

inline double square(double x) { return x * x; }

void square_all(Kokkos::View<double*> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = square(x(i)); });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

KOKKOS_INLINE_FUNCTION double square(double x) { return x * x; }

void square_all(Kokkos::View<double*> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = square(x(i)); });
}
)code",
    check,
};

} // namespace kernlint::rules::kokkos_host_call
