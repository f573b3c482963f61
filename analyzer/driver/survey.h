// Which files are worth parsing. Most files of a project hold no kernel and no launch, and a scan
// of their bytes and tokens shows that at a fiftieth of the cost of a parse.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/python/names/project.h"

#include <set>

namespace kernlint::driver {

struct Survey {
  /// The files to evaluate: those of the checked files that may hold a kernel or a launch, and the
  /// project's other files that may launch their kernels.
  std::vector<std::string> roots;
  /// Checked files that cannot be read, or whose kernels are of a kind that is not checked.
  std::vector<Skipped> skipped;
};

/// `project_folders` are searched for the files that import the `checked` ones.
Survey survey(const FileSystem& files, python::Project& project,
              const std::set<std::string>& checked, const std::vector<std::string>& project_folders,
              unsigned jobs);

} // namespace kernlint::driver
