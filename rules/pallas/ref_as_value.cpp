#include "analyzer/frameworks/pallas/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_ref_as_value {
namespace {

/// Only where the kernel's parameter is named, and can mean nothing but its contents.
std::optional<Fix> read_first(const pallas::Misuse& misuse) {

  const std::vector<Piece> pieces = pieces_of(misuse.span);

  const auto text = [&](std::size_t i) { return i < pieces.size() ? pieces[i].text() : ""; };
  const std::string_view name = misuse.parameter;
  Fix fix{concat("write `", name, "[...]`"), true};
  std::set<std::uint32_t> depths;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const bool is_about_the_ref =
        text(i + 1) == "." && is_one_of(text(i + 2), "at shape dtype ndim size");
    if (text(i) != name || text(i - 1) == "." || is_one_of(text(i + 1), "[ =") || is_about_the_ref)
      continue;
    fix.edits.push_back({end_of(pieces[i].span), "[...]"});
    depths.insert(pieces[i].depth);
  }
  // In `helper(x_ref) + x_ref`, one of the two is right as it is.
  return depths.size() == 1 ? std::optional(fix) : std::nullopt;
}

/// The ref itself, if the expression names it once.
Span operand_at_fault(const pallas::Misuse& misuse, const std::optional<Fix>& fix) {
  if (!fix || fix->edits.size() != 1)
    return misuse.span;
  const Span end = fix->edits.front().span;
  return {end.file, end.end - static_cast<std::uint32_t>(misuse.parameter.size()), end.end};
}

Verdict verdict(const pallas::Misuse& misuse) {
  if (misuse.kind != pallas::Misuse::Kind::Ref)
    return std::nullopt;
  const std::optional<Fix> fix = read_first(misuse);
  return Finding{.message = misuse.use == "="
                                ? "a ref is stored into another ref"
                                : concat("`", misuse.use, "` gets a ref, but needs an array"),
                 .primary = {operand_at_fault(misuse, fix), "the ref is never read"},
                 .help = "read it first, with `ref[...]`",
                 .fix = fix};
}

} // namespace

extern const Rule definition{
    "pallas-ref-as-value",
    Severity::Error,
    "A ref is used as if it were the array that it holds.",
    R"text(
A kernel's parameters are refs: references to memory, not arrays. Read a ref with `ref[...]` before
using it in arithmetic, passing it to a `jnp` or `lax` function, calling a method such as `.astype`,
or storing it into another ref. `ref.at[...]`, `ref.T` and `ref.reshape(...)` return refs too.

Not reported: `.shape`, `.dtype`, `len` and `is None`; `jnp.zeros_like` and similar functions; refs
that are passed to helpers or to Pallas's own functions.
)text",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref * 3.0

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    R"code(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] * 3.0

x = jnp.ones(8)
pl.pallas_call(kernel, x)(x)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_ref_as_value
