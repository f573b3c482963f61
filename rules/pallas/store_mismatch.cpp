#include "analyzer/frameworks/pallas/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_store_mismatch {
namespace {

/// It is unsafe, since the ref's dtype may be the wrong one of the two.
std::optional<Fix> convert(Span statement) {
  const std::vector<Piece> pieces = pieces_of(statement);
  const auto is_outside = [](const Piece& piece) { return piece.depth == 0; };
  const auto equals = std::ranges::find_if(
      pieces, [&](const Piece& piece) { return is_outside(piece) && piece.text() == "="; });
  if (pieces.end() - equals < 2 || !pieces.front().is_name || pieces[1].text() != "[" ||
      std::any_of(
          equals + 1, pieces.end(),
          [&](const Piece& piece) { return is_outside(piece) && is_one_of(piece.text(), "= ,"); }))
    return std::nullopt;
  const bool is_compound = std::any_of(equals + 1, pieces.end(), [&](const Piece& piece) {
    return is_outside(piece) && (piece.is_name ? is_one_of(piece.text(), "if and or not")
                                               : !is_one_of(piece.text(), ". ( ) [ ]"));
  });
  const std::string call = concat(".astype(", pieces.front().text(), ".dtype)");
  Fix fix{concat("add `", call, '`')};
  if (is_compound)
    fix.edits.push_back({start_of(equals[1].span), "("});
  fix.edits.push_back({end_of(pieces.back().span), (is_compound ? ")" : "") + call});
  return fix;
}

Verdict verdict(const pallas::BadStore& store) {
  if (store.shapes) {
    const auto& [part, value] = *store.shapes;
    return Finding{
        concat("a value of shape ", to_string(value), " is stored into a part of shape ",
               to_string(part)),
        {store.span, "stores do not broadcast"},
        {{store.value, "has shape " + to_string(value)}},
        value.empty()
            ? "write `jnp.full(shape, value, dtype)`, or `jnp.zeros_like(ref)`"
            : "give it exactly that shape: with `keepdims=True`, `reshape` or `jnp.broadcast_to`"};
  }
  const auto [ref, value] = *store.dtypes;
  return Finding{
      .message =
          concat("a value of ", to_string(value), " is stored into a ref of ", to_string(ref)),
      .primary = {store.span, "stores do not convert"},
      .labels = {{store.value, "is " + to_string(value)}, {store.ref, "is " + to_string(ref)}},
      .help = value.weak ? "write a number of the ref's kind, such as `0.0` for `0`"
                         : "convert it first, with `.astype(ref.dtype)`",
      .fix = value.weak ? std::nullopt : convert(store.span)};
}

} // namespace

extern const Rule definition{
    "pallas-store-mismatch",
    Severity::Error,
    "A value is stored into a ref with a different shape or dtype.",
    R"text(
A store to a ref neither broadcasts nor converts. The value must have exactly the shape of the
indexed part, so `o_ref[...] = 0.0` fails unless the ref is a scalar. It must also have the ref's
dtype. Type promotion can break that: a `bfloat16` array times a NumPy float scalar is `float32`.

Not reported: a Python float stored into any float ref; any integer stored into any integer ref
(allowed since JAX 0.6.0); a scalar stored into one element; sizes that may be equal.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = 7.0

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.float32))()
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(o_ref):
    o_ref[...] = jnp.full(o_ref.shape, 7.0)

pl.pallas_call(kernel, jax.ShapeDtypeStruct((8, 128), jnp.float32))()
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_store_mismatch
