// Taking polynomials apart.
#pragma once

#include "analyzer/analyses/symbolic/formula.h"

namespace kernlint::analyses {

/// The terms with one of these symbols anywhere in them.
Size terms_with(Size value, llvm::function_ref<bool(AtomId)> is_wanted);
bool mentions(Size value, Size symbol);
/// Whether one of the assumptions, each that a size is not negative, shows that `size` is not.
bool follows_from(std::span<const Size> assumptions, Size size);
/// The sizes that such assumptions show to be multiples of `unit`, as `n % 128 == 0` does of 64.
std::vector<Size> assumed_multiples(std::span<const Size> assumptions, Size unit);

/// Whether each term of `part` is one of `sum`. Their constants are left out.
bool has_terms(Size sum, Size part);

/// The size that `count` tiles are counted from: the `n` of `n // tile` and of `cdiv(n, tile)`.
/// Unknown for any other count.
Size divided_size(Size count, Size tile);

/// The largest that `size` gets, in terms of the inputs alone, or unknown. None of the `slacks` is
/// negative, and they are tried in order. With `n - 1 - i`, the largest `2 * i` is `2 * n - 2`.
Size largest_value(Size size, std::span<const Size> slacks,
                   llvm::function_ref<bool(AtomId)> is_local);
/// The positive terms of the highest degree: `m * n` for `m * n - n`.
Size leading_terms(Size size);

} // namespace kernlint::analyses
