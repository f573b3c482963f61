#include "analyzer/frameworks/pallas/facts.h"
#include "rules/pallas/wording.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::pallas_block_rank {
namespace {

/// The block shape with whole axes added at its end, or with its spare entries dropped.
std::vector<std::string> suggestion(std::vector<std::string> entries, const Shape& array) {
  while (entries.size() < array.size())
    entries.push_back(to_string(array[entries.size()]));
  while (entries.size() > array.size()) {
    const auto spare =
        std::ranges::find_if(entries, [](const auto& entry) { return is_one_of(entry, "None 1"); });
    entries.erase(spare == entries.end() ? entries.begin() : spare);
  }
  return entries;
}

Verdict verdict(const pallas::Tiling& tiling) {
  if (!tiling.block || !tiling.array || tiling.block->entries.size() == tiling.array->size())
    return std::nullopt;
  const std::vector<std::string>& entries = tiling.block->entries;
  const std::string example = tuple_text(suggestion(entries, *tiling.array));
  return Finding{
      .message =
          concat("block shape for `", tiling.path, "` has ", counted(entries.size(), "dimension"),
                 ", but the array has ", tiling.array->size()),
      .primary = {tiling.block->span.or_else(tiling.launch),
                  "block shape is " + tuple_text(entries)},
      .labels = {{tiling.array_span, "array has shape " + to_string(*tiling.array)}},
      .help =
          concat("give one entry for each dimension",
                 example.find('?') == std::string::npos ? concat(", such as `", example, '`') : ""),
      .cause = tiling.block->span};
}

} // namespace

extern const Rule definition{
    "pallas-block-rank",
    Severity::Error,
    "A block shape has more or fewer entries than its array has dimensions.",
    R"(
A block shape needs one entry for each dimension of the array that is passed to `pallas_call`, after
any reshapes. An entry of `None` counts: it takes one element of that axis and hides the axis from
the kernel. JAX rejects a call with any other number of entries.

Not reported: `block_shape=None`, a block that is larger than the array or does not divide it, and
axes that `jax.vmap` removes.
)",
    R"(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def double_kernel(x_ref, o_ref):
    o_ref[...] = 2 * x_ref[...]

x = jnp.ones((16, 8))
rows = pl.BlockSpec((4,), lambda i: (i,))
pl.pallas_call(double_kernel, x, grid=(4,), in_specs=[rows], out_specs=rows)(x)
)",
    R"(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def double_kernel(x_ref, o_ref):
    o_ref[...] = 2 * x_ref[...]

x = jnp.ones((16, 8))
rows = pl.BlockSpec((4, 8), lambda i: (i, 0))
pl.pallas_call(double_kernel, x, grid=(4,), in_specs=[rows], out_specs=rows)(x)
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_block_rank
