#include "analyzer/frameworks/pallas/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_output_unwritten {
namespace {

using pallas::Fate;

Severity severity_of(Fate fate) {
  return fate == Fate::Returned ? Severity::Error : Severity::Warning;
}

Verdict in_kernel(const pallas::Contents& ref) {
  if (ref.fate == Fate::Cut || (!ref.is_untouched && !ref.gap))
    return std::nullopt;
  const std::string name = ref.name.empty() ? "an output" : concat('`', ref.name, '`');
  if (ref.is_untouched) {
    return Finding{.message = concat("this kernel never writes ", name),
                   .primary = {ref.kernel, "the output keeps whatever its memory held"},
                   .labels = {{ref.launch, "launched here"}},
                   .help =
                       concat("store into the ref, as in `", ref.name.empty() ? "o_ref" : ref.name,
                              "[...] = value`; a plain `=` only rebinds the name"),
                   .severity = severity_of(ref.fate)};
  }
  return Finding{.message = concat(
                     "no store to ", name, " covers its element `[",
                     join(*ref.gap, ", ", [](std::int64_t index) { return concat(index); }), "]`"),
                 .primary = {ref.store, "this writes only a part"},
                 .labels = {{ref.launch, "launched here"}},
                 .help = "fill the whole block first, or cut the unwritten part off the result",
                 .severity = severity_of(ref.fate)};
}

Verdict in_map(const pallas::TileWalk& walk) {
  if (!walk.gap || walk.gap->fate == Fate::Cut)
    return std::nullopt;
  return Finding{
      .message = concat("no grid step writes block ", walk.gap->block, " along axis ",
                        walk.gap->axis, " of `", walk.path, "`, which has ", walk.gap->extent,
                        " elements in blocks of ", walk.block_size),
      .primary = {walk.result, "this never gives that block"},
      .labels = {{walk.grid, "the grid"}},
      .help = "round the grid up with `pl.cdiv`, and give each axis of the output its grid index",
      .severity = severity_of(walk.gap->fate)};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, in_kernel, findings);
  judge(facts, in_map, findings);
}

} // namespace

extern const Rule definition{
    "pallas-output-unwritten",
    Severity::Error,
    "A part of an output is never written.",
    R"(
An unwritten element is NaN in the interpreter, and arbitrary on hardware. Either the kernel does
not store to all of its output ref, or no grid step visits some block. A common mistake is
`o_ref = value`, which only rebinds the name, instead of `o_ref[...] = value`.

The finding is an error if the calling function returns the output, and a warning if kernlint cannot
tell how the output is used.

Not reported:

- outputs in `input_output_aliases`;
- refs that are passed to a DMA, a pipeline, or a function whose body kernlint cannot see;
- stores at traced indices;
- a grid of `n // block` where `n` is unknown;
- outputs that the caller slices or discards;
- a kernel that leaves its output unwritten on purpose, such as `lambda o_ref: None` or one with
  `del o_ref`.
)",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref = x_ref[...]

result = pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
)(jnp.ones(32))
print(result)
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

result = pl.pallas_call(
    kernel,
    jax.ShapeDtypeStruct((32,), jnp.float32),
    grid=(4,),
    in_specs=[pl.BlockSpec((8,), lambda i: (i,))],
    out_specs=pl.BlockSpec((8,), lambda i: (i,)),
)(jnp.ones(32))
print(result)
)code",
    check,
};

} // namespace kernlint::rules::pallas_output_unwritten
