#include "analyzer/index/neighbourhood.h"

#include "analyzer/index/visible_callers.h"

#include <llvm/ADT/DenseSet.h>

namespace kernlint::python {
namespace {

/// Whether a checked statement mentions the name, or a caller that reaches no framework so far.
bool is_wanted(const CallGraph& graph, NodeId name, const VisibleCallers& callers) {
  llvm::DenseSet<NodeId> seen;
  for (std::vector<NodeId> pending{name}; !pending.empty();) {
    const NodeId id = pending.back();
    pending.pop_back();
    const CallGraph::Node& node = graph.nodes[id];
    if (node.part && callers.is_caller[id] &&
        (node.home->is_checked || (node.marks & CallGraph::ReachesFramework) == 0))
      return true;
    if (!node.part && seen.insert(id).second)
      llvm::append_range(pending, node.users);
  }
  return false;
}

/// What a file imports, it offers to its own importers. Gives whether any name was new.
bool offer_imports(Project& project, const CallGraph::Module& module, Frontier& frontier) {
  std::set<std::string> names;
  const auto add = [&](llvm::StringRef variable, const CallGraph::Imported& imported) {
    if (!imported.module)
      return;
    // An import of a whole module, or a star, passes all its names on.
    const auto whole = project.find_below(imported.module->place, imported.member);
    const auto offered = frontier.offered.find((whole ? *whole : imported.module->place).file);
    if (offered == frontier.offered.end())
      return;
    if (whole)
      names.insert(offered->second.begin(), offered->second.end());
    if (!variable.empty() && (whole || offered->second.contains(imported.member.str())))
      names.emplace(variable);
  };
  for (const auto& [variable, sources] : module.imports) {
    for (const CallGraph::Imported& imported : sources)
      add(variable, imported);
  }
  for (const CallGraph::Imported& imported : module.star_imports)
    add("", imported);
  if (names.empty())
    return false;
  std::set<std::string>& known = frontier.offered[module.place.file];
  const std::size_t before = known.size();
  known.merge(names);
  return known.size() > before;
}

} // namespace

Frontier find_frontier(Project& project, const IndexedProject& indexed) {
  const CallGraph graph = build_call_graph(project, indexed);
  const VisibleCallers callers = find_visible_callers(graph, graph.in_checked_files, indexed.names);
  Frontier frontier;
  for (const auto& [place, module] : graph.modules) {
    if (!module.outline && !place.file.empty() && llvm::any_of(module.names, [&](const auto& name) {
          return is_wanted(graph, name.second, callers);
        }))
      frontier.called.insert(place.file);
    for (const auto& [name, statements] : module.definitions) {
      if (llvm::any_of(statements, [&](NodeId node) { return callers.leads_on[node]; }))
        frontier.offered[place.file].emplace(name);
    }
  }
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [place, module] : graph.modules)
      has_grown |= offer_imports(project, module, frontier);
  }
  return frontier;
}

} // namespace kernlint::python
