// Conditions on sizes, as the solver takes them. A formula is immutable, and cheap to copy.
#pragma once

#include "analyzer/domain/size.h"

#include <llvm/ADT/STLExtras.h>

#include <memory>
#include <set>
#include <span>

namespace kernlint::analyses {

class Formula {
public:
  enum class Kind : std::uint8_t { All, Any, AtLeastZero, Zero };

  /// True. It also stands for whatever cannot be said, so a formula may allow too much.
  Formula() = default;
  static Formula never();
  static Formula at_most(Size left, Size right);
  static Formula equal(Size left, Size right);
  static Formula differs(Size left, Size right);
  static Formula within(Size index, Size start, Size stop);

  Kind kind() const { return node_ ? node_->kind : Kind::All; }
  /// Of a comparison.
  Size size() const { return node_ ? node_->size : 0; }
  std::span<const Formula> parts() const {
    return node_ ? std::span<const Formula>(node_->parts) : std::span<const Formula>();
  }
  bool is_true() const { return !node_; }
  bool is_false() const { return kind() == Kind::Any && parts().empty(); }

  /// Whether they are written alike.
  bool operator==(const Formula& other) const {
    return node_ == other.node_ || (kind() == other.kind() && size() == other.size() &&
                                    std::ranges::equal(parts(), other.parts()));
  }
  friend Formula operator&&(const Formula& left, const Formula& right);
  friend Formula operator||(const Formula& left, const Formula& right);

private:
  struct Node {
    Kind kind;
    Size size;
    std::vector<Formula> parts;
    std::size_t weight = 1;
  };
  explicit Formula(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
  static Formula connect(Kind kind, const Formula& left, const Formula& right);

  std::shared_ptr<const Node> node_;
};

using Symbols = std::set<AtomId>;
using Replace = llvm::function_ref<std::optional<Size>(AtomId)>;

Formula substitute(const Formula& formula, Replace replace);
/// Visits each atom of the size, and those within them.
void for_each_atom(Size size, llvm::function_ref<void(AtomId, const Atom&)> visit);
void add_symbols(Size size, Symbols& symbols);
void add_symbols(const Formula& formula, Symbols& symbols);

template <typename Subject>
Symbols symbols_of(const Subject& subject) {
  Symbols symbols;
  add_symbols(subject, symbols);
  return symbols;
}

/// Nothing if a symbol has no value, or if the result overflows.
std::optional<std::int64_t>
evaluate(Size size, llvm::function_ref<std::optional<std::int64_t>(AtomId)> value_of);

} // namespace kernlint::analyses
