#include "rules/witness.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const analyses::Race& race) {
  if (race.setting.framework != "kokkos" || is_certain(race))
    return std::nullopt;
  return describe(race, "if indices can repeat, use `Kokkos::atomic_add` or a `ScatterView`");
}

} // namespace

extern const Rule kokkos_possible_race{
    "kokkos-possible-race",
    Severity::Note,
    "Iterations update an element through an index that is loaded from data.",
    R"(
An update such as `+=` reads, adds and writes. If two indices are equal, both may read the old value,
and one update is lost. That is harmless where the indices never repeat, so this fails no build.

Not reported: a plain store through such an index; atomic views; `ScatterView`.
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
    check_each<verdict>,
};

} // namespace kernlint::rules
