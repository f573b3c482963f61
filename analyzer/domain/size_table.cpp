// Interning, and the intervals that are worked out on the way.
#include "analyzer/domain/interval.h"
#include "analyzer/domain/size.h"
#include "analyzer/support/budget.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <tuple>

namespace kernlint {
namespace {

const Polynomial unknown_polynomial;

/// A size with more atoms than this, written out, is no use to a rule or a reader.
constexpr std::uint32_t max_weight = 64;

constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15U;

std::uint64_t hash_of(const Terms& terms) {
  std::uint64_t hash = 0;
  for (const auto& [monomial, coefficient] : terms) {
    hash = (hash + static_cast<std::uint64_t>(coefficient)) * mixer;
    for (const AtomId id : monomial)
      hash = (hash + id) * mixer;
  }
  // The largest keys are the map's own.
  return hash >> 8U;
}

/// Sorts them, and adds up those of one monomial. It fails on overflow.
bool collect(Terms& terms) {
  const auto by_monomial = [](const Summand& left, const Summand& right) {
    return left.first < right.first;
  };
  if (!std::is_sorted(terms.begin(), terms.end(), by_monomial))
    std::sort(terms.begin(), terms.end(), by_monomial);
  for (std::size_t i = 1; i < terms.size(); ++i) {
    if (terms[i].first != terms[i - 1].first)
      continue;
    const Bound sum = checked_add(terms[i].second, std::exchange(terms[i - 1].second, 0));
    if (!sum)
      return false;
    terms[i].second = *sum;
  }
  llvm::erase_if(terms, [](const Summand& term) { return term.second == 0; });
  return true;
}

} // namespace

Size Size::unknown() { return {&unknown_polynomial, 0}; }

bool Size::is_unknown() const { return polynomial_ == &unknown_polynomial; }

std::optional<AtomId> Size::atom() const {
  if (offset_ != 0 || terms().size() != 1)
    return std::nullopt;
  const auto& [monomial, coefficient] = terms().front();
  return coefficient == 1 && monomial.size() == 1 ? std::optional(monomial[0]) : std::nullopt;
}

std::strong_ordering Size::operator<=>(const Size& other) const {
  const auto key = [](Size size) {
    return std::pair(size.polynomial_ ? size.polynomial_->id + 1 : 0, size.offset_);
  };
  return key(*this) <=> key(other);
}

Polynomial& SizeTable::add_polynomial(std::span<const Summand> terms, Interval range,
                                      std::uint32_t weight) {
  Polynomial& made = polynomials_.emplace_back(
      Polynomial{this, static_cast<std::uint32_t>(polynomials_.size() + 1), {}, range, weight});
  made.terms.assign(terms.begin(), terms.end());
  return made;
}

Size SizeTable::add_atom(Atom atom) {
  const AtomId id = next_atom();
  std::uint32_t weight = 1;
  for (const Size operand : {atom.left, atom.right})
    weight += operand.polynomial() ? operand.polynomial()->weight : 0;
  const Summand term(Monomial{id}, 1);
  alone_.push_back(&add_polynomial({&term, 1}, atom.range, weight));
  atoms_.push_back(std::move(atom));
  return size_of(id);
}

Size SizeTable::size_of(AtomId id) const {
  return exceeds(alone_[id]->weight > max_weight, Budget::ExpressionSize) ? Size::unknown()
                                                                          : Size(alone_[id], 0);
}

Size SizeTable::symbol(std::string name, Interval range) {
  return add_atom({.range = range, .name = std::move(name)});
}

Size SizeTable::intern(Terms terms) {
  if (!collect(terms))
    return Size::unknown();
  std::int64_t offset = 0;
  if (!terms.empty() && terms.front().first.empty()) {
    offset = terms.front().second;
    terms.erase(terms.begin());
  }
  if (terms.empty())
    return offset;
  if (terms.size() == 1 && terms.front().second == 1 && terms.front().first.size() == 1)
    return size_of(terms.front().first.front()) + offset;
  std::uint64_t key = hash_of(terms);
  for (; const Polynomial* known = sums_.lookup(key); ++key) {
    if (known->terms == terms)
      return {known, offset};
  }

  Interval range{0, 0};
  std::uint32_t weight = 0;
  for (const auto& [monomial, coefficient] : terms) {
    Interval product{coefficient, coefficient};
    for (const AtomId factor : monomial) {
      product = product * alone_[factor]->range;
      weight += alone_[factor]->weight;
    }
    range = range + product;
  }
  if (exceeds(weight > max_weight, Budget::ExpressionSize))
    return Size::unknown();
  return {sums_[key] = &add_polynomial(terms, range, weight), offset};
}

Size SizeTable::intern(Atom::Kind kind, Size left, Size right, Interval range) {
  const auto [entry, is_new] = operations_.try_emplace({kind, left, right}, next_atom());
  return is_new ? add_atom({kind, left, right, range}) : size_of(entry->second);
}

SizeTable::Recent& SizeTable::recent(Size left, Size right, std::int64_t scale) {
  constexpr std::size_t max_slots = 4096;
  if (recent_.size() < std::min(polynomials_.size(), max_slots))
    recent_.assign(std::max<std::size_t>(64, recent_.size() * 8), {});
  auto hash = static_cast<std::uint64_t>(scale);
  for (const Size operand : {left, right}) {
    hash = (hash + (operand.polynomial() ? operand.polynomial()->id : 0)) * mixer;
    hash = (hash + static_cast<std::uint64_t>(operand.offset())) * mixer;
  }
  return recent_[(hash >> 32U) & (recent_.size() - 1)];
}

Interval range_of(Size size) {
  const Interval offset{size.offset(), size.offset()};
  return size.polynomial() ? size.polynomial()->range + offset : offset;
}

} // namespace kernlint
