// The assumptions of PyKokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption file_runs_serially{
    "file-runs-serially", "The iterations of this workunit run one after another.",
    "Its file uses `pk.Serial`. The space may be set by `pk.set_default_space`, by a policy or by "
    "an option of the program, so races are not reported for any launch in that file."};

inline constexpr Assumption file_uses_atomic_views{
    "file-uses-atomic-views", "The views that this workunit writes have the trait `Atomic`.",
    "Its file uses `pk.Atomic`, which makes `count[0] += 1` an atomic update. The trait may be "
    "given to a view or to a decorator, and which views have it is not followed."};

inline constexpr Assumption file_runs_as_python{
    "file-runs-as-python", "This function runs as plain Python, and is never translated to C++.",
    "Its file uses the execution space `pk.Debug`, in which PyKokkos calls a workunit in a Python "
    "loop. So the limits of the translator do not apply, and nothing races."};

inline constexpr std::array of_pykokkos{&file_runs_serially, &file_uses_atomic_views,
                                        &file_runs_as_python};

} // namespace kernlint::assumptions
