#include "analyzer/domain/condition.h"

#include <algorithm>

namespace kernlint {
namespace {

std::uint32_t index_of(Condition condition) { return static_cast<std::uint32_t>(condition); }

/// Remembered results are dropped past this many, to bound memory.
constexpr unsigned max_results = 1U << 18U;

} // namespace

Condition Conditions::flag() { return make({++flags_, Condition::False, Condition::True}); }

Condition Conditions::make(Node node) {
  if (node.low == node.high)
    return node.low;
  const auto [entry, is_new] = unique_.try_emplace(
      {node.flag, index_of(node.low), index_of(node.high)}, static_cast<Condition>(nodes_.size()));
  if (is_new)
    nodes_.push_back(node);
  return entry->second;
}

Condition Conditions::select(Condition test, Condition then, Condition otherwise) {
  then = then == test ? Condition::True : then;
  otherwise = otherwise == test ? Condition::False : otherwise;
  if (test == Condition::True || then == otherwise)
    return then;
  if (test == Condition::False)
    return otherwise;
  if (then == Condition::True && otherwise == Condition::False)
    return test;

  const Key key{index_of(test), index_of(then), index_of(otherwise)};
  if (const auto known = results_.find(key); known != results_.end())
    return known->second;
  if (--steps_left_ <= 0)
    return Condition::False;
  const std::uint32_t top = std::max(
      {nodes_[index_of(test)].flag, nodes_[index_of(then)].flag, nodes_[index_of(otherwise)].flag});
  const auto given = [&](Condition Node::* side) {
    const auto part = [&](Condition whole) {
      const Node& node = nodes_[index_of(whole)];
      return node.flag == top ? node.*side : whole;
    };
    return select(part(test), part(then), part(otherwise));
  };
  const Condition result = make({top, given(&Node::low), given(&Node::high)});
  if (results_.size() >= max_results)
    results_.clear();
  if (!exhausted())
    results_[key] = result;
  return result;
}

} // namespace kernlint
