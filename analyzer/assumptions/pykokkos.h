// The assumptions of PyKokkos.
#pragma once

#include "analyzer/assumptions/assumption.h"

#include <array>

namespace kernlint::assumptions {

inline constexpr Assumption file_runs_serially{
    "file-runs-serially", "The iterations of this workunit run one after another.",
    "The file uses `pk.Serial`. The execution space may be selected by `pk.set_default_space`, by "
    "a policy or by a program option, so races are not reported for any launch in that file."};

inline constexpr Assumption file_uses_atomic_views{
    "file-uses-atomic-views", "The views that this workunit writes have the trait `Atomic`.",
    "The file uses `pk.Atomic`, which makes `count[0] += 1` an atomic update. The trait can be set "
    "on a view or in a decorator, and kernlint does not track which views have it."};

inline constexpr Assumption file_runs_as_python{
    "file-runs-as-python", "This function runs as plain Python, and is never translated to C++.",
    "The file uses the execution space `pk.Debug`, in which PyKokkos calls a workunit in a Python "
    "loop. So the translator's restrictions do not apply, and there are no races."};

inline constexpr std::array of_pykokkos{&file_runs_serially, &file_uses_atomic_views,
                                        &file_runs_as_python};

} // namespace kernlint::assumptions
