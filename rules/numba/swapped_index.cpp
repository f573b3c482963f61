#include "analyzer/analyses/bounds/bounds.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_swapped_index {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::SwappedCounter& found :
       analysis.results<analyses::find_swapped_counters>()) {
    const std::string extent = to_string(found.extent);
    const std::string stop = to_string(found.stop);
    findings.push_back(
        {concat("this index runs up to `", stop, "`, but that axis of `", found.buffer, "` has `",
                extent, "` elements"),
         {found.access, concat("out of bounds if `", stop, "` is larger")},
         {{found.own_loop.before(':'), "this loop is the one over that axis"}},
         "check which loop's counter belongs here, or assert that the sizes are equal"});
  }
}

} // namespace

extern const Rule definition{
    "numba-swapped-index",
    Severity::Note,
    "An axis is indexed by the counter of a loop over another size.",
    R"text(
A function allocates an axis for one size, and has two nested loops: one over that size, and one over an
unrelated size. An index from the second loop stays in bounds only while that size is no larger, so tests
with equal sizes miss it. Numba does not check bounds.

Not reported: arrays that the function is given, sizes that an assertion or a test compares with each other, and an access
under an `if` within the loops.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def distances(x, y):
    out = np.zeros((len(x), len(y)))
    for i in range(len(x)):
        for j in range(len(y)):
            out[j, i] = abs(x[i] - y[j])
    return out
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def distances(x, y):
    out = np.zeros((len(x), len(y)))
    for i in range(len(x)):
        for j in range(len(y)):
            out[i, j] = abs(x[i] - y[j])
    return out
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::numba_swapped_index
