#include "analyzer/domain/condition.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>

namespace kernlint {
namespace {

std::uint32_t index_of(Condition condition) { return static_cast<std::uint32_t>(condition); }

/// The table of remembered results grows with the diagram, up to this.
constexpr std::size_t max_results = std::size_t{1} << 14U;

std::size_t hash(std::uint32_t a, Condition b, Condition c) {
  const std::uint64_t mixed = (a * 0x9E3779B97F4A7C15U) ^ (index_of(b) * 0xC2B2AE3D27D4EB4FU) ^
                              (index_of(c) * 0x165667B19E3779F9U);
  return mixed >> 32U;
}

} // namespace

Condition Conditions::flag() {
  return add({.flag = static_cast<Condition>(nodes_.size()),
              .low = Condition::False,
              .high = Condition::True,
              .flags = std::uint64_t{1} << (++flags_ % 64)});
}

Condition Conditions::given(Condition whole, Condition flag, Condition Node::* side) const {
  return node(whole).flag == flag ? node(whole).*side : whole;
}

Conditions::Result& Conditions::result_for(const std::array<Condition, 3>& operands) {
  return results_[hash(index_of(operands[0]), operands[1], operands[2]) & (results_.size() - 1)];
}

Condition Conditions::add(Node made) {
  if (nodes_.size() > results_.size() && results_.size() < max_results)
    results_.assign(results_.size() * 4, {});
  nodes_.push_back(made);
  return static_cast<Condition>(nodes_.size() - 1);
}

Condition Conditions::make(Condition flag, Condition low, Condition high) {
  if (low == high)
    return low;
  if (low == Condition::False && high == Condition::True)
    return flag;
  const Condition owner = std::max({flag, low, high});
  std::int64_t tried = 0;
  for (Condition at = node(owner).first; at != Condition::False; at = node(at).next, ++tried) {
    if (node(at).flag == flag && node(at).low == low && node(at).high == high)
      return at;
  }
  // Long lists are rare, but must not escape the budget.
  steps_left_ -= tried / 32;
  const Condition made = add({.flag = flag,
                              .low = low,
                              .high = high,
                              .next = node(owner).first,
                              .flags = node(flag).flags | node(low).flags | node(high).flags});
  node(owner).first = made;
  return made;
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

  const Condition flag = std::max({node(test).flag, node(then).flag, node(otherwise).flag});
  if (test == flag && node(then).flag < flag && node(otherwise).flag < flag)
    return make(flag, otherwise, then);
  const std::array operands{test, then, otherwise};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result;
  if (--steps_left_ <= 0)
    return Condition::False;
  const auto half = [&](Condition Node::* side) {
    return select(given(test, flag, side), given(then, flag, side), given(otherwise, flag, side));
  };
  const Condition low = half(&Node::low);
  const Condition result = make(flag, low, half(&Node::high));
  if (!exhausted())
    result_for(operands) = {operands, result};
  return result;
}

bool Conditions::can_be(Condition left, Condition right, Condition value) {
  if (left == Condition::False || right <= Condition::True)
    return left != Condition::False && right == value;
  if (left == Condition::True || left == right)
    return left == Condition::True || value == Condition::True;
  if (are_independent(left, right))
    return true;
  // No test of `select` is a constant, so these operands are none of its.
  const std::array operands{value, left, right};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result == Condition::True;
  if (--steps_left_ <= 0)
    return true;
  const Condition flag = std::max(node(left).flag, node(right).flag);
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
  if (care <= Condition::True || condition <= Condition::True || are_independent(condition, care))
    return condition;
  if (condition == care)
    return Condition::True;
  const std::array operands{Condition{UINT32_MAX}, condition, care};
  if (const Result& known = result_for(operands); known.operands == operands)
    return known.result;
  if (--steps_left_ <= 0)
    return condition;
  const Condition flag = std::max(node(condition).flag, node(care).flag);
  const Condition low = given(care, flag, &Node::low);
  const Condition high = given(care, flag, &Node::high);
  const auto half = [&](Condition Node::* side, Condition part) {
    return simplify(given(condition, flag, side), part);
  };
  Condition result = condition;
  if (node(condition).flag < flag) {
    result = simplify(condition, either(low, high));
  } else if (low == Condition::False || high == Condition::False) {
    result = low == Condition::False ? half(&Node::high, high) : half(&Node::low, low);
  } else {
    const Condition first = half(&Node::low, low);
    result = make(flag, first, half(&Node::high, high));
  }
  if (!exhausted())
    result_for(operands) = {operands, result};
  return result;
}

std::size_t Conditions::size(Condition condition) {
  std::uint32_t& count = node(condition).size;
  if (count > 0 || condition <= Condition::True)
    return count;
  visits_.resize(nodes_.size());
  ++visit_;
  for (llvm::SmallVector<Condition, 64> pending{condition}; !pending.empty();) {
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
