#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_alloc_in_kernel {
namespace {

Verdict verdict(const kokkos::AllocationInKernel& allocation) {
  const bool is_copy = allocation.function == "deep_copy";
  return Finding{
      .message = allocation.function.empty()
                     ? "a kernel allocates a view, which only host code can do"
                     : concat("a kernel calls `Kokkos::", allocation.function,
                              "`, which only host code can do"),
      .primary = {allocation.call, allocation.function.empty() ? "a view with a label allocates"
                                                               : "this runs in a kernel"},
      .labels = {{allocation.dispatch.before('('), "in this kernel"}},
      .help = is_copy ? "copy with a loop, or with `Kokkos::Experimental::local_deep_copy`"
                      : "allocate before the kernel and take a `subview` for each iteration, or "
                        "use team scratch memory"};
}

} // namespace

extern const Rule definition{
    "kokkos-alloc-in-kernel",
    Severity::Error,
    "A kernel allocates a view, or calls `create_mirror`, `resize`, `realloc` or `deep_copy`.",
    R"(
These operations launch kernels of their own and wait for them, so only host code may use them. With
the OpenMP backend the program hangs. nvcc only warns about the call.

Not reported: subviews, copies of views, unmanaged views over a pointer, scratch views,
`local_deep_copy`, and kernels in `Kokkos::Serial`.
)",
    R"code(
#include <Kokkos_Core.hpp>

void assemble(int elements, int nodes) {
  Kokkos::parallel_for(elements, KOKKOS_LAMBDA(int e) {
    Kokkos::View<double*> work("work", nodes);
    work(0) = e;
  });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void assemble(int elements, int nodes) {
  Kokkos::View<double**> all("work", elements, nodes);
  Kokkos::parallel_for(elements, KOKKOS_LAMBDA(int e) {
    auto work = Kokkos::subview(all, e, Kokkos::ALL);
    work(0) = e;
  });
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_alloc_in_kernel
