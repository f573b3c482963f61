// Boolean formulas over unknown flags, as binary decision diagrams: equal formulas are equal ids,
// so "does this path imply that guard" is exact and cheap.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <tuple>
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
  bool implies(Condition left, Condition right) { return without(left, right) == Condition::False; }
  bool overlap(Condition left, Condition right) { return both(left, right) != Condition::False; }
  /// `then if test else otherwise`.
  Condition select(Condition test, Condition then, Condition otherwise);

  /// Allows this many more steps. Past them, results mean nothing until more are allowed.
  void allow(std::int64_t steps) { steps_left_ = steps; }
  bool exhausted() const { return steps_left_ <= 0; }

private:
  /// Newer flags stand nearer the root, so that a path grows in constant time.
  struct Node {
    std::uint32_t flag;
    Condition low;
    Condition high;
  };
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

  Condition make(Node node);

  std::vector<Node> nodes_{{0, Condition::False, Condition::False},
                           {0, Condition::True, Condition::True}};
  llvm::DenseMap<Key, Condition> unique_;
  llvm::DenseMap<Key, Condition> results_;
  std::uint32_t flags_ = 0;
  std::int64_t steps_left_ = INT64_MAX;
};

} // namespace kernlint
