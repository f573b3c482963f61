// Values as JAX's pytrees.
#pragma once

#include "analyzer/domain/pytree.h"
#include "analyzer/python/evaluator/values/knowledge.h"

namespace kernlint::python {

/// The top of a pytree.
struct Tree {
  TreeNode node;
  /// One for each of the node's steps.
  Values children;
  /// Values that may be among the children that we do not know.
  Values later;
  Value value;
};

/// Calls `use` with the top of `value` on each path.
Value with_tree(Context& cx, Value value, llvm::function_ref<Value(const Tree&)> use);
/// A tree like `value` with each leaf replaced. What may be a leaf or a container is not known.
Value map_leaves(Context& cx, Value value, llvm::function_ref<Value(Value)> replace);
/// The same over trees of one structure: `replace` gets the leaf of the first and what stands in
/// its place in each of the others. `on_unknown` gets the same, where the first is not known.
Value map_trees(Context& cx, const Values& trees, llvm::function_ref<Value(const Values&)> replace,
                llvm::function_ref<Value(const Values&)> on_unknown);

} // namespace kernlint::python
