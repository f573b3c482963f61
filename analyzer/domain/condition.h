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
  struct Node {
    std::uint32_t flag;
    Condition low;
    Condition high;
    bool operator==(const Node&) const = default;
  };
  struct Result {
    std::array<Condition, 3> operands;
    Condition result;
  };
  static constexpr std::size_t initial_slots = 256;

  /// Whether `right` has `value` somewhere that `left` holds. It makes no nodes.
  bool can_be(Condition left, Condition right, Condition value);
  /// `whole` where `flag`, which is its first or is not in it, takes that `side`.
  Condition given(Condition whole, std::uint32_t flag, Condition Node::* side) const;
  std::uint32_t top(Condition condition) const;
  Result& result_for(const std::array<Condition, 3>& operands);
  Condition make(Node node);
  Condition& slot_for(const Node& node);
  void grow();

  std::vector<Node> nodes_{{0, Condition::False, Condition::False},
                           {0, Condition::True, Condition::True}};
  /// An open hash table of the nodes, in which `False` is a free slot.
  std::vector<Condition> unique_ = std::vector<Condition>(initial_slots);
  /// Recent results. A new one takes the place of an old one with its hash.
  std::vector<Result> results_ = std::vector<Result>(initial_slots);
  /// By node: its size, or 0 if nobody has asked.
  std::vector<std::uint32_t> sizes_;
  /// The last call of `size` that met each node.
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::uint32_t flags_ = 0;
  std::int64_t steps_left_ = INT64_MAX;
  std::int64_t steps_left_when_taken_ = INT64_MAX;
};

} // namespace kernlint
