#include "analyzer/index/import_graph.h"

#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {

using Paths = ImportGraph::Paths;

Paths ImportGraph::with_importers(Paths paths) const {
  std::vector<std::string> pending(paths.begin(), paths.end());
  while (!pending.empty()) {
    const auto next = importers_.find(pending.back());
    pending.pop_back();
    if (next == importers_.end())
      continue;
    for (const std::string& path : next->second) {
      if (paths.insert(path).second)
        pending.push_back(path);
    }
  }
  return paths;
}

void ImportGraph::add(const std::string& importer, const Paths& imported) {
  for (const std::string& path : imported)
    importers_[path].insert(importer);
}

Paths imported_files(Project& project, const std::string& importer,
                     const std::vector<ImportReference>& references,
                     llvm::function_ref<bool(std::string_view)> is_modelled) {
  Paths files;
  const auto add = [&](const std::optional<ModulePlace>& place) {
    if (place && !place->file.empty() && !is_modelled(project.module_name(place->file)))
      files.insert(place->file);
  };
  for (const ImportReference& reference : references) {
    const std::string_view dotted = reference.module;
    const auto is_own = [&](const std::string& name) {
      return !is_modelled(concat(dotted, '.', name));
    };
    std::optional<ModulePlace> base;
    std::string_view rest = dotted;
    if (reference.level > 0) {
      base = project.enclosing_package(importer, reference.level);
    } else if (!is_modelled(dotted) || std::ranges::any_of(reference.names, is_own)) {
      const std::string_view top = dotted.substr(0, dotted.find('.'));
      base = project.find_top_level(importer, top);
      rest.remove_prefix(std::min(top.size() + 1, dotted.size()));
      // `import a.b` binds `a`.
      if (reference.names.empty())
        add(base);
    }
    const auto module = base ? project.find_below(*base, rest) : std::nullopt;
    if (!module)
      continue;
    bool takes_attributes = reference.names.empty();
    for (const std::string& name : reference.names) {
      const auto submodule = project.find_below(*module, name);
      add(submodule);
      takes_attributes |= !submodule;
    }
    if (takes_attributes)
      add(module);
  }
  return files;
}

} // namespace kernlint::python
