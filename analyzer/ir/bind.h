// Binding a body to a launch.
//
// A front end lowers a kernel once, with a symbol for each size that a launch gives: a count, an
// extent of the grid, the length of a buffer. Binding copies that body with the launch's values in
// their place, so that `x[i * n]` becomes `x[256 * i]` for `n = 256`.
#pragma once

#include "analyzer/ir/kernel.h"

#include <span>

namespace kernlint::ir {

/// What the symbols of one body stand for at one launch.
///
/// Each of the body's own symbols gets a new one. So two launches share none, and the launch's
/// values are older than the bound body, which makes them its inputs.
class Substitution {
public:
  /// `parameters` are symbols that are older than `body`, and `values` has a size for each.
  Substitution(SizeTable& table, const Body& body, std::span<const Size> parameters,
               std::span<const Size> values);

  /// Gives one of the body's own symbols the range that it has at this launch. Call it before any
  /// size with that symbol is substituted.
  void set_range(AtomId symbol, Interval range);

  Size operator()(Size size);
  Shape operator()(Shape shape);
  /// The new symbol for one of the body's own.
  AtomId renewed(AtomId symbol);
  AtomId first_new_symbol() const { return first_new_; }

private:
  SizeTable* table_;
  AtomId first_own_;
  AtomId first_new_;
  llvm::DenseMap<AtomId, Size> values_;
};

/// Operations, buffers and variables keep their ids.
Body bind(Body body, Substitution& substitution);

} // namespace kernlint::ir
