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
    "Two iterations access the same element of a view without atomics, and at least one writes it.",
    R"(
The result then depends on which iteration runs first. Either several iterations compute the same
index, as in `bins[i % 4] += 1`, or the workunit writes `v[i]` and reads `v[i - 1]`. This is also
found if one array is passed for two parameters. An access under a condition on run-time data is
still reported, since two iterations may both meet the condition.

Not reported: `pk.atomic_*` and `pk.single`; iterations that all store the same value; a range with
one iteration; any file that uses `Serial`, `Debug` or the memory trait `Atomic`.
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
