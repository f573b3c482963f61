// Pytrees are compared one node at a time. Each child may depend on a flag of its own, so there
// would be one whole tree for every combination of the flags.
#pragma once

#include "analyzer/domain/truth.h"

#include <string>
#include <vector>

namespace kernlint {

struct TreeNode {
  enum class Kind : std::uint8_t { Unknown, Leaf, None, Tuple, List, Dict, Record };
  Kind kind = Kind::Unknown;
  /// The class of a record, that is, a named tuple.
  std::string type_name;
  /// How each child is reached: `[0]`, `['bias']` or `.scales`. A dict's are sorted.
  std::vector<std::string> steps;
  /// False if there may be more children than `steps`.
  bool complete = true;

  bool is_container() const { return kind > Kind::None; }
};

Truth same_structure(const TreeNode& left, const TreeNode& right);
/// "`None`", "a tuple of 2", "a `Quantized`"; `leaf` is the word for a leaf.
std::string describe(const TreeNode& node, std::string_view leaf);

} // namespace kernlint
