// Which of a module's star imports give each name. A package may gather hundreds of modules that
// way, and each of its importers would otherwise run all those imports to find one name.
#pragma once

#include "analyzer/python/names/project.h"

namespace kernlint::python {

struct StarIndex {
  /// In the order of the imports. Empty unless the module has many star imports, all at its top
  /// level, and all of the project's modules whose names can be read off their text.
  std::map<std::string, std::vector<ModulePlace>, std::less<>> givers;
  /// Stands for `givers`, in the cache.
  std::uint64_t hash = 0;
};

StarIndex find_star_index(Project& project, const std::string& path);

} // namespace kernlint::python
