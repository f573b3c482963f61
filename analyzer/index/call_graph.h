// The nodes of the call graph: see `index.h`.
#pragma once

#include "analyzer/index/outline.h"

namespace kernlint::python {

using NodeId = std::uint32_t;

/// A top-level statement, a method, or a dotted name that one of those mentions.
struct CallNode {
  /// Those that mention it. A method has one, which is its class.
  std::vector<NodeId> users;
  /// Null for a module outside the index.
  const Outline* file = nullptr;
  /// Null for a name.
  const Outline::Part* part = nullptr;
  /// Of a class: its methods are the nodes that follow it.
  std::uint32_t methods = 0;
  /// It stands for a whole module, which is passed around.
  bool is_module = false;
};

/// What the names of methods and functions mean, as lists that are separated by spaces.
struct KnownNames {
  /// The methods that a library calls for a user who never names them.
  std::string_view implicit_methods;
  /// The functions that make an array of a given shape.
  std::string_view array_makers;
};

/// By node: whether it leads to one of `seeds` by calls that its text shows, and may tell a kernel
/// something about its arguments. A class is listed if one of its methods is.
///
/// A mention of a function counts as a call. A mention of a class calls only its constructor, its
/// implicit methods, and those whose names stand in the same statement. A caller may be one file
/// away from the seed, or three if it makes an array, as a test does.
std::vector<bool> find_visible_callers(std::span<const CallNode> nodes,
                                       const std::vector<NodeId>& seeds, KnownNames names);

} // namespace kernlint::python
