#include "analyzer/frameworks/pallas/faults.h"
#include "rules/rule.h"

#include <bit>

namespace kernlint::rules::pallas_triton_power_of_two {
namespace {

Verdict verdict(const pallas::TritonAccess& access) {
  const std::int64_t count = element_count(access.shape).constant().value_or(1);
  if (count < 1 || std::has_single_bit(static_cast<std::uint64_t>(count)))
    return std::nullopt;
  return Finding{
      .message = concat(
          "Triton needs the number of elements to be a power of two, but this access has ", count),
      .primary = {access.span, "has shape " + to_string(access.shape)},
      .labels = {{access.launch, "is for Triton"}},
      .help = "round the size up with `pl.next_power_of_2`, and mask the rest in "
              "`plgpu.load` and `plgpu.store`",
      .cause = access.launch};
}

} // namespace

extern const Rule definition{
    "pallas-triton-power-of-two",
    Severity::Error,
    "On the Triton back end, the number of elements in a load or a store is not a power of two.",
    R"text(
Triton can only load and store blocks whose size is a power of two. This applies to the shape that
is accessed, not to the shape of the whole ref. Each launch is reported once.

kernlint treats a call as a Triton call if it has Triton's `CompilerParams`, or if its kernel uses
Triton's `load`, `store` or atomics, unless `interpret` is known to be set.

Not reported: a ref of any size that is accessed in power-of-two slices, unknown sizes, and Mosaic
GPU kernels.
)text",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plgpu

def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref[...])

x = jnp.ones(768)
call = pl.pallas_call(kernel, x, compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))
)code",
    R"code(
import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plgpu

def kernel(x_ref, o_ref):
    o_ref[...] = jnp.exp(x_ref[...])

x = jnp.ones(1024)
call = pl.pallas_call(kernel, x, compiler_params=plgpu.CompilerParams())
jax.jit(call).trace(x).lower(lowering_platforms=("cuda",))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_triton_power_of_two
