// Which functions are worth evaluating, found without parsing any file.
//
// The index has two levels. `ImportGraph` says which files can see a framework or a checked file
// at all. For those, a call graph joins the names of their outlines: a statement points to each
// global that it mentions, and an imported name to the definition that it stands for. A mention
// counts as a call, so callbacks, decorators and tables of functions need no special treatment.
//
// Two marks then spread from each definition to all that mention it:
//
// - it reaches a framework, so it may hold or lead to a kernel or a launch;
// - it reaches a checked file, so what it does may be reported.
//
// A function is evaluated as a root only if it has both, and a file only if some statement has:
//
//     from ops import scale, version   # `ops.py` is checked; `scale` launches a kernel
//     def forward(x): return scale(x)  # a root
//     def about(): return version()    # no root, though it still runs if a root calls it
//
// The graph errs towards more edges. A mention of a class counts as one of all its methods.
//
// In a large project nearly everything reaches everything, through classes such as a global
// configuration, and such distant callers know nothing of a kernel's arguments. So two kinds of
// statement are taken nearest first, and only as far as `max_caller_files` allows: the callers
// outside the checked files, and the checked ones that `find_visible_callers` leaves out.
#pragma once

#include "analyzer/index/call_graph.h"
#include "analyzer/python/names/project.h"

#include <map>
#include <set>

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

struct IndexedProject {
  /// By path. A file that has none leads nowhere.
  std::map<std::string, Outline> outlines;
  const std::set<std::string>& checked;
  /// A dotted name with one of these parts is a framework's, or stands for one.
  std::set<std::string, std::less<>> framework_names;
  KnownNames names;
  /// Whether a module of this dotted name is known by its models.
  bool (*is_modelled)(std::string_view);
};

/// For each file that has an outline.
std::map<std::string, Relevance> find_relevance(Project& project, const IndexedProject& indexed);

} // namespace kernlint::python
