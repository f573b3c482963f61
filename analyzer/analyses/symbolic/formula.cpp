#include "analyzer/analyses/symbolic/formula.h"

#include "analyzer/domain/interval.h"
#include "analyzer/support/budget.h"

namespace kernlint::analyses {
namespace {

Bound apply(Atom::Kind kind, std::int64_t left, std::int64_t right) {
  switch (kind) {
  case Atom::Kind::FloorDivide: return checked_floor_divide(left, right);
  case Atom::Kind::Modulo:
    return checked_add(
        left, checked_multiply(checked_multiply(checked_floor_divide(left, right), right), -1));
  case Atom::Kind::Min: return std::min(left, right);
  case Atom::Kind::Max: return std::max(left, right);
  case Atom::Kind::PowerOfTwo: return checked_power_of_two(left);
  default: return left == 1 ? right : left;
  }
}

} // namespace

Formula Formula::never() { return Formula({Kind::Any}); }

Formula Formula::at_most(Size left, Size right) {
  const Size slack = right - left;
  if (slack.is_unknown() || is_at_least(range_of(slack), 0))
    return {};
  return is_at_most(range_of(slack), -1) ? never() : Formula({Kind::AtLeastZero, slack});
}

Formula Formula::equal(Size left, Size right) {
  const Size difference = left - right;
  if (difference.is_unknown() || difference == 0)
    return {};
  return kernlint::equal(difference, 0) == Truth::No ? never() : Formula({Kind::Zero, difference});
}

Formula Formula::differs(Size left, Size right) {
  return at_most(left + 1, right) || at_most(right + 1, left);
}

Formula Formula::within(Size index, Size start, Size stop) {
  return at_most(start, index) && at_most(index + 1, stop);
}

Formula Formula::connect(Kind kind, const Formula& left, const Formula& right) {
  constexpr std::size_t max_weight = 200;
  Node node{kind};
  for (const Formula* side : {&left, &right}) {
    if (side->kind() == kind)
      node.parts.insert(node.parts.end(), side->parts().begin(), side->parts().end());
    else
      node.parts.push_back(*side);
    node.weight += side->node_->weight;
  }
  if (exceeds(node.weight > max_weight, Budget::ExpressionSize))
    return kind == Kind::All ? left : Formula();
  return Formula(std::move(node));
}

Formula operator&&(const Formula& left, const Formula& right) {
  if (left.is_true() || right.is_false())
    return right;
  return right.is_true() || left.is_false() ? left
                                            : Formula::connect(Formula::Kind::All, left, right);
}

Formula operator||(const Formula& left, const Formula& right) {
  if (left.is_false() || right.is_true())
    return right;
  return right.is_false() || left.is_true() ? left
                                            : Formula::connect(Formula::Kind::Any, left, right);
}

Formula substitute(const Formula& formula, Replace replace) {
  switch (formula.kind()) {
  case Formula::Kind::AtLeastZero: return Formula::at_most(0, substitute(formula.size(), replace));
  case Formula::Kind::Zero: return Formula::equal(substitute(formula.size(), replace), 0);
  default: break;
  }
  const bool is_all = formula.kind() == Formula::Kind::All;
  Formula result = is_all ? Formula() : Formula::never();
  for (const Formula& part : formula.parts())
    result = is_all ? result && substitute(part, replace) : result || substitute(part, replace);
  return result;
}

void for_each_atom(Size size, llvm::function_ref<void(AtomId, const Atom&)> visit) {
  for (const auto& term : size.terms()) {
    for (const AtomId id : term.first) {
      const Atom& atom = size.polynomial()->table->atom(id);
      visit(id, atom);
      for_each_atom(atom.left, visit);
      for_each_atom(atom.right, visit);
    }
  }
}

void add_symbols(Size size, Symbols& symbols) {
  for_each_atom(size, [&](AtomId id, const Atom& atom) {
    if (atom.kind == Atom::Kind::Symbol)
      symbols.insert(id);
  });
}

void add_symbols(const Formula& formula, Symbols& symbols) {
  add_symbols(formula.size(), symbols);
  for (const Formula& part : formula.parts())
    add_symbols(part, symbols);
}

Bound evaluate(Size size, llvm::function_ref<Bound(AtomId)> value_of) {
  if (size.constant() || size.is_unknown())
    return size.constant();
  Bound sum = size.offset();
  for (const auto& [monomial, coefficient] : size.terms()) {
    Bound product = coefficient;
    for (const AtomId id : monomial) {
      const Atom& atom = size.polynomial()->table->atom(id);
      if (atom.kind == Atom::Kind::Symbol) {
        product = checked_multiply(product, value_of(id));
        continue;
      }
      const Bound left = evaluate(atom.left, value_of);
      const Bound right = evaluate(atom.right, value_of);
      product =
          checked_multiply(product, left && right ? apply(atom.kind, *left, *right) : Bound());
    }
    sum = checked_add(sum, product);
  }
  return sum;
}

} // namespace kernlint::analyses
