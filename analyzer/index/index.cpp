#include "analyzer/index/index.h"

#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

namespace kernlint::python {
namespace {

using llvm::StringRef;
using NodeId = std::uint32_t;

constexpr std::uint8_t reaches_framework = 1;
constexpr std::uint8_t reaches_checked_file = 2;
constexpr std::uint8_t reaches_both = reaches_framework | reaches_checked_file;

class CallGraph {
public:
  CallGraph(Project& project, const IndexedProject& indexed)
      : project_(project), indexed_(indexed) {
    for (const auto& [path, outline] : indexed.outlines)
      add_statements(module_at(project.place_of(path)));
    // Resolving one name may ask for others.
    while (!pending_.empty()) {
      const Query query = pending_.back();
      pending_.pop_back();
      query.name.empty() ? resolve_module(query) : resolve_name(query);
    }
    spread_marks();
    find_callers();
  }

  Relevance relevance_of(const std::string& path) {
    const Module& module = module_at(project_.place_of(path));
    Relevance relevance{.is_needed = needed_.contains(&module),
                        .has_unread_callers = cut_off_.contains(&module)};
    for (const auto& [name, statements] : module.definitions) {
      std::uint8_t marks = 0;
      for (const NodeId node : statements)
        marks |= nodes_[node].marks;
      if ((marks & reaches_checked_file) == 0)
        relevance.unrelated.emplace_back(name);
      else if ((marks & reaches_framework) == 0)
        relevance.without_kernels.emplace_back(name);
    }
    sort_and_deduplicate(relevance.unrelated);
    sort_and_deduplicate(relevance.without_kernels);
    return relevance;
  }

private:
  struct Module;
  struct Node {
    std::uint8_t marks = 0;
    std::vector<NodeId> users;
    /// Null unless it is a statement.
    const Module* module = nullptr;
    /// The module whose statement or name it is. For a package, a checked module within it.
    const Module* home = nullptr;
  };

  /// What an import binds to one variable: `member` of `module`, or the module itself.
  struct Imported {
    /// Null outside the project.
    Module* module = nullptr;
    StringRef member;
    bool is_framework = false;
  };

  struct Module {
    ModulePlace place;
    std::uint8_t marks = 0;
    std::vector<NodeId> statements;
    llvm::StringMap<std::vector<NodeId>> definitions;
    llvm::StringMap<std::vector<Imported>> imports;
    std::vector<Imported> star_imports;
    /// A node for each dotted name that was asked for. The empty name is the whole module.
    llvm::StringMap<NodeId> names;
  };

  struct Query {
    Module* module;
    StringRef name;
    NodeId node;
  };

  Module& module_at(const ModulePlace& place) {
    const auto [entry, is_new] = modules_.try_emplace(place, Module{place});
    if (is_new && indexed_.checked.contains(place.file))
      entry->second.marks = reaches_checked_file;
    return entry->second;
  }

  NodeId add_node(std::uint8_t marks) {
    nodes_.push_back({marks});
    return static_cast<NodeId>(nodes_.size() - 1);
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
      entry->second = add_node(module.marks | (names_framework(name) ? reaches_framework : 0));
      nodes_[entry->second].home = &module;
      pending_.push_back({&module, entry->first(), entry->second});
    }
    nodes_[entry->second].users.push_back(user);
  }

  void use(NodeId user, const Imported& imported, StringRef rest) {
    if (imported.is_framework)
      nodes_[user].marks |= reaches_framework;
    const bool has_both = !imported.member.empty() && !rest.empty();
    if (imported.module)
      use(user, *imported.module, concat(imported.member, has_both ? "." : "", rest));
  }

  Imported find_module(const Module& importer, int level, StringRef dotted) {
    const auto [top, below] = dotted.split('.');
    const auto base = level > 0 ? project_.enclosing_package(importer.place.file, level)
                                : project_.find_top_level(importer.place.file, top);
    const auto place = base ? project_.find_below(*base, level > 0 ? dotted : below) : std::nullopt;
    return {place ? &module_at(*place) : nullptr, "", names_framework(dotted)};
  }

  void add_import(Module& module, const ImportReference& reference) {
    Imported imported = find_module(module, reference.level, reference.module);
    if (reference.is_star)
      module.star_imports.push_back(imported);
    for (std::size_t i = 0; i < reference.variables.size(); ++i) {
      const std::string& variable = reference.variables[i];
      if (!reference.names.empty()) {
        module.imports[variable].push_back(
            {imported.module, reference.names[i],
             imported.is_framework || names_framework(reference.names[i])});
        continue;
      }
      // `import a.b` binds `a`.
      if (!reference.has_alias)
        imported.module = find_module(module, 0, variable).module;
      module.imports[variable].push_back(imported);
    }
  }

  void add_statements(Module& module) {
    const Outline& outline = indexed_.outlines.at(module.place.file);
    for (const ImportReference& reference : outline.imports)
      add_import(module, reference);
    for (const Outline::Statement& statement : outline.statements) {
      const NodeId node = add_node(module.marks);
      nodes_[node].module = nodes_[node].home = &module;
      module.statements.push_back(node);
      for (const std::string& name : statement.defines)
        module.definitions[name].push_back(node);
      for (const std::string& name : statement.mentions)
        use(node, module, name);
      for (const std::string& name : statement.loads)
        use(node, find_module(module, 0, name), "");
    }
  }

  void resolve_name(const Query& query) {
    Module& module = *query.module;
    const auto [first, rest] = query.name.split('.');
    if (const auto own = module.definitions.find(first); own != module.definitions.end()) {
      for (const NodeId statement : own->second)
        nodes_[statement].users.push_back(query.node);
    }
    if (const auto own = module.imports.find(first); own != module.imports.end()) {
      for (const Imported& imported : own->second)
        use(query.node, imported, rest);
    }
    for (const Imported& imported : module.star_imports)
      use(query.node, imported, query.name);
    if (module.place.directory.empty())
      return;
    if (const auto submodule = project_.find_below(module.place, first))
      use(query.node, module_at(*submodule), rest);
  }

  /// A module that is passed around may be asked for any of its names and submodules.
  void resolve_module(const Query& query) {
    Module& module = *query.module;
    for (const NodeId statement : module.statements)
      nodes_[statement].users.push_back(query.node);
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
      nodes_[query.node].marks |= reaches_checked_file;
      nodes_[query.node].home = &module_at(project_.place_of(*checked));
    }
  }

  void spread_marks() {
    std::vector<NodeId> changed;
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].marks != 0)
        changed.push_back(node);
      if ((nodes_[node].marks & reaches_checked_file) != 0)
        in_checked_files_.push_back(node);
    }
    while (!changed.empty()) {
      const Node& node = nodes_[changed.back()];
      changed.pop_back();
      for (const NodeId user : node.users) {
        if ((node.marks & ~nodes_[user].marks) == 0)
          continue;
        nodes_[user].marks |= node.marks;
        changed.push_back(user);
      }
    }
  }

  /// The statements not yet `seen` that mention one of `nodes`, directly or by an imported name.
  /// `seen` has the checked module that each node was first found to lead to.
  std::vector<NodeId> callers_of(std::vector<NodeId> nodes,
                                 std::vector<const Module*>& seen) const {
    std::vector<NodeId> callers;
    while (!nodes.empty()) {
      const NodeId node = nodes.back();
      nodes.pop_back();
      for (const NodeId user : nodes_[node].users) {
        if (seen[user])
          continue;
        (nodes_[user].module ? callers : nodes).push_back(user);
        seen[user] = seen[node];
      }
    }
    return callers;
  }

  /// Climbs from the checked files, one level of callers at a time.
  void find_callers() {
    const auto add_files = [&](const std::vector<NodeId>& level, std::set<const Module*> files) {
      for (const NodeId node : level) {
        if (nodes_[node].module && nodes_[node].marks == reaches_both)
          files.insert(nodes_[node].module);
      }
      return files;
    };
    std::vector<const Module*> seen(nodes_.size());
    for (const NodeId node : in_checked_files_)
      seen[node] = nodes_[node].home;
    needed_ = add_files(in_checked_files_, {});
    const std::size_t limit = needed_.size() + max_caller_files;
    std::vector<NodeId> level = callers_of(in_checked_files_, seen);
    for (bool is_direct = true; !level.empty(); is_direct = false) {
      std::set<const Module*> wider = add_files(level, needed_);
      if (!is_direct && wider.size() > limit) {
        for (const NodeId node : level) {
          if (nodes_[node].marks == reaches_both && !needed_.contains(nodes_[node].module))
            cut_off_.insert(seen[node]);
        }
        return;
      }
      needed_ = std::move(wider);
      level = callers_of(std::move(level), seen);
    }
  }

  Project& project_;
  const IndexedProject& indexed_;
  std::map<ModulePlace, Module> modules_;
  std::vector<Node> nodes_;
  std::vector<Query> pending_;
  std::vector<NodeId> in_checked_files_;
  std::set<const Module*> needed_;
  std::set<const Module*> cut_off_;
};

} // namespace

std::map<std::string, Relevance> find_relevance(Project& project, const IndexedProject& indexed) {
  CallGraph graph(project, indexed);
  std::map<std::string, Relevance> all;
  for (const auto& [path, outline] : indexed.outlines)
    all.emplace_hint(all.end(), path, graph.relevance_of(path));
  return all;
}

} // namespace kernlint::python
