// Which operations a run needs. An analysis looks at few accesses, and most of a kernel decides
// neither their addresses nor whether a thread gets to them.
#pragma once

#include "analyzer/analyses/symbolic/structure.h"

namespace kernlint::analyses {

enum class Role : std::uint8_t { Skipped, Run, Logged };
/// By operation.
using Slice = std::vector<Role>;

using AccessFilter = llvm::function_ref<bool(ir::OpId)>;

/// The accesses that `is_watched` takes, the barriers and the assertions, with all that they depend
/// on. A null filter takes each access. The stored values count only `with_values`.
Slice slice_of(const Structure& structure, AccessFilter is_watched, bool with_values);

} // namespace kernlint::analyses
