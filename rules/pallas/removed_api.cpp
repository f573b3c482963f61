#include "analyzer/frameworks/pallas/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_removed_api {
namespace {

/// With no version known, the new name may be one that the project's JAX lacks.
std::optional<Fix> rename(const pallas::RemovedName& use) {
  const std::vector<Piece> pieces = pieces_of(use.span);
  if (use.successor.empty() || is_one_of(pieces.front().text(), "from import"))
    return std::nullopt;
  const bool is_safe = !use.source.empty();
  if (use.successor != "pl")
    return replacement(pieces.back().span, std::string(use.successor), is_safe);
  if (use.pallas.empty())
    return std::nullopt;
  return replacement(use.span, concat(use.pallas, '.', pieces.back().text()), is_safe);
}

Verdict verdict(const pallas::RemovedName& use) {
  const std::string gone =
      concat("`pallas.", use.name, "` was removed in JAX ", python::to_string(use.since));
  if (!use.source.empty())
    return Finding{.message = gone,
                   .primary = {use.span, concat("`", use.source,
                                                "` gives that version of JAX or a later one")},
                   .help = std::string(use.advice),
                   .fix = rename(use)};
  return Finding{
      .message = gone,
      .primary = {use.span, "fails from that version on, here and wherever else it is used"},
      .help = concat(
          use.advice,
          "; or give the project's version, as in `versions: {jax: ...}` in `.kernlint.yaml`"),
      .severity = Severity::Note,
      .topic = std::string(use.name),
      .fix = rename(use)};
}

} // namespace

extern const Rule definition{
    "pallas-removed-api",
    Severity::Error,
    "Code uses a name or a keyword of Pallas that the project's JAX no longer has.",
    R"text(
Pallas is experimental, and its releases often remove names. kernlint knows the removals from JAX
0.4.27 to 0.12.2, for example:

- passing the index map before the block shape, removed in 0.4.34;
- a dict as `compiler_params`, removed in 0.6.1;
- `TPUCompilerParams`, removed in 0.7.2;
- `pl.load` and `pl.store`, removed in 0.9.0;
- `pl.dot`, removed in 0.11.2;
- the Triton back end, removed in 0.12.2.

The finding is an error if the project's JAX [version](../usage.md#versions) no longer has the name.
If the version is unknown, each name that is missing from JAX 0.10.2 gets one note.

Not reported: code guarded by `hasattr`, `getattr`, `try` or a version check, and names that are
only deprecated.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = pl.load(x_ref, (pl.ds(0, 8),))

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[pl.ds(0, 8)]

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_removed_api
