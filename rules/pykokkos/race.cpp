#include "rules/common/races.h"
#include "rules/pykokkos/vocabulary.h"

namespace kernlint::rules::pykokkos_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races(
      {.words = pykokkos_words,
       .for_one_access =
           "use `pk.atomic_add` or `pk.parallel_reduce`; in a team, `pk.single` runs code once",
       .for_two_accesses = "write the results to a second view"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "pykokkos-race",
    Severity::Error,
    "Two iterations touch one element of a view without atomics, and one writes.",
    R"(
The index does not tell the iterations apart, or the workunit writes `v[i]` and reads `v[i - 1]`, also
where one array is passed under two names. A condition on data does not keep iterations apart.

Not reported: `pk.atomic_*` and `pk.single`; iterations that all store one value; a range of one;
any file that names `Serial`, `Debug` or the trait `Atomic`.
)",
    R"code(
import pykokkos as pk

@pk.workunit
def count(i: int, keys: pk.View1D[pk.int32], bins: pk.View1D[pk.int32]):
    bins[i % 4] += 1
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def count(i: int, keys: pk.View1D[pk.int32], bins: pk.View1D[pk.int32]):
    pk.atomic_add(bins, [i % 4], 1)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::pykokkos_race
