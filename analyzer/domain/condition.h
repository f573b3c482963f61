// Boolean formulas over unknown flags, as binary decision diagrams: equal formulas are equal ids,
// so "does this path imply that guard" is exact and cheap.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace kernlint {

enum class Condition : std::uint32_t { False, True };

constexpr Condition condition_of(bool value) { return value ? Condition::True : Condition::False; }

class Conditions {
public:
  /// A new flag, independent of all others.
  Condition flag();

  Condition both(Condition left, Condition right) { return select(left, right, Condition::False); }
  Condition either(Condition left, Condition right) { return select(left, Condition::True, right); }
  Condition negate(Condition condition) { return without(Condition::True, condition); }
  /// `left and not right`.
  Condition without(Condition left, Condition right) {
    return select(right, Condition::False, left);
  }
  bool implies(Condition left, Condition right) { return !can_be(left, right, Condition::False); }
  bool overlap(Condition left, Condition right) { return can_be(left, right, Condition::True); }
  /// A formula that equals `condition` wherever `care` holds, and is usually smaller.
  Condition simplify(Condition condition, Condition care);
  /// `then if test else otherwise`.
  Condition select(Condition test, Condition then, Condition otherwise);

  /// The number of its nodes, on which the cost of using it depends.
  std::size_t size(Condition condition);

  /// Allows this many more steps. Past them, results mean nothing until more are allowed.
  void allow(std::int64_t steps) { steps_left_ = steps_left_when_taken_ = steps; }
  /// How many whole `unit`s of steps were spent that nobody has yet asked about.
  std::int64_t take_steps(std::int64_t unit) {
    const std::int64_t units = (steps_left_when_taken_ - steps_left_) / unit;
    steps_left_when_taken_ -= units * unit;
    return units;
  }
  bool exhausted() const { return steps_left_ <= 0; }

private:
  /// Newer flags stand nearer the root, so that a path grows in constant time.
  ///
  /// Equal nodes are found with no global table. Each node is listed under the newest of its two
  /// children and its flag's own node, so a search touches memory that was just used.
  struct Node {
    /// The node of the flag alone. Its id also gives the order of the flags.
    Condition flag;
    Condition low;
    Condition high;
    /// The list of the nodes under this one, and the link of the list that this one is in.
    Condition first = Condition::False;
    Condition next = Condition::False;
    /// See `Conditions::size`. It is 0 if nobody has asked.
    std::uint32_t size = 0;
    /// One bit for each flag in the formula, shared by every 64th flag. Formulas with no common
    /// bit are independent.
    std::uint64_t flags = 0;
  };
  struct Result {
    std::array<Condition, 3> operands;
    Condition result;
  };
  static constexpr std::size_t initial_slots = 256;

  /// Whether `right` has `value` somewhere that `left` holds. It makes no nodes.
  bool can_be(Condition left, Condition right, Condition value);
  /// `whole` where `flag`, which is its first or is not in it, takes that `side`.
  Condition given(Condition whole, Condition flag, Condition Node::* side) const;
  Node& node(Condition condition) { return nodes_[static_cast<std::uint32_t>(condition)]; }
  const Node& node(Condition condition) const {
    return nodes_[static_cast<std::uint32_t>(condition)];
  }
  bool are_independent(Condition left, Condition right) const {
    return (node(left).flags & node(right).flags) == 0;
  }
  Result& result_for(const std::array<Condition, 3>& operands);
  Condition make(Condition flag, Condition low, Condition high);
  Condition add(Node made);

  std::vector<Node> nodes_{{Condition::False, Condition::False, Condition::False},
                           {Condition::False, Condition::True, Condition::True}};
  /// Recent results. A new one takes the place of an old one with its hash.
  std::vector<Result> results_ = std::vector<Result>(initial_slots);
  /// The last call of `size` that met each node.
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::uint32_t flags_ = 0;
  std::int64_t steps_left_ = INT64_MAX;
  std::int64_t steps_left_when_taken_ = INT64_MAX;
};

} // namespace kernlint
