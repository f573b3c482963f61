#include "analyzer/domain/condition.h"

#include <algorithm>

namespace kernlint {
namespace {

std::uint32_t index_of(Condition condition) { return static_cast<std::uint32_t>(condition); }

/// The table of remembered results grows with the diagram, up to this.
constexpr std::size_t max_results = std::size_t{1} << 16U;

std::size_t hash(std::uint32_t a, Condition b, Condition c) {
  const std::uint64_t mixed = (a * 0x9E3779B97F4A7C15U) ^ (index_of(b) * 0xC2B2AE3D27D4EB4FU) ^
                              (index_of(c) * 0x165667B19E3779F9U);
  return mixed >> 32U;
}

} // namespace

Condition Conditions::flag() { return make({++flags_, Condition::False, Condition::True}); }

std::uint32_t Conditions::top(Condition condition) const {
  return nodes_[index_of(condition)].flag;
}

Condition Conditions::given(Condition whole, std::uint32_t flag, Condition Node::* side) const {
  return top(whole) == flag ? nodes_[index_of(whole)].*side : whole;
}

Conditions::Result& Conditions::result_for(const std::array<Condition, 3>& operands) {
  return results_[hash(index_of(operands[0]), operands[1], operands[2]) & (results_.size() - 1)];
}

Condition& Conditions::slot_for(const Node& node) {
  for (std::size_t at = hash(node.flag, node.low, node.high);; ++at) {
    Condition& slot = unique_[at & (unique_.size() - 1)];
    if (slot == Condition::False || nodes_[index_of(slot)] == node)
      return slot;
  }
}

void Conditions::grow() {
  unique_.assign(unique_.size() * 4, Condition::False);
  for (std::uint32_t id = 2; id < nodes_.size(); ++id)
    slot_for(nodes_[id]) = Condition{id};
  if (results_.size() < max_results)
    results_.assign(results_.size() * 4, {});
}

Condition Conditions::make(Node node) {
  if (node.low == node.high)
    return node.low;
  if (nodes_.size() * 2 > unique_.size())
    grow();
  Condition& slot = slot_for(node);
  if (slot == Condition::False) {
    slot = static_cast<Condition>(nodes_.size());
    nodes_.push_back(node);
  }
  return slot;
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

  const std::array operands{test, then, otherwise};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result;
  if (--steps_left_ <= 0)
    return Condition::False;
  const std::uint32_t flag = std::max({top(test), top(then), top(otherwise)});
  const auto half = [&](Condition Node::* side) {
    return select(given(test, flag, side), given(then, flag, side), given(otherwise, flag, side));
  };
  const Condition result = make({flag, half(&Node::low), half(&Node::high)});
  if (!exhausted())
    result_for(operands) = {operands, result};
  return result;
}

bool Conditions::can_be(Condition left, Condition right, Condition value) {
  if (left == Condition::False || right <= Condition::True)
    return left != Condition::False && right == value;
  if (left == Condition::True || left == right)
    return left == Condition::True || value == Condition::True;
  // No test of `select` is a constant, so these operands are none of its.
  const std::array operands{value, left, right};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result == Condition::True;
  if (--steps_left_ <= 0)
    return true;
  const std::uint32_t flag = std::max(top(left), top(right));
  const auto half = [&](Condition Node::* side) {
    return can_be(given(left, flag, side), given(right, flag, side), value);
  };
  const bool result = half(&Node::low) || half(&Node::high);
  if (!exhausted())
    result_for(operands) = {operands, condition_of(result)};
  return result;
}

// The "restrict" operation of Coudert and Madre.
Condition Conditions::simplify(Condition condition, Condition care) {
  if (care <= Condition::True || condition <= Condition::True)
    return condition;
  if (condition == care)
    return Condition::True;
  const std::array operands{Condition{UINT32_MAX}, condition, care};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result;
  if (--steps_left_ <= 0)
    return condition;
  const std::uint32_t flag = std::max(top(condition), top(care));
  const Condition low = given(care, flag, &Node::low);
  const Condition high = given(care, flag, &Node::high);
  const auto half = [&](Condition Node::* side, Condition part) {
    return simplify(given(condition, flag, side), part);
  };
  Condition result = condition;
  if (top(condition) < flag)
    result = simplify(condition, either(low, high));
  else if (low == Condition::False || high == Condition::False)
    result = low == Condition::False ? half(&Node::high, high) : half(&Node::low, low);
  else
    result = make({flag, half(&Node::low, low), half(&Node::high, high)});
  if (!exhausted())
    result_for(operands) = {operands, result};
  return result;
}

std::size_t Conditions::size(Condition condition) {
  visits_.resize(nodes_.size());
  sizes_.resize(nodes_.size());
  std::uint32_t& count = sizes_[index_of(condition)];
  if (count > 0 || condition <= Condition::True)
    return count;
  ++visit_;
  for (std::vector pending{condition}; !pending.empty();) {
    const std::uint32_t id = index_of(pending.back());
    pending.pop_back();
    if (id < 2 || std::exchange(visits_[id], visit_) == visit_)
      continue;
    ++count;
    pending.push_back(nodes_[id].low);
    pending.push_back(nodes_[id].high);
  }
  return count;
}

} // namespace kernlint
