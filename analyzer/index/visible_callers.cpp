#include "analyzer/index/visible_callers.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringRef.h>

namespace kernlint::python {
namespace {

/// Both count the files that a chain of calls passes into.
constexpr int max_distance = 3;
constexpr int max_distance_with_no_array = 1;

bool is_constructor(std::string_view method) {
  return is_one_of(method, "__init__ __post_init__ __new__");
}

class CallerSearch {
  using Node = CallGraph::Node;

public:
  CallerSearch(std::span<const Node> nodes, KnownNames names)
      : nodes_(nodes), names_(names),
        found_{std::vector<bool>(nodes.size()), std::vector<bool>(nodes.size())} {}

  VisibleCallers run(std::span<const NodeId> callees) && {
    for (const NodeId callee : callees) {
      if (!nodes_[callee].is_package)
        pending_.push_back({callee, {}, nodes_[callee].home});
    }
    for (; distance_ <= max_distance; ++distance_) {
      while (!pending_.empty()) {
        const Step step = pending_.back();
        pending_.pop_back();
        if (distance_ < max_distance)
          found_.leads_on[step.node] = true;
        if (seen_.insert({step.node, step.method}).second)
          step.method.empty() ? spread_call(step) : spread_method(step);
      }
      pending_ = std::exchange(in_next_file_, {});
    }
    return std::move(found_);
  }

private:
  using Kind = Outline::Part::Kind;

  struct Step {
    NodeId node;
    /// If it is empty, running the node leads to a callee. Otherwise the node gives a class or an
    /// object, and this method of it does.
    llvm::StringRef method;
    /// Of the last statement on the way here.
    const CallGraph::Module* file;
  };

  void go(const Step& from, NodeId node, llvm::StringRef method = {}) {
    const Node& next = nodes_[node];
    const CallGraph::Module* file = next.part ? next.home : from.file;
    if (!next.is_package)
      (file == from.file ? pending_ : in_next_file_).push_back({node, method, file});
  }

  void spread_call(const Step& step) {
    const Node& node = nodes_[step.node];
    const bool is_method = node.part && node.part->kind == Kind::Method;
    if (node.part && (distance_ <= max_distance_with_no_array || makes_array(*node.part)))
      found_.is_caller[step.node] = found_.is_caller[is_method ? node.users.front() : step.node] =
          true;
    for (const NodeId user : node.users)
      go(step, user, is_method ? node.part->name : llvm::StringRef());
  }

  bool makes_array(const Outline::Part& part) const {
    return std::ranges::any_of(part.mentions, [&](llvm::StringRef dotted) {
      return is_one_of(dotted.rsplit('.').second, names_.array_makers);
    });
  }

  void spread_method(const Step& step) {
    const Node& node = nodes_[step.node];
    for (const NodeId sibling : llvm::seq(step.node + 1, step.node + 1 + node.methods)) {
      if (nodes_[sibling].part->has_attribute(step.method))
        go(step, sibling);
    }
    for (const NodeId user : node.users) {
      const Outline::Part* part = nodes_[user].part;
      if (part && calls(*part, step.method))
        go(step, user);
      // A name, a subclass and a global variable pass the object on.
      if (!part || part->kind == Kind::Class || part->kind == Kind::Other)
        go(step, user, step.method);
    }
  }

  /// A constructor only keeps the objects that it makes, and a subclass only inherits.
  bool calls(const Outline::Part& user, llvm::StringRef method) const {
    if (user.has_attribute(method))
      return true;
    if (user.kind == Kind::Class)
      return false;
    return is_constructor(method) ||
           (!is_constructor(user.name) &&
            (method.ends_with("__") || is_one_of(method, names_.implicit_methods)));
  }

  std::span<const Node> nodes_;
  KnownNames names_;
  int distance_ = 0;
  VisibleCallers found_;
  llvm::DenseSet<std::pair<NodeId, llvm::StringRef>> seen_;
  std::vector<Step> pending_;
  std::vector<Step> in_next_file_;
};

} // namespace

VisibleCallers find_visible_callers(const CallGraph& graph, std::span<const NodeId> callees,
                                    KnownNames names) {
  return CallerSearch(graph.nodes, names).run(callees);
}

} // namespace kernlint::python
