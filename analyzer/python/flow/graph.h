// The control-flow graph of a function. Blocks are numbered in source order, which is the order in
// which Numba sweeps them.
#pragma once

#include "analyzer/python/syntax/ast.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::python::flow {

struct Step {
  enum class Kind : std::uint8_t {
    /// A statement with no blocks of its own.
    Statement,
    /// The test of an `if` or `while`, or the iterable of a `for`.
    Evaluate,
    /// Gives the target of a `for` its next element.
    Advance,
    /// The head of a `with`, `try` or `match`, which binds its names to what we do not know.
    Enter,
  };
  Kind kind;
  const ast::Stmt* statement;
  /// For `Evaluate`.
  const ast::Expr* expression = nullptr;
};

struct BasicBlock {
  std::vector<Step> steps;
  /// After the test of an `if`, the block for true comes first.
  std::vector<std::size_t> successors;
  std::vector<std::size_t> predecessors;
  /// The test that chooses among the successors, if this is an `if`.
  const ast::Expr* test = nullptr;
  /// The loop whose head this is.
  const ast::Stmt* loop = nullptr;
};

/// Block 0 is the entry. A block that nothing reaches has no edges.
using Graph = std::vector<BasicBlock>;
Graph build_graph(const ast::Block& body);

/// Calls `visit` on each block in order, over and over, until a whole sweep reports no change.
/// False if that takes more than `limit` sweeps.
bool sweep(const Graph& graph, int limit, llvm::function_ref<bool(std::size_t)> visit);

} // namespace kernlint::python::flow
