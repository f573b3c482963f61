// Who imports whom. A launch may stand in a file that only imports its kernel's module, so the
// files worth parsing are those that name a framework, and all that import them.
#pragma once

#include "analyzer/index/import_scan.h"
#include "analyzer/python/names/project.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

namespace kernlint::python {

class ImportGraph {
public:
  using Paths = std::set<std::string>;

  void add(const std::string& importer, const Paths& imported);
  /// `paths` and the files that import them, directly or not.
  Paths with_importers(Paths paths) const;

private:
  std::map<std::string, Paths> importers_;
};

/// The project's files from which `importer` can take names. Modules whose dotted name
/// `is_modelled` are never read from the project, and are left out.
ImportGraph::Paths imported_files(Project& project, const std::string& importer,
                                  const std::vector<ImportReference>& references,
                                  llvm::function_ref<bool(std::string_view)> is_modelled);

} // namespace kernlint::python
