// Symbolic integers: extents, indices and whatever is computed from them.
//
// A size is a constant plus a polynomial over atoms. An atom is a symbol, or a floor division,
// modulo, minimum, maximum or broadcast of two sizes, or the next power of two of one. Polynomials
// are interned in a `SizeTable`, so equal forms are equal pointers. Division rounds down, as in
// Python.
#pragma once

#include "analyzer/domain/truth.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <compare>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernlint {

class SizeTable;
struct Polynomial;
using AtomId = std::uint32_t;
/// Sorted atoms, multiplied.
using Monomial = llvm::SmallVector<AtomId, 4>;
/// A monomial and its coefficient.
using Summand = std::pair<Monomial, std::int64_t>;
using Terms = llvm::SmallVector<Summand, 4>;

class Size {
public:
  Size(std::int64_t constant = 0) : offset_(constant) {}
  Size(const Polynomial* polynomial, std::int64_t offset)
      : polynomial_(polynomial), offset_(offset) {}
  /// Related to nothing, not even to itself. Overflow and division by zero give it too.
  static Size unknown();

  bool is_unknown() const;
  std::optional<std::int64_t> constant() const {
    return polynomial_ ? std::nullopt : std::optional(offset_);
  }
  /// The part that is not constant, or null.
  const Polynomial* polynomial() const { return polynomial_; }
  std::int64_t offset() const { return offset_; }
  /// Those of the polynomial, if any.
  std::span<const Summand> terms() const;
  /// The atom, if the size is exactly one.
  std::optional<AtomId> atom() const;

  /// These compare forms. For values, use `equal` and `less`.
  bool operator==(const Size&) const = default;
  std::strong_ordering operator<=>(const Size& other) const;

private:
  const Polynomial* polynomial_ = nullptr;
  std::int64_t offset_ = 0;
};

/// An absent bound is infinite.
struct Interval {
  std::optional<std::int64_t> low;
  std::optional<std::int64_t> high;
};

struct Atom {
  enum class Kind : std::uint8_t { Symbol, FloorDivide, Modulo, Min, Max, Broadcast, PowerOfTwo };
  Kind kind = Kind::Symbol;
  Size left;
  Size right;
  Interval range;
  std::string name;
};

struct Polynomial {
  SizeTable* table = nullptr;
  std::uint32_t id = 0;
  /// Sorted, with no constant term and no zero coefficient.
  llvm::SmallVector<Summand, 1> terms;
  Interval range;
  /// The number of its atoms, written out.
  std::uint32_t weight = 0;
};

inline std::span<const Summand> Size::terms() const {
  return polynomial_ ? std::span<const Summand>(polynomial_->terms) : std::span<const Summand>();
}

class SizeTable {
public:
  SizeTable() = default;
  SizeTable(const SizeTable&) = delete;
  SizeTable& operator=(const SizeTable&) = delete;

  /// A new symbol, different from all others whatever its name.
  Size symbol(std::string name, Interval range = {});
  void rename(AtomId symbol, std::string name) { atoms_[symbol].name = std::move(name); }
  /// The id that the next new atom gets.
  AtomId next_atom() const { return static_cast<AtomId>(atoms_.size()); }
  /// An atom's operands hold only atoms with lower ids.
  const Atom& atom(AtomId id) const { return atoms_[id]; }

  /// The size that is just this atom.
  Size size_of(AtomId id) const;
  /// The sum of terms in any order.
  Size intern(Terms terms);
  Size intern(Atom::Kind kind, Size left, Size right, Interval range);

  /// The result of one recent operation. The analyses repeat the same few again and again.
  struct Recent {
    Size left;
    Size right;
    /// Of `right` in a sum. It is 0 for a product.
    std::int64_t scale = 0;
    Size result;
  };
  /// The slot for that operation, which may hold another.
  Recent& recent(Size left, Size right, std::int64_t scale);

private:
  Size add_atom(Atom atom);
  Polynomial& add_polynomial(std::span<const Summand> terms, Interval range, std::uint32_t weight);

  std::deque<Atom> atoms_;
  std::deque<Polynomial> polynomials_;
  /// By atom.
  std::vector<const Polynomial*> alone_;
  /// The other polynomials, by their hash. If that is taken, by the next free number.
  llvm::DenseMap<std::uint64_t, const Polynomial*> sums_;
  std::map<std::tuple<Atom::Kind, Size, Size>, AtomId> operations_;
  std::vector<Recent> recent_;
};

Size operator+(Size left, Size right);
Size operator-(Size left, Size right);
Size operator*(Size left, Size right);
Size floor_divide(Size left, Size right);
Size ceil_divide(Size left, Size right);
Size modulo(Size left, Size right);
Size min(Size left, Size right);
Size max(Size left, Size right);
/// The extent that two extents broadcast to, if they do: `right if left == 1 else left`.
Size broadcast_extent(Size left, Size right);
/// The least power of two that is not below `size`.
Size next_power_of_two(Size size);

/// `quotient * unit + rest`.
struct Division {
  Size quotient;
  Size rest;
};
/// Moves into the quotient the terms that `unit` divides. One that is a sum divides only itself.
Division divide_terms(Size value, Size unit);

/// Whether `size` is `count` divided by something, and rounded up.
bool is_rounded_up_from(Size size, Size count);

Interval range_of(Size size);
Truth equal(Size left, Size right);
Truth less(Size left, Size right);
Truth less_equal(Size left, Size right);

/// Replaces the atoms for which `replace` gives a size, and simplifies.
Size substitute(Size size, llvm::function_ref<std::optional<Size>(AtomId)> replace);

/// As Python source, with `?` for an unknown size.
std::string to_string(Size size);

} // namespace kernlint
