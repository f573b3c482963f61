// The callers that may tell a kernel something about its arguments.
//
// In a large project nearly everything reaches everything in the call graph, through classes such
// as a global configuration. This search is stricter. A mention of a function counts as a call. A
// mention of a class calls only its constructor, its implicit methods, and those whose names stand
// in the same statement. A caller may be one file away, or three if it makes an array, as a test
// does.
#pragma once

#include "analyzer/index/call_graph.h"

namespace kernlint::python {

/// Both by node. A class is listed if one of its methods is.
struct VisibleCallers {
  std::vector<bool> is_caller;
  /// Its own callers in other files may be listed, whether or not it is.
  std::vector<bool> leads_on;
};

VisibleCallers find_visible_callers(const CallGraph& graph, std::span<const NodeId> callees,
                                    KnownNames names);

} // namespace kernlint::python
