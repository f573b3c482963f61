#include "analyzer/analyses/symbolic/polynomials.h"

#include <algorithm>

namespace kernlint::analyses {

Size terms_with(Size value, llvm::function_ref<bool(AtomId)> is_wanted) {
  if (value.constant() || value.is_unknown())
    return 0;
  SizeTable& table = *value.polynomial()->table;
  const auto holds_one = [&](AtomId id) {
    const Atom& atom = table.atom(id);
    return atom.kind == Atom::Kind::Symbol
               ? is_wanted(id)
               : terms_with(atom.left, is_wanted) != 0 || terms_with(atom.right, is_wanted) != 0;
  };
  Terms chosen;
  for (const auto& term : value.terms()) {
    if (std::ranges::any_of(term.first, holds_one))
      chosen.push_back(term);
  }
  return chosen.size() == value.terms().size() ? value - value.offset()
                                               : table.intern(std::move(chosen));
}

bool mentions(Size value, Size symbol) {
  const std::optional<AtomId> wanted = symbol.atom();
  bool found = false;
  for_each_atom(value, [&](AtomId id, const Atom& /*atom*/) { found |= id == wanted; });
  return found;
}

bool follows_from(std::span<const Size> assumptions, Size size) {
  return std::ranges::any_of(assumptions, [&](Size assumed) {
    return !size.is_unknown() && assumed.polynomial() == size.polynomial() &&
           assumed.offset() <= size.offset();
  });
}

std::vector<Size> assumed_multiples(std::span<const Size> assumptions, Size unit) {
  std::vector<Size> multiples;
  for (const Size assumed : assumptions) {
    const std::optional<AtomId> id = (0 - assumed).atom();
    const Atom* atom = id ? &assumed.polynomial()->table->atom(*id) : nullptr;
    if (atom && atom->kind == Atom::Kind::Modulo && modulo(atom->right, unit) == 0)
      multiples.push_back(atom->left);
  }
  return multiples;
}

bool has_terms(Size sum, Size part) {
  return std::ranges::all_of(
      part.terms(), [&](const Summand& term) { return llvm::is_contained(sum.terms(), term); });
}

Size divided_size(Size count, Size tile) {
  if (count.is_unknown() || count.terms().size() != 1)
    return Size::unknown();
  const Atom& atom = count.polynomial()->table->atom(count.terms().front().first.front());
  const Size dividend = atom.left + (count.offset() * tile);
  if (atom.kind != Atom::Kind::FloorDivide || floor_divide(dividend, tile) != count)
    return Size::unknown();
  const Size size = dividend.offset() == 0 ? dividend : dividend - tile + 1;
  return size.offset() == 0 ? size : Size::unknown();
}

Size largest_value(Size size, std::span<const Size> slacks,
                   llvm::function_ref<bool(AtomId)> is_local) {
  const auto is_positive = [](const Summand& term) { return term.second > 0; };
  for (const Size slack : slacks) {
    const Size limited = 0 - terms_with(slack, is_local);
    const auto unit = std::ranges::find_if(limited.terms(), [](const Summand& term) {
      return term.second == 1 && term.first.size() == 1;
    });
    if (size.is_unknown() || unit == limited.terms().end())
      continue;
    const Size factor =
        divide_terms(size, limited.polynomial()->table->size_of(unit->first.front())).quotient;
    if (factor.offset() >= 0 && std::ranges::all_of(factor.terms(), is_positive) &&
        terms_with(factor, is_local) == 0 && has_terms(size, factor * limited))
      size = size + (factor * slack);
  }
  return terms_with(size, is_local) == 0 ? size : Size::unknown();
}

Size leading_terms(Size size) {
  if (size.constant() || size.is_unknown())
    return size;
  std::size_t degree = 0;
  for (const Summand& term : size.terms())
    degree = std::max(degree, term.first.size());
  Terms leading;
  std::ranges::copy_if(size.terms(), std::back_inserter(leading), [&](const Summand& term) {
    return term.first.size() == degree && term.second > 0;
  });
  return size.polynomial()->table->intern(std::move(leading));
}

} // namespace kernlint::analyses
