#include "analyzer/frameworks/pallas/facts.h"
#include "rules/common/bounds.h"
#include "rules/pallas/vocabulary.h"

namespace kernlint::rules::pallas_out_of_bounds {
namespace {

Verdict too_many(const pallas::RefIndexing& use) {
  if (!use.shape || use.indices <= use.shape->size())
    return std::nullopt;
  return Finding{.message = concat("this ref has ", counted(use.shape->size(), "dimension"),
                                   ", but gets ", counted(use.indices, "index", "indices")),
                 .primary = {use.span, concat("its shape is ", to_string(*use.shape))},
                 .help = "leave out the index of each axis that is `None` in the block shape"};
}

Verdict in_kernel(const analyses::Overrun& overrun) {
  if (overrun.sizing.needs_remainder)
    return std::nullopt;
  Finding finding = describe(pallas_words, overrun,
                             "a ref holds one block, so its indices count within that block");
  finding.labels.erase(finding.labels.begin());
  return finding;
}

Verdict in_map(const pallas::TileWalk& walk) {
  if (!walk.overrun)
    return std::nullopt;
  const analyses::Overrun& overrun = *walk.overrun;
  const bool is_symbolic = !overrun.access.buffer.shape->at(overrun.axis).constant();
  return Finding{.message = concat(with(pallas_words, overrun.sizing),
                                   who(pallas_words, overrun.access.by), " asks for block ",
                                   overrun.reached, " along axis ", overrun.axis, " of `",
                                   walk.path, "`, which has ", counted(overrun.extent, "block"),
                                   " of ", walk.block_size),
                 .primary = {walk.result, "this block starts past the end"},
                 .labels = {{walk.grid, "the grid"}, {walk.array, "the array"}},
                 .help = "give the index of the block, which Pallas multiplies by the block size; "
                         "check the order of the axes",
                 .severity = is_symbolic ? Severity::Warning : Severity::Error};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, too_many, findings);
  judge(facts, in_map, findings);
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(in_kernel, analysis, findings);
}

} // namespace

extern const Rule definition{
    "pallas-out-of-bounds",
    Severity::Error,
    "An index is out of bounds for a ref, or an index map selects a block past the end of its "
    "array.",
    R"(
A ref holds one block, so its indices count within that block. It has no axis for a squeezed
(`None`) entry of the block shape. An index map must return block indices, not element offsets: `i`,
not `i * 8`, for blocks of 8.

`interpret=True` silently clamps indices, so tests either pass or give wrong numbers. For an index
map, the finding is a warning if the array's size is unknown.

Not reported: Python slices, which are clipped; a last block that is only partly inside the array;
masked loads and stores; `pl.Element` entries; indices that are read from refs.
)",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i * 8,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
)(jnp.ones(32))
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
)(jnp.ones(32))
)code",
    check,
    check_kernel,
};

} // namespace kernlint::rules::pallas_out_of_bounds
