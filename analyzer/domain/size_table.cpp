// Interning, and the intervals that are worked out on the way.
#include "analyzer/domain/interval.h"
#include "analyzer/domain/size.h"

#include <tuple>

namespace kernlint {
namespace {

const Polynomial unknown_polynomial;

/// A size with more atoms than this, written out, is no use to a rule or a reader.
constexpr std::uint32_t max_weight = 64;

} // namespace

Size Size::unknown() { return {&unknown_polynomial, 0}; }

bool Size::is_unknown() const { return polynomial_ == &unknown_polynomial; }

std::optional<AtomId> Size::atom() const {
  if (!polynomial_ || is_unknown() || offset_ != 0 || polynomial_->terms->size() != 1)
    return std::nullopt;
  const auto& [monomial, coefficient] = *polynomial_->terms->begin();
  return coefficient == 1 && monomial.size() == 1 ? std::optional(monomial[0]) : std::nullopt;
}

std::strong_ordering Size::operator<=>(const Size& other) const {
  const auto key = [](Size size) {
    return std::pair(size.polynomial_ ? size.polynomial_->id + 1 : 0, size.offset_);
  };
  return key(*this) <=> key(other);
}

std::size_t SizeTable::Hash::operator()(const Terms& terms) const {
  constexpr std::size_t prime = 1'000'003;
  std::size_t hash = 0;
  for (const auto& [monomial, coefficient] : terms) {
    hash = (hash * prime) + static_cast<std::size_t>(coefficient);
    for (const AtomId id : monomial)
      hash = (hash * prime) + id;
  }
  return hash;
}

Size SizeTable::symbol(std::string name, Interval range) {
  atoms_.push_back({.range = range, .name = std::move(name)});
  weights_.push_back(1);
  return intern({{{static_cast<AtomId>(atoms_.size() - 1)}, 1}});
}

Size SizeTable::intern(Terms terms) {
  const auto constant = terms.extract(Monomial());
  const std::int64_t offset = constant ? constant.mapped() : 0;
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
  if (terms.empty())
    return offset;
  if (const auto known = polynomials_.find(terms); known != polynomials_.end())
    return {&known->second, offset};

  Interval range{0, 0};
  std::uint32_t weight = 0;
  for (const auto& [monomial, coefficient] : terms) {
    Interval product{coefficient, coefficient};
    for (const AtomId factor : monomial) {
      product = product * atoms_[factor].range;
      weight += weights_[factor];
    }
    range = range + product;
  }
  if (weight > max_weight)
    return Size::unknown();
  const auto entry = polynomials_.try_emplace(std::move(terms)).first;
  entry->second = {this, static_cast<std::uint32_t>(polynomials_.size()), &entry->first, range};
  return {&entry->second, offset};
}

Size SizeTable::intern(Atom::Kind kind, Size left, Size right, Interval range) {
  const auto [entry, is_new] =
      operations_.try_emplace({kind, left, right}, static_cast<AtomId>(atoms_.size()));
  if (is_new) {
    std::uint32_t weight = 1;
    for (const Size operand : {left, right}) {
      if (!operand.polynomial())
        continue;
      for (const auto& [monomial, coefficient] : *operand.polynomial()->terms) {
        for (const AtomId factor : monomial)
          weight += weights_[factor];
      }
    }
    atoms_.push_back({kind, left, right, range});
    weights_.push_back(weight);
  }
  return intern({{{entry->second}, 1}});
}

Interval range_of(Size size) {
  const Interval offset{size.offset(), size.offset()};
  return size.polynomial() ? size.polynomial()->range + offset : offset;
}

} // namespace kernlint
