#include "rules/common/races.h"
#include "rules/kokkos/vocabulary.h"

namespace kernlint::rules::kokkos_possible_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_possible_races(
      {.words = kokkos_words,
       .for_one_access = "if indices can repeat, use `Kokkos::atomic_add` or a `ScatterView`"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-possible-race",
    Severity::Note,
    "Iterations update an element through an index that is loaded from data.",
    R"(
An update such as `+=` is not atomic: it reads, adds and writes. If two threads load the same index,
both may read the old value, and one update is lost. The code is correct if the indices never
repeat. kernlint cannot know that, so the finding is only a note and does not fail a build.

Not reported: a plain store (`=`) through such an index; atomic views; `ScatterView`.
)",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> labels, Kokkos::View<int*> bins, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { bins(labels(i)) += 1; });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> labels, Kokkos::View<int*> bins, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_inc(&bins(labels(i))); });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::kokkos_possible_race
