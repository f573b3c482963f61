#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_no_lowering {
namespace {

using Kind = pallas::Unlowered::Kind;

std::pair<std::string, std::string> words_for(const pallas::Unlowered& use) {
  const bool is_update = use.name.starts_with("at.");
  const std::string name = is_update ? concat(".at[...]", use.name.substr(2)) : use.name;
  switch (use.kind) {
  case Kind::Operation:
    return {use.back_ends.empty() ? concat("no back end of Pallas can lower `", name, '`')
                                  : concat("Pallas cannot lower `", name, "` for ", use.back_ends),
            is_update
                ? "select with `jnp.where`, or store into a part of a ref"
                : "do it outside the kernel, or build it from operations that the back end has"};
  case Kind::ScalarStore:
    return {"a scalar cannot be stored to VMEM on TPU",
            "give this operand `memory_space=pltpu.SMEM`, or store a slice"};
  case Kind::ArrayIndex:
    return {"a ref cannot be indexed with an array on TPU",
            "use `pl.ds(start, size)`, or scalar indices in a loop"};
  case Kind::NegativeIndex:
    return {"a negative index into a ref counts from the end only in the interpreter",
            "write `ref.shape[axis] - 1` in place of `-1`"};
  case Kind::SmallCopy:
    return {concat("Mosaic GPU copies blocks in multiples of 128 bytes, but one has ", use.bytes),
            "pad the array, or use larger blocks"};
  case Kind::Memory: break;
  }
  constexpr std::int64_t mebibyte = 1 << 20;
  return {concat("the blocks of this call need ", (use.bytes + mebibyte - 1) / mebibyte,
                 " MiB of VMEM, but `", use.name, "` has ", use.capacity / mebibyte),
          "give the call a grid, and smaller blocks"};
}

Verdict verdict(const pallas::Unlowered& use) {
  const auto [message, help] = words_for(use);
  Finding finding{
      .message = message,
      .primary = {use.span, use.kind == Kind::NegativeIndex ? "is not wrapped on hardware"
                                                            : "cannot be lowered"},
      .labels = {{use.launch, use.kind == Kind::SmallCopy ? "the operand" : "in this call"}},
      .help = help};
  if (use.kind == Kind::NegativeIndex)
    finding.severity = Severity::Warning;
  return finding;
}

} // namespace

extern const Rule definition{
    "pallas-no-lowering",
    Severity::Error,
    "A kernel uses an operation that its back end cannot compile.",
    R"text(
The interpreter runs any JAX operation, but each hardware back end can lower only some of them.
kernlint reports the operations that were measured to fail on both JAX 0.10.2 and 0.12.2. It also
checks these limits:

- On TPU, a scalar cannot be stored to VMEM, and a ref cannot be indexed with an array.
- On TPU, the blocks must fit in the VMEM of the configured [target](../configuration.md) chip.
- Mosaic GPU copies blocks in multiples of 128 bytes.

A negative index into a ref is a warning. It counts from the end in the interpreter, but JAX passes
it to a hardware back end unchanged.

kernlint infers the back end from `compiler_params`, the memory spaces or the configured targets. If
the back end is unknown, it reports only operations that no back end supports.

Not reported: a call with `interpret=True`, an operation under a Python condition whose value is
unknown, and kernels that run on a mesh.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...].at[0].set(0.0)

x = jnp.ones((8, 128))
call = pl.pallas_call(kernel, x, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

def kernel(x_ref, o_ref):
    o_ref[...] = jnp.where(jax.lax.broadcasted_iota(int, (8, 128), 0) == 0, 0.0, x_ref[...])

x = jnp.ones((8, 128))
call = pl.pallas_call(kernel, x, compiler_params=pltpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("tpu",))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_no_lowering
