// Which files are worth parsing. Most files of a project hold no kernel and no launch, and a scan
// of their bytes and tokens shows that at a fiftieth of the cost of a parse.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/index/import_graph.h"
#include "analyzer/index/index.h"
#include "analyzer/support/cancellation.h"

#include <set>

namespace kernlint::driver {

class Cache;

struct Survey {
  /// The files to evaluate: those of the checked files that may hold a kernel or a launch, and the
  /// project's other files that may launch their kernels.
  std::vector<std::string> roots;
  /// Checked files that may hold C++, or kernels in a language that is not read.
  std::vector<std::string> foreign;
  /// What each root's evaluation may leave out. A root with no entry is evaluated in full.
  std::map<std::string, python::Relevance> relevance;
  /// The lengths of the roots.
  std::map<std::string, std::size_t> sizes;
  /// Checked files that cannot be read, or whose kernels are of a kind that is not checked.
  std::vector<Skipped> skipped;
  /// Checked files that may hold a suppression comment.
  std::set<std::string> commented;
  /// All that were scanned, and who imports whom.
  std::vector<std::string> files;
  python::ImportGraph graph;
  /// Files that bear on findings in files that they do not import.
  std::set<std::string> far_reaching;
};

/// The files to survey.
struct SearchSpace {
  const std::set<std::string>& checked;
  /// They are searched for the files that import the checked ones.
  const std::set<std::string>& others;
  /// A file must hold one of these texts to import one that is in neither set. None if that is not
  /// known.
  std::optional<std::set<std::string>> outside_names;
  /// The files that are open in an editor, which shows types in all their functions. May be null.
  const std::set<std::string>* open = nullptr;
};

Survey survey(const FileSystem& files, python::Project& project, const SearchSpace& space,
              const Cache& cache, unsigned jobs, Cancellation cancellation);

} // namespace kernlint::driver
