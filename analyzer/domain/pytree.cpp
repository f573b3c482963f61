#include "analyzer/domain/pytree.h"

#include "analyzer/support/text.h"

namespace kernlint {

Truth same_structure(const TreeNode& left, const TreeNode& right) {
  if (left.kind == TreeNode::Kind::Unknown || right.kind == TreeNode::Kind::Unknown)
    return Truth::Maybe;
  if (left.kind != right.kind || left.type_name != right.type_name)
    return Truth::No;
  if (left.complete && right.complete)
    return truth_of(left.steps == right.steps);
  const bool left_overflows = right.complete && left.steps.size() > right.steps.size();
  const bool right_overflows = left.complete && right.steps.size() > left.steps.size();
  return left_overflows || right_overflows ? Truth::No : Truth::Maybe;
}

std::string describe(const TreeNode& node, std::string_view leaf) {
  const std::string count = concat(node.complete ? "" : "at least ", node.steps.size());
  switch (node.kind) {
  case TreeNode::Kind::Unknown: return "not known";
  case TreeNode::Kind::Leaf: return std::string(leaf);
  case TreeNode::Kind::None: return "`None`";
  case TreeNode::Kind::Tuple: return concat("a tuple of ", count);
  case TreeNode::Kind::List: return concat("a list of ", count);
  case TreeNode::Kind::Record: return concat("a `", node.type_name, '`');
  case TreeNode::Kind::Dict: break;
  }
  if (node.steps.empty())
    return node.complete ? "an empty dict" : "a dict";
  const auto key = [](const std::string& step) { return step.substr(1, step.size() - 2); };
  return concat("a dict with ", node.steps.size() == 1 ? "the key " : "the keys ",
                join(node.steps, ", ", key));
}

} // namespace kernlint
