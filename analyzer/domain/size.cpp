#include "analyzer/domain/size.h"

#include "analyzer/domain/interval.h"

#include <algorithm>

namespace kernlint {
namespace {

Size or_unknown(Bound value) { return value ? Size(*value) : Size::unknown(); }
bool any_unknown(Size left, Size right) { return left.is_unknown() || right.is_unknown(); }

/// One of the two must not be constant.
SizeTable& table_of(Size left, Size right) {
  return *(left.polynomial() ? left : right).polynomial()->table;
}

/// With the constant one.
Terms terms_of(Size size) {
  Terms terms;
  if (size.offset() != 0)
    terms.emplace_back(Monomial(), size.offset());
  terms.append(size.terms().begin(), size.terms().end());
  return terms;
}

/// An unknown result is not kept, since making it notes the spent budget.
template <typename Compute>
Size remembered(Size left, Size right, std::int64_t scale, Compute compute) {
  SizeTable& table = table_of(left, right);
  if (const SizeTable::Recent& known = table.recent(left, right, scale);
      known.left == left && known.right == right && known.scale == scale)
    return known.result;
  const Size result = compute();
  if (!result.is_unknown())
    table.recent(left, right, scale) = {left, right, scale, result};
  return result;
}

/// `left + scale * right`, without their constant terms.
Size add_terms(Size left, std::int64_t scale, Size right) {
  Terms sum;
  sum.reserve(left.terms().size() + right.terms().size());
  // Both are sorted, so merging them leaves `intern` nothing to sort.
  auto next = left.terms().begin();
  for (const auto& [monomial, coefficient] : right.terms()) {
    const Bound scaled = checked_multiply(coefficient, scale);
    if (!scaled)
      return Size::unknown();
    for (; next != left.terms().end() && next->first <= monomial; ++next)
      sum.push_back(*next);
    sum.emplace_back(monomial, *scaled);
  }
  sum.append(next, left.terms().end());
  return table_of(left, right).intern(std::move(sum));
}

Size multiply_terms(Size left, Size right) {
  Terms product;
  const Terms right_terms = terms_of(right);
  for (const auto& [first, first_scale] : terms_of(left)) {
    for (const auto& [second, second_scale] : right_terms) {
      const Bound scale = checked_multiply(first_scale, second_scale);
      if (!scale)
        return Size::unknown();
      std::ranges::merge(first, second,
                         std::back_inserter(product.emplace_back(Monomial(), *scale).first));
    }
  }
  return table_of(left, right).intern(std::move(product));
}

/// `left + scale * right`, where neither is unknown and `right` is not constant.
Size add_multiple(Size left, std::int64_t scale, Size right) {
  if (scale == 0)
    return left;
  return remembered({left.polynomial(), 0}, {right.polynomial(), 0}, scale,
                    [&] { return add_terms(left, scale, right); }) +
         or_unknown(checked_add(left.offset(), checked_multiply(right.offset(), scale)));
}

Interval quotient_range(Size left, Size right) {
  const Interval dividend = range_of(left);
  if (const Bound divisor = right.constant(); divisor > 0)
    return {checked_floor_divide(dividend.low, right.offset()),
            checked_floor_divide(dividend.high, right.offset())};
  if (is_at_least(dividend, 0) && is_at_least(range_of(right), 0))
    return {0, dividend.high};
  return {};
}

Size commutative(Atom::Kind kind, Size left, Size right, Interval range) {
  return table_of(left, right).intern(kind, std::min(left, right), std::max(left, right), range);
}

Size apply(Atom::Kind kind, Size left, Size right) {
  switch (kind) {
  case Atom::Kind::FloorDivide: return floor_divide(left, right);
  case Atom::Kind::Modulo: return modulo(left, right);
  case Atom::Kind::Min: return min(left, right);
  case Atom::Kind::Max: return max(left, right);
  case Atom::Kind::PowerOfTwo: return next_power_of_two(left);
  default: return broadcast_extent(left, right);
  }
}

} // namespace

Size operator+(Size left, Size right) {
  if (any_unknown(left, right))
    return Size::unknown();
  if (!left.polynomial() || !right.polynomial()) {
    const Bound offset = checked_add(left.offset(), right.offset());
    const Polynomial* symbolic = left.polynomial() ? left.polynomial() : right.polynomial();
    return offset ? Size(symbolic, *offset) : Size::unknown();
  }
  return add_multiple(left, 1, right);
}

Size operator-(Size left, Size right) {
  if (left.polynomial() == right.polynomial() && !left.is_unknown())
    return or_unknown(checked_add(left.offset(), checked_multiply(right.offset(), -1)));
  return right.constant() || any_unknown(left, right) ? left + (right * -1)
                                                      : add_multiple(left, -1, right);
}

Size operator*(Size left, Size right) {
  if (any_unknown(left, right))
    return Size::unknown();
  if (left.constant() && right.constant())
    return or_unknown(checked_multiply(left.offset(), right.offset()));
  if (left == 1 || right == 1)
    return left == 1 ? right : left;
  if (left.constant() || right.constant())
    return left.constant() ? add_multiple(0, left.offset(), right)
                           : add_multiple(0, right.offset(), left);
  return remembered(left, right, 0, [&] { return multiply_terms(left, right); });
}

Division divide_terms(Size value, Size unit) {
  if (any_unknown(value, unit) || unit == 0)
    return {0, value};
  if (value == unit)
    return {1, 0};
  const Terms divisor = terms_of(unit);
  if (divisor.size() != 1)
    return {0, value};
  const auto& [factors, scale] = divisor.front();
  Terms quotient;
  Terms rest;
  for (Summand& term : terms_of(value)) {
    const Bound times = checked_floor_divide(term.second, scale);
    if (times && checked_multiply(times, scale) == term.second &&
        std::ranges::includes(term.first, factors)) {
      Monomial& others = quotient.emplace_back(Monomial(), *times).first;
      std::ranges::set_difference(term.first, factors, std::back_inserter(others));
    } else {
      rest.push_back(std::move(term));
    }
  }
  if (quotient.empty() || value.constant())
    return quotient.empty() ? Division{0, value} : Division{quotient.front().second, 0};
  SizeTable& table = table_of(value, unit);
  return {table.intern(std::move(quotient)), table.intern(std::move(rest))};
}

Size floor_divide(Size left, Size right) {
  if (any_unknown(left, right) || right == 0)
    return Size::unknown();
  if (left.constant() && right.constant())
    return or_unknown(checked_floor_divide(left.offset(), right.offset()));
  const auto [quotient, rest] = divide_terms(left, right);
  if (rest == 0 || (rest.constant() && right.constant()))
    return quotient + (rest == 0 ? 0 : floor_divide(rest, right));
  return quotient + table_of(rest, right)
                        .intern(Atom::Kind::FloorDivide, rest, right, quotient_range(rest, right));
}

Size ceil_divide(Size left, Size right) { return floor_divide(left + right - 1, right); }

bool is_rounded_up_from(Size size, Size count) {
  return !size.is_unknown() && std::ranges::any_of(size.terms(), [&](const Summand& term) {
    const Atom& atom = size.polynomial()->table->atom(term.first.front());
    return atom.kind == Atom::Kind::FloorDivide && ceil_divide(count, atom.right) == size;
  });
}

Size modulo(Size left, Size right) {
  if (any_unknown(left, right) || right == 0)
    return Size::unknown();
  if (left.constant() && right.constant())
    return left - (floor_divide(left, right) * right);
  const Size rest = divide_terms(left, right).rest;
  if (rest == 0 || (rest.constant() && right.constant()))
    return rest == 0 ? 0 : modulo(rest, right);
  const Interval divisor = range_of(right);
  const Interval range =
      is_at_least(divisor, 0) ? Interval{0, checked_add(divisor.high, -1)} : Interval();
  return table_of(rest, right).intern(Atom::Kind::Modulo, rest, right, range);
}

Size min(Size left, Size right) {
  if (any_unknown(left, right))
    return Size::unknown();
  if (less_equal(left, right) == Truth::Yes)
    return left;
  if (less_equal(right, left) == Truth::Yes)
    return right;
  const Interval first = range_of(left);
  const Interval second = range_of(right);
  // An absent bound orders below all others.
  const Bound high = first.high && second.high ? std::min(first.high, second.high)
                                               : std::max(first.high, second.high);
  return commutative(Atom::Kind::Min, left, right, {std::min(first.low, second.low), high});
}

Size max(Size left, Size right) {
  if (any_unknown(left, right))
    return Size::unknown();
  if (less_equal(left, right) == Truth::Yes)
    return right;
  if (less_equal(right, left) == Truth::Yes)
    return left;
  const Interval first = range_of(left);
  const Interval second = range_of(right);
  const Bound high = first.high && second.high ? std::max(first.high, second.high) : Bound();
  return commutative(Atom::Kind::Max, left, right, {std::max(first.low, second.low), high});
}

Size broadcast_extent(Size left, Size right) {
  if (left == 1 || (right.constant() && right != 1))
    return right;
  if (right == 1 || left == right || left.constant())
    return left;
  if (any_unknown(left, right))
    return Size::unknown();
  return commutative(Atom::Kind::Broadcast, left, right, {.low = 0});
}

Size next_power_of_two(Size size) {
  if (size.constant() || size.is_unknown())
    return or_unknown(checked_power_of_two(size.constant()));
  SizeTable& table = *size.polynomial()->table;
  if (size.atom() && table.atom(*size.atom()).kind == Atom::Kind::PowerOfTwo)
    return size;
  const Interval range = range_of(size);
  return table.intern(
      Atom::Kind::PowerOfTwo, size, 0,
      {checked_power_of_two(range.low).value_or(1), checked_power_of_two(range.high)});
}

Truth equal(Size left, Size right) {
  if (left.constant() && right.constant())
    return truth_of(left == right);
  const Size difference = left - right;
  if (difference.constant())
    return truth_of(difference == 0);
  const Interval range = range_of(difference);
  return is_at_least(range, 1) || is_at_most(range, -1) ? Truth::No : Truth::Maybe;
}

Truth less(Size left, Size right) {
  if (left.constant() && right.constant())
    return truth_of(left.offset() < right.offset());
  const Interval range = range_of(right - left);
  if (is_at_least(range, 1))
    return Truth::Yes;
  return is_at_most(range, 0) ? Truth::No : Truth::Maybe;
}

Truth less_equal(Size left, Size right) {
  const Truth greater = less(right, left);
  return greater == Truth::Maybe ? greater : truth_of(greater == Truth::No);
}

Size substitute(Size size, llvm::function_ref<std::optional<Size>(AtomId)> replace) {
  if (size.constant() || size.is_unknown())
    return size;
  SizeTable& table = *size.polynomial()->table;
  llvm::SmallDenseMap<AtomId, Size> changed;
  for (const auto& [monomial, coefficient] : size.terms()) {
    for (const AtomId id : monomial) {
      const Atom& atom = table.atom(id);
      if (const std::optional<Size> value = replace(id)) {
        changed[id] = *value;
      } else if (atom.kind != Atom::Kind::Symbol) {
        const Size left = substitute(atom.left, replace);
        const Size right = substitute(atom.right, replace);
        if (left != atom.left || right != atom.right)
          changed[id] = apply(atom.kind, left, right);
      }
    }
  }
  if (changed.empty())
    return size;
  Size sum = size.offset();
  Terms unchanged;
  for (const auto& [monomial, coefficient] : size.terms()) {
    Monomial kept;
    Size product = 1;
    for (const AtomId id : monomial) {
      if (changed.contains(id))
        product = product * changed[id];
      else
        kept.push_back(id);
    }
    if (kept.size() == monomial.size())
      unchanged.emplace_back(monomial, coefficient);
    else
      sum = sum + (product * table.intern({{kept, coefficient}}));
  }
  return sum + table.intern(std::move(unchanged));
}

} // namespace kernlint
