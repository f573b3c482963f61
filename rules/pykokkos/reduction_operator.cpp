#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_reduction_operator {
namespace {

Verdict verdict(const pykokkos::AccumulatorUpdate& update) {
  return Finding{.message =
                     concat("the accumulator `", update.name,
                            "` is not added to here, but PyKokkos always sums the threads' parts"),
                 .primary = {update.span, "each thread starts from 0"},
                 .help = "store each candidate in a view and reduce that on the host, or use "
                         "`pk.atomic_fetch_max` and its kin",
                 .unless = {update.unless}};
}

} // namespace

extern const Rule definition{
    "pykokkos-reduction-operator",
    Severity::Error,
    "An accumulator is updated with an operation other than addition.",
    R"text(
Each thread's accumulator starts at 0, and PyKokkos adds up the threads' partial results. So a
product, a maximum or a plain assignment gives a wrong number that depends on the number of threads.

Not reported: `+=`, `-=` and `acc = acc + x`, also under a condition; reads; a workunit that is
launched with `reducer=`.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def product(i: int, acc: pk.Acc[float], x: pk.View1D[float]):
    acc *= x[i]
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def product(i: int, acc: pk.Acc[float], x: pk.View1D[float]):
    acc += log(x[i])
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_reduction_operator
