#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_view_lifetime {
namespace {

Verdict verdict(const kokkos::LateDestruction& late) {
  return Finding{
      .message = concat(late.is_view ? "the view `" : "a view in `", late.name,
                        "` is freed after Kokkos is finalized"),
      .primary = {late.variable, late.is_static ? "this lives until the program exits"
                                                : "this lives to the end of its scope"},
      .labels = {{late.finalize, late.is_guard ? "this guard ends first, and finalizes Kokkos"
                                               : "Kokkos is finalized here"},
                 {late.allocation.contains(late.variable) ? Span() : late.allocation,
                  "allocated here"}},
      .help = late.is_static ? concat("reset it before the end, as in `", late.name,
                                      " = {};`, or do so in a `Kokkos::push_finalize_hook`")
              : late.is_guard
                  ? "declare the guard first"
                  : "put the code between `initialize` and `finalize` in braces of its own"};
}

} // namespace

extern const Rule definition{
    "kokkos-view-lifetime",
    Severity::Error,
    "A view is freed after `Kokkos::finalize`.",
    R"(
A view frees its memory when its last copy is destroyed. If that happens after `Kokkos::finalize`,
the program aborts. A view, or an object that holds one, is reported if it is:

- declared in the same scope as the call of `finalize`;
- a static or global variable;
- declared before the `ScopeGuard`.

Not reported: views in an inner scope that ends earlier, views that are reset first (also by a
finalize hook), and views that are unmanaged or were never allocated.
)",
    R"code(
#include <Kokkos_Core.hpp>

int main(int argc, char* argv[]) {
  Kokkos::initialize(argc, argv);
  Kokkos::View<double*> x("x", 10);
  Kokkos::finalize();
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> x("x", 10);
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_view_lifetime
