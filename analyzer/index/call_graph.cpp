#include "analyzer/index/call_graph.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace kernlint::python {
namespace {

using llvm::StringRef;

class GraphBuilder : CallGraph {
public:
  GraphBuilder(Project& project, const IndexedProject& indexed)
      : project_(project), indexed_(indexed) {}

  CallGraph run() && {
    for (const auto& [path, outline] : indexed_.outlines)
      add_statements(module_at(project_.place_of(path)));
    // Resolving one name may ask for others.
    while (!pending_.empty()) {
      const Query query = pending_.back();
      pending_.pop_back();
      query.name.empty() ? resolve_module(query) : resolve_name(query);
    }
    for (const NodeId node : llvm::seq<NodeId>(nodes.size())) {
      if ((nodes[node].marks & ReachesCheckedFile) != 0)
        in_checked_files.push_back(node);
    }
    spread_marks();
    return std::move(static_cast<CallGraph&>(*this));
  }

private:
  struct Query {
    Module* module;
    StringRef name;
    NodeId node;
  };

  Module& module_at(const ModulePlace& place) {
    const auto [entry, is_new] = modules.try_emplace(place);
    if (is_new) {
      const auto own = indexed_.outlines.find(place.file);
      entry->second = {place, own == indexed_.outlines.end() ? nullptr : own->second,
                       indexed_.checked.contains(place.file)};
    }
    return entry->second;
  }

  NodeId add_node(const Module& home, const Outline::Part* part = nullptr) {
    nodes.push_back({.home = &home, .part = part});
    nodes.back().marks = home.is_checked                           ? ReachesCheckedFile
                         : home.outline || home.place.file.empty() ? 0
                                                                   : ReachesUnreadFile;
    return static_cast<NodeId>(nodes.size() - 1);
  }

  bool names_framework(StringRef dotted) const {
    return llvm::any_of(llvm::split(dotted, '.'), [&](StringRef part) {
      return indexed_.framework_names.contains(std::string_view(part));
    });
  }

  /// `user` mentions the dotted `name` of `module`.
  void use(NodeId user, Module& module, StringRef name) {
    const auto [entry, is_new] = module.names.try_emplace(name);
    if (is_new) {
      entry->second = add_node(module);
      nodes.back().is_package = name.empty() && !module.place.directory.empty();
      if (names_framework(name)) {
        nodes.back().marks |= ReachesFramework;
        at_frameworks.push_back(entry->second);
      }
      pending_.push_back({&module, entry->first(), entry->second});
    }
    nodes[entry->second].users.push_back(user);
  }

  void use(NodeId user, const Imported& imported, StringRef rest) {
    if (imported.is_framework)
      nodes[user].marks |= ReachesFramework;
    if (imported.is_framework && !imported.is_namesake)
      at_frameworks.push_back(user);
    const bool has_both = !imported.member.empty() && !rest.empty();
    if (imported.module)
      use(user, *imported.module, concat(imported.member, has_both ? "." : "", rest));
  }

  Imported find_module(const Module& importer, int level, StringRef dotted) {
    const auto place = project_.find_module(importer.place.file, level, dotted);
    const bool is_framework = names_framework(dotted);
    return {place ? &module_at(*place) : nullptr, "", is_framework,
            !names_framework(dotted.substr(dotted.rfind('.') + 1)) &&
                !(is_framework && indexed_.is_modelled(dotted))};
  }

  void add_import(Module& module, const ImportReference& reference) {
    Imported imported = find_module(module, reference.level, reference.module);
    if (reference.is_star)
      module.star_imports.push_back(imported);
    for (std::size_t i = 0; i < reference.variables.size(); ++i) {
      const std::string& variable = reference.variables[i];
      if (!reference.names.empty()) {
        const bool is_framework = names_framework(reference.names[i]);
        module.imports[variable].push_back({imported.module, reference.names[i],
                                            imported.is_framework || is_framework,
                                            imported.is_namesake && !is_framework});
        continue;
      }
      // `import a.b` binds `a`.
      if (!reference.has_alias)
        imported.module = find_module(module, 0, variable).module;
      module.imports[variable].push_back(imported);
    }
  }

  void add_statements(Module& module) {
    for (const ImportReference& reference : module.outline->imports)
      add_import(module, reference);
    for (const Outline::Statement& statement : module.outline->statements) {
      const NodeId node = add_node(module, &statement);
      nodes[node].methods = static_cast<std::uint32_t>(statement.methods.size());
      for (const Outline::Part& method : statement.methods)
        nodes[add_node(module, &method)].users = {node};
      module.statements.push_back(node);
      for (const std::string& name : statement.defines)
        module.definitions[name].push_back(node);
      for (NodeId part = node; part <= node + statement.methods.size(); ++part) {
        for (const std::string& name : nodes[part].part->mentions)
          use(part, module, name);
      }
      for (const std::string& name : statement.loads)
        use(node, find_module(module, 0, name), "");
    }
  }

  /// Whether a star import of the module can give `name`. A package that gathers hundreds of
  /// modules would otherwise get a node in each for every name.
  static bool may_give(const Imported& star, StringRef name) {
    const Module* module = star.module;
    return star.is_framework || !module || !module->outline || module->definitions.contains(name) ||
           module->imports.contains(name) || !module->star_imports.empty() ||
           !module->place.directory.empty();
  }

  void resolve_name(const Query& query) {
    Module& module = *query.module;
    const auto [first, rest] = query.name.split('.');
    if (const auto own = module.definitions.find(first); own != module.definitions.end()) {
      for (const NodeId statement : own->second)
        nodes[statement].users.push_back(query.node);
    }
    if (const auto own = module.imports.find(first); own != module.imports.end()) {
      for (const Imported& imported : own->second)
        use(query.node, imported, rest);
    }
    for (const Imported& imported : module.star_imports) {
      if (may_give(imported, first))
        use(query.node, imported, query.name);
    }
    if (module.place.directory.empty())
      return;
    if (const auto submodule = project_.find_below(module.place, first))
      use(query.node, module_at(*submodule), rest);
  }

  /// A module that is passed around may be asked for any of its names and submodules.
  void resolve_module(const Query& query) {
    Module& module = *query.module;
    for (const NodeId statement : module.statements)
      nodes[statement].users.push_back(query.node);
    for (const StringRef variable : module.imports.keys())
      use(query.node, module, variable);
    for (const Imported& imported : module.star_imports)
      use(query.node, imported, "");
    if (module.place.directory.empty())
      return;
    const std::string folder = module.place.directory + '/';
    for (auto file = indexed_.outlines.lower_bound(folder);
         file != indexed_.outlines.end() && file->first.starts_with(folder); ++file)
      use(query.node, module_at(project_.place_of(file->first)), "");
    const auto checked = indexed_.checked.lower_bound(folder);
    if (checked != indexed_.checked.end() && checked->starts_with(folder)) {
      nodes[query.node].marks |= ReachesCheckedFile;
      nodes[query.node].home = &module_at(project_.place_of(*checked));
    }
  }

  void spread_marks() {
    std::vector<NodeId> changed;
    llvm::append_range(changed, llvm::seq<NodeId>(nodes.size()));
    while (!changed.empty()) {
      const Node& node = nodes[changed.back()];
      changed.pop_back();
      for (const NodeId user : node.users) {
        if ((node.marks & ~nodes[user].marks) == 0)
          continue;
        nodes[user].marks |= node.marks;
        changed.push_back(user);
      }
    }
  }

  Project& project_;
  const IndexedProject& indexed_;
  std::vector<Query> pending_;
};

} // namespace

CallGraph build_call_graph(Project& project, const IndexedProject& indexed) {
  return GraphBuilder(project, indexed).run();
}

} // namespace kernlint::python
