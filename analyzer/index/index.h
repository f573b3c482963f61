// Which functions are worth evaluating, found without parsing any file.
//
// The index has two levels. `ImportGraph` says which files can see a framework or a checked file
// at all. For those, `CallGraph` says of each definition:
//
// - whether it reaches a framework, so that it may hold or lead to a kernel or a launch;
// - whether it reaches a checked file, so that what it does may be reported.
//
// A function is evaluated as a root only if it does both, and a file only if some statement does:
//
//     from ops import scale, version   # `ops.py` is checked; `scale` launches a kernel
//     def forward(x): return scale(x)  # a root
//     def about(): return version()    # no root, though it still runs if a root calls it
//
// Distant callers know nothing of a kernel's arguments. So two kinds of statement are taken nearest
// first, and only as far as `max_caller_files` allows: the callers outside the checked files, and
// the checked ones that `find_visible_callers` leaves out. In a neighbourhood, the only callers
// outside the checked files are the visible ones.
#pragma once

#include "analyzer/index/call_graph.h"

namespace kernlint::python {

/// Of the files that are evaluated only for their calls into the checked ones. Those that call them
/// directly are all evaluated, however many they are.
inline constexpr std::size_t max_caller_files = 128;

/// What the evaluation of one file may leave out. The names are those of its top-level functions
/// and classes, and of methods as `Class.method`, sorted.
struct Relevance {
  /// Some statement reaches both a framework and a checked file.
  bool is_needed = true;
  /// These lead to no kernel. A statement elsewhere may still make a kernel of one.
  std::vector<std::string> without_kernels;
  /// These lead to no checked file.
  std::vector<std::string> unrelated;
  /// It is checked, and `max_caller_files` has left out some of its callers.
  bool has_unread_callers = false;
};

/// For each file that has an outline.
std::map<std::string, Relevance> find_relevance(Project& project, const IndexedProject& indexed);

} // namespace kernlint::python
