#include "rules/witness.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const analyses::Race& race) {
  if (race.setting.framework != "numba" || is_certain(race) || race.first.by.iteration.empty())
    return std::nullopt;
  return describe(
      race,
      "if indices can repeat, give each thread a row of its own and sum the rows, or use `range`");
}

} // namespace

extern const Rule numba_possible_race{
    "numba-possible-race",
    Severity::Note,
    "Iterations of a `prange` update an element through an index that is loaded from data.",
    R"(
An update such as `+=` reads, adds and writes. If two indices are equal, both may read the old value,
and one update is lost. That is harmless where the indices never repeat, so this fails no build.

Not reported: a plain store through such an index; rows that the loop variable chooses.
)",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    for i in prange(len(x)):
        out[x[i]] += 1
)code",
    R"code(
from numba import njit, prange

@njit(parallel=True)
def total(x, out):
    for i in prange(len(x)):
        out[i, x[i]] += 1
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
