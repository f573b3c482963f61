#include "analyzer/index/index.h"

#include "analyzer/index/visible_callers.h"
#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/Sequence.h>

#include <algorithm>

namespace kernlint::python {
namespace {

class RootChooser : CallGraph {
public:
  RootChooser(CallGraph graph, const IndexedProject& indexed)
      : CallGraph(std::move(graph)), is_dropped_(nodes.size()) {
    if (indexed.is_neighbourhood) {
      keep_visible_callers(indexed.names);
    } else {
      drop_distant_users(indexed.names);
      find_callers();
    }
  }

  Relevance relevance_of(const ModulePlace& place) const {
    const Module& module = modules.at(place);
    Relevance relevance{.is_needed = needed_.contains(&module),
                        .has_unread_callers = cut_off_.contains(&module)};
    for (const auto& [name, statements] : module.definitions) {
      std::uint8_t marks = 0;
      for (const NodeId node : statements)
        marks |= nodes[node].marks;
      if ((marks & ReachesCheckedFile) == 0)
        relevance.unrelated.emplace_back(name);
      else if ((marks & ReachesFramework) == 0)
        relevance.without_kernels.emplace_back(name);
      else if (statements.size() == 1)
        add_dropped_methods(name, statements.front(), relevance.without_kernels);
    }
    sort_and_deduplicate(relevance.unrelated);
    sort_and_deduplicate(relevance.without_kernels);
    return relevance;
  }

private:
  auto all_nodes() const { return llvm::seq<NodeId>(nodes.size()); }
  auto methods_of(NodeId type) const { return llvm::seq(type + 1, type + 1 + nodes[type].methods); }
  bool is_root(NodeId node) const {
    return nodes[node].is_statement() && (nodes[node].marks & ReachesBoth) == ReachesBoth;
  }
  bool is_checked_statement(NodeId node) const {
    return nodes[node].is_statement() && nodes[node].home->is_checked;
  }
  /// Whether it, or one of its methods, has what looks like a launch.
  bool may_launch(NodeId node) const {
    return llvm::any_of(llvm::seq_inclusive(node, node + nodes[node].methods),
                        [&](NodeId part) { return nodes[part].part->calls_subscript; });
  }

  /// A property's getter and its setter share a name, which is dropped only if both are.
  void add_dropped_methods(llvm::StringRef type, NodeId node,
                           std::vector<std::string>& names) const {
    std::map<std::string_view, bool> is_dropped;
    for (const NodeId method : methods_of(node))
      is_dropped.try_emplace(nodes[method].part->name, true).first->second &= is_dropped_[method];
    for (const auto& [name, is_so] : is_dropped) {
      if (is_so)
        names.push_back(concat(type.str(), '.', name));
    }
  }

  /// The statements not yet `seen` that mention one of `callees`, directly or by an imported name.
  /// `seen` has the checked module that each node was first found to lead to.
  std::vector<NodeId> callers_of(std::vector<NodeId> callees,
                                 std::vector<const Module*>& seen) const {
    std::vector<NodeId> callers;
    while (!callees.empty()) {
      const NodeId node = callees.back();
      callees.pop_back();
      for (const NodeId user : nodes[node].users) {
        if (seen[user])
          continue;
        (nodes[user].is_statement() ? callers : callees).push_back(user);
        seen[user] = seen[node];
      }
    }
    return callers;
  }

  /// In the checked files, keeps the mark `ReachesFramework` for the visible callers, and for as
  /// many levels of other users as lie in `max_caller_files` more of those files.
  void drop_distant_users(KnownNames names) {
    std::vector<bool> is_kept = find_visible_callers(*this, at_frameworks, names).is_caller;
    std::vector<NodeId> level;
    std::vector<const Module*> seen(nodes.size());
    for (const NodeId node : all_nodes()) {
      if (nodes[node].is_statement() && (nodes[node].marks & ReachesFramework) != 0 &&
          (is_kept[node] || may_launch(node))) {
        level.push_back(node);
        seen[node] = nodes[node].home;
      }
    }
    std::set<const Module*> files;
    for (std::size_t limit = SIZE_MAX; !level.empty(); level = callers_of(std::move(level), seen)) {
      for (const NodeId node : level) {
        if (is_checked_statement(node))
          files.insert(nodes[node].home);
      }
      if (files.size() > limit)
        break;
      limit = std::min(limit, files.size() + max_caller_files);
      for (const NodeId node : level)
        std::fill_n(is_kept.begin() + node, is_kept[node] ? 0 : nodes[node].methods + 1, true);
    }
    for (const NodeId node : all_nodes()) {
      if (level.empty() || !is_checked_statement(node))
        continue;
      if (!is_kept[node])
        nodes[node].marks &= ~ReachesFramework;
      for (const NodeId method : methods_of(node))
        is_dropped_[method] = !is_kept[method] && !may_launch(method);
    }
  }

  /// Climbs from the checked files, one level of callers at a time.
  void find_callers() {
    const auto add_files = [&](const std::vector<NodeId>& level, std::set<const Module*> files) {
      for (const NodeId node : level) {
        if (is_root(node))
          files.insert(nodes[node].home);
      }
      return files;
    };
    std::vector<const Module*> seen(nodes.size());
    for (const NodeId node : in_checked_files)
      seen[node] = nodes[node].home;
    needed_ = add_files(in_checked_files, {});
    const std::size_t limit = needed_.size() + max_caller_files;
    std::vector<NodeId> level = callers_of(in_checked_files, seen);
    for (bool is_direct = true; !level.empty(); is_direct = false) {
      std::set<const Module*> wider = add_files(level, needed_);
      if (!is_direct && wider.size() > limit) {
        for (const NodeId node : level) {
          if (is_root(node) && !needed_.contains(nodes[node].home))
            cut_off_.insert(seen[node]);
        }
        return;
      }
      needed_ = std::move(wider);
      level = callers_of(std::move(level), seen);
    }
  }

  /// Keeps the checked statements, for which a file that was not read may hold a kernel, and the
  /// visible callers of both them and a framework.
  void keep_visible_callers(KnownNames names) {
    const std::vector<bool> calls_checked =
        find_visible_callers(*this, in_checked_files, names).is_caller;
    const std::vector<bool> calls_framework =
        find_visible_callers(*this, at_frameworks, names).is_caller;
    for (const NodeId node : all_nodes()) {
      if (!nodes[node].part)
        continue;
      const bool is_checked = nodes[node].home->is_checked;
      if (is_checked && (nodes[node].marks & ReachesUnreadFile) != 0)
        nodes[node].marks |= ReachesFramework;
      is_dropped_[node] =
          !is_checked && !(calls_checked[node] && (calls_framework[node] || may_launch(node)));
      if (is_dropped_[node])
        nodes[node].marks &= ~ReachesCheckedFile;
      if (is_root(node))
        needed_.insert(nodes[node].home);
    }
  }

  /// By node: it is a method that is no root, although its class is needed.
  std::vector<bool> is_dropped_;
  std::set<const Module*> needed_;
  std::set<const Module*> cut_off_;
};

} // namespace

std::map<std::string, Relevance> find_relevance(Project& project, const IndexedProject& indexed) {
  const RootChooser chooser(build_call_graph(project, indexed), indexed);
  std::map<std::string, Relevance> all;
  for (const auto& [path, outline] : indexed.outlines)
    all.emplace_hint(all.end(), path, chooser.relevance_of(project.place_of(path)));
  return all;
}

} // namespace kernlint::python
