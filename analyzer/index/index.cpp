#include "analyzer/index/index.h"

#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

namespace kernlint::python {
namespace {

using llvm::StringRef;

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
    in_checked_files_ = nodes_with(reaches_checked_file);
    spread_marks();
    drop_distant_users();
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
      else if (statements.size() == 1)
        add_dropped_methods(name, statements.front(), relevance.without_kernels);
    }
    sort_and_deduplicate(relevance.unrelated);
    sort_and_deduplicate(relevance.without_kernels);
    return relevance;
  }

private:
  struct Module;
  struct Node {
    std::uint8_t marks = 0;
    /// Null unless it is a statement.
    const Module* module = nullptr;
    /// The module whose statement or name it is. For a package, a checked module within it.
    const Module* home = nullptr;
    /// It is a method that is no root, although its class is needed.
    bool is_dropped = false;
  };

  /// What an import binds to one variable: `member` of `module`, or the module itself.
  struct Imported {
    /// Null outside the project.
    Module* module = nullptr;
    StringRef member;
    bool is_framework = false;
    /// Only a folder on its path has a framework's name, as in `other.triton.ops`.
    bool is_namesake = false;
  };

  struct Module {
    ModulePlace place;
    const Outline* outline = nullptr;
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

  /// A property's getter and its setter share a name, which is dropped only if both are.
  void add_dropped_methods(StringRef type, NodeId node, std::vector<std::string>& names) const {
    std::map<std::string_view, bool> is_dropped;
    for (NodeId method = node + 1; method <= node + edges_[node].methods; ++method)
      is_dropped.try_emplace(edges_[method].part->name, true).first->second &=
          nodes_[method].is_dropped;
    for (const auto& [name, is_so] : is_dropped) {
      if (is_so)
        names.push_back(concat(type.str(), '.', name));
    }
  }

  Module& module_at(const ModulePlace& place) {
    const auto [entry, is_new] = modules_.try_emplace(place, Module{place});
    if (!is_new)
      return entry->second;
    if (indexed_.checked.contains(place.file))
      entry->second.marks = reaches_checked_file;
    if (const auto own = indexed_.outlines.find(place.file); own != indexed_.outlines.end())
      entry->second.outline = &own->second;
    return entry->second;
  }

  NodeId add_node(std::uint8_t marks) {
    nodes_.push_back({marks});
    edges_.emplace_back();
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
      edges_[entry->second].file = module.outline;
      edges_[entry->second].is_module = name.empty();
      if ((nodes_[entry->second].marks & reaches_framework) != 0)
        seeds_.push_back(entry->second);
      pending_.push_back({&module, entry->first(), entry->second});
    }
    edges_[entry->second].users.push_back(user);
  }

  void use(NodeId user, const Imported& imported, StringRef rest) {
    if (imported.is_framework)
      nodes_[user].marks |= reaches_framework;
    if (imported.is_framework && !imported.is_namesake)
      seeds_.push_back(user);
    const bool has_both = !imported.member.empty() && !rest.empty();
    if (imported.module)
      use(user, *imported.module, concat(imported.member, has_both ? "." : "", rest));
  }

  Imported find_module(const Module& importer, int level, StringRef dotted) {
    const auto [top, below] = dotted.split('.');
    const auto base = level > 0 ? project_.enclosing_package(importer.place.file, level)
                                : project_.find_top_level(importer.place.file, top);
    const auto place = base ? project_.find_below(*base, level > 0 ? dotted : below) : std::nullopt;
    return {place ? &module_at(*place) : nullptr, "", names_framework(dotted),
            !indexed_.is_modelled(dotted) &&
                !names_framework(dotted.substr(dotted.rfind('.') + 1))};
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
             imported.is_framework || names_framework(reference.names[i]),
             imported.is_namesake && !names_framework(reference.names[i])});
        continue;
      }
      // `import a.b` binds `a`.
      if (!reference.has_alias)
        imported.module = find_module(module, 0, variable).module;
      module.imports[variable].push_back(imported);
    }
  }

  void add_statements(Module& module) {
    const Outline& outline = *module.outline;
    for (const ImportReference& reference : outline.imports)
      add_import(module, reference);
    for (const Outline::Statement& statement : outline.statements) {
      const NodeId node = add_node(module.marks);
      nodes_[node].module = nodes_[node].home = &module;
      edges_[node] = {
          {}, &outline, &statement, static_cast<std::uint32_t>(statement.methods.size())};
      for (const Outline::Part& method : statement.methods) {
        nodes_[add_node(module.marks)].home = &module;
        edges_.back() = {{node}, &outline, &method};
      }
      module.statements.push_back(node);
      for (const std::string& name : statement.defines)
        module.definitions[name].push_back(node);
      for (NodeId part = node; part <= node + statement.methods.size(); ++part) {
        for (const std::string& name : edges_[part].part->mentions)
          use(part, module, name);
      }
      for (const std::string& name : statement.loads)
        use(node, find_module(module, 0, name), "");
    }
  }

  void resolve_name(const Query& query) {
    Module& module = *query.module;
    const auto [first, rest] = query.name.split('.');
    if (const auto own = module.definitions.find(first); own != module.definitions.end()) {
      for (const NodeId statement : own->second)
        edges_[statement].users.push_back(query.node);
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
      edges_[statement].users.push_back(query.node);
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

  std::vector<NodeId> nodes_with(std::uint8_t any_marks) const {
    std::vector<NodeId> found;
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      if ((nodes_[node].marks & any_marks) != 0)
        found.push_back(node);
    }
    return found;
  }

  void spread_marks() {
    std::vector<NodeId> changed = nodes_with(reaches_both);
    while (!changed.empty()) {
      const NodeId id = changed.back();
      const Node& node = nodes_[id];
      changed.pop_back();
      for (const NodeId user : edges_[id].users) {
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
      for (const NodeId user : edges_[node].users) {
        if (seen[user])
          continue;
        (nodes_[user].module ? callers : nodes).push_back(user);
        seen[user] = seen[node];
      }
    }
    return callers;
  }

  /// In the checked files, keeps the mark `reaches_framework` for the visible callers, and for as
  /// many levels of other users as lie in `max_caller_files` more of those files.
  void drop_distant_users() {
    std::vector<bool> is_kept = find_visible_callers(edges_, seeds_, indexed_.names);
    std::vector<NodeId> level;
    std::vector<const Module*> seen(nodes_.size());
    std::set<const Module*> files;
    const auto is_checked = [&](NodeId node) {
      return nodes_[node].module && (nodes_[node].module->marks & reaches_checked_file) != 0;
    };
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      // What looks like a launch is always evaluated.
      const auto parts = std::span(edges_).subspan(node, edges_[node].methods + 1);
      if (!nodes_[node].module || (nodes_[node].marks & reaches_framework) == 0 ||
          (!is_kept[node] && std::ranges::none_of(parts, [](const CallNode& one) {
            return one.part->calls_subscript;
          })))
        continue;
      level.push_back(node);
      seen[node] = nodes_[node].home;
    }
    std::size_t limit = SIZE_MAX;
    for (; !level.empty(); level = callers_of(std::move(level), seen)) {
      for (const NodeId node : llvm::make_filter_range(level, is_checked))
        files.insert(nodes_[node].module);
      if (files.size() > limit)
        break;
      limit = std::min(limit, files.size() + max_caller_files);
      for (const NodeId node : level)
        std::fill_n(is_kept.begin() + node, is_kept[node] ? 0 : edges_[node].methods + 1, true);
    }
    for (NodeId node = 0; !level.empty() && node < nodes_.size(); ++node) {
      if (!is_checked(node))
        continue;
      if (!is_kept[node])
        nodes_[node].marks &= ~reaches_framework;
      for (NodeId method = node + 1; method <= node + edges_[node].methods; ++method)
        nodes_[method].is_dropped = !is_kept[method] && !edges_[method].part->calls_subscript;
    }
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
  /// Both by `NodeId`.
  std::vector<Node> nodes_;
  std::vector<CallNode> edges_;
  /// The nodes that name a framework itself.
  std::vector<NodeId> seeds_;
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
