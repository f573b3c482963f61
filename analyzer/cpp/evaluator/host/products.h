// The products that host code computes, with their factors.
//
// A size multiplies its factors out, and `(ku - kl + 1) * (ju - jl + 1) * (iu - il + 1)` is soon
// too large for one. Such a product gets a symbol, and its factors are kept here.
#pragma once

#include "analyzer/cpp/evaluator/context.h"

namespace kernlint::cpp {

/// `left * right`, where neither is a constant.
Size multiply_on_host(Context& cx, Size left, Size right);
/// The size itself, unless it is such a product.
Shape factors_of(Context& cx, Size size);
/// Whether it holds the symbol of a product that was too large.
bool holds_large_product(Context& cx, Size size);
/// A kernel works with the factors of `product`, so nothing is lost if it is a large one.
void note_factors_used(Context& cx, Size product);

} // namespace kernlint::cpp
