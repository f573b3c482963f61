#include "analyzer/python/flow/graph.h"

#include <algorithm>

namespace kernlint::python::flow {
namespace {

using namespace ast;
using Blocks = std::vector<std::size_t>;

class GraphBuilder {
public:
  Graph build(const Block& body) {
    graph_.emplace_back();
    add(body);
    return std::move(graph_);
  }

private:
  struct Loop {
    std::size_t head;
    Blocks breaks;
  };

  std::size_t current() const { return graph_.size() - 1; }

  void connect(std::size_t from, std::size_t to) {
    if (from != 0 && graph_[from].predecessors.empty())
      return;
    graph_[from].successors.push_back(to);
    graph_[to].predecessors.push_back(from);
  }

  std::size_t open(const Blocks& predecessors) {
    graph_.emplace_back();
    for (const std::size_t from : predecessors)
      connect(from, current());
    return current();
  }

  /// Adds `body` after `predecessors`, and gives the block in which it ends.
  std::size_t arm(const Blocks& predecessors, const Block& body) {
    open(predecessors);
    add(body);
    return current();
  }

  void step(Step::Kind kind, const Stmt& stmt, const Expr* expression = nullptr) {
    graph_.back().steps.push_back({kind, &stmt, expression});
  }

  void add(const Block& body) {
    for (const Stmt* stmt : body)
      std::visit([&](const auto& node) { add(*stmt, node); }, stmt->node);
  }

  template <typename Simple>
  void add(const Stmt& stmt, const Simple& /*node*/) {
    step(Step::Kind::Statement, stmt);
    if (stmt.as<Break>() && !loops_.empty())
      loops_.back().breaks.push_back(current());
    else if (stmt.as<Continue>() && !loops_.empty())
      connect(current(), loops_.back().head);
    else if (!stmt.as<Return>() && !stmt.as<Raise>())
      return;
    open({});
  }

  void add(const Stmt& stmt, const If& node) {
    Blocks ends;
    for (const If::Arm& branch : node.arms) {
      step(Step::Kind::Evaluate, stmt, branch.test);
      const std::size_t test = current();
      graph_[test].test = branch.test;
      ends.push_back(arm({test}, branch.body));
      open({test});
    }
    add(node.otherwise);
    ends.push_back(current());
    open(ends);
  }

  void add(const Stmt& stmt, const While& node) {
    const std::size_t head = open({current()});
    step(Step::Kind::Evaluate, stmt, node.test);
    open({head});
    finish_loop(stmt, head, node.body, node.otherwise);
  }

  void add(const Stmt& stmt, const For& node) {
    step(Step::Kind::Evaluate, stmt, node.iterable);
    const std::size_t head = open({current()});
    open({head});
    step(Step::Kind::Advance, stmt);
    finish_loop(stmt, head, node.body, node.otherwise);
  }

  void finish_loop(const Stmt& stmt, std::size_t head, const Block& body, const Block& otherwise) {
    graph_[head].loop = &stmt;
    loops_.push_back({head, {}});
    add(body);
    connect(current(), head);
    Blocks ends = std::move(loops_.back().breaks);
    loops_.pop_back();
    ends.push_back(arm({head}, otherwise));
    open(ends);
  }

  void add(const Stmt& stmt, const With& node) {
    step(Step::Kind::Enter, stmt);
    add(node.body);
  }

  void add(const Stmt& stmt, const Try& node) {
    step(Step::Kind::Enter, stmt);
    const std::size_t before = current();
    const std::size_t after = arm({before}, node.body);
    Blocks ends{arm({after}, node.otherwise)};
    for (const Try::Handler& handler : node.handlers)
      ends.push_back(arm({before, after}, handler.body));
    arm(ends, node.finally);
  }

  void add(const Stmt& stmt, const Match& node) {
    step(Step::Kind::Enter, stmt);
    const std::size_t subject = current();
    Blocks ends{subject};
    for (const Match::Case& branch : node.cases)
      ends.push_back(arm({subject}, branch.body));
    open(ends);
  }

  Graph graph_;
  std::vector<Loop> loops_;
};

} // namespace

Graph build_graph(const Block& body) { return GraphBuilder().build(body); }

bool sweep(const Graph& graph, int limit, llvm::function_ref<bool(std::size_t)> visit) {
  for (int round = 0; round < limit; ++round) {
    bool changed = false;
    for (std::size_t block = 0; block < graph.size(); ++block)
      changed |= visit(block);
    if (!changed)
      return true;
  }
  return false;
}

} // namespace kernlint::python::flow
