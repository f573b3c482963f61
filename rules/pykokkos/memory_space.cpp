#include "analyzer/frameworks/pykokkos/spaces.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_memory_space {
namespace {

Verdict verdict(const pykokkos::HostView& view) {
  return Finding{.message = concat('`', view.name,
                                   "` is a view of host memory, but this workunit runs on a GPU"),
                 .primary = {view.span, "runs in the default space"},
                 .labels = {{view.made, "wraps a NumPy array"}, {view.space, "is a GPU"}},
                 .help = "wrap a CuPy array instead, or allocate a `pk.View` and fill it"};
}

} // namespace

extern const Rule definition{
    "pykokkos-memory-space",
    Severity::Warning,
    "A workunit that runs on a GPU gets a view of a NumPy array.",
    R"text(
`pk.array` wraps an array without copying it, so a view of a NumPy array stays in host memory. After
`pk.set_default_space(pk.Cuda)` or `pk.HIP`, a workunit expects views in the device's memory.

Not reported: a launch with a policy object, which may select another execution space; CuPy's
arrays.
)text",
    R"code(
import numpy as np
import pykokkos as pk

@pk.workunit
def halve(i: int, data: pk.View1D[pk.double]):
    data[i] = data[i] / 2

pk.set_default_space(pk.Cuda)
pk.parallel_for(12, halve, data=pk.array(np.ones(12)))
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def halve(i: int, data: pk.View1D[pk.double]):
    data[i] = data[i] / 2

pk.set_default_space(pk.Cuda)
pk.parallel_for(12, halve, data=pk.View([12], pk.double))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_memory_space
