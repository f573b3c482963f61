#include "analyzer/frameworks/pallas/facts.h"
#include "rules/edits.h"
#include "rules/pallas/wording.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_index_map {
namespace {

Verdict on_call(const pallas::IndexMapCall& call) {
  if (!call.fails)
    return std::nullopt;
  if (!call.unbound_keywords.empty()) {
    const std::string names = quoted_list(call.unbound_keywords);
    return Finding{concat("index map needs ", names, ", which nothing binds"),
                   {call.map, concat("takes ", names, " by keyword only")},
                   {{call.spec, "used here"}},
                   "give it a default, or bind it with `functools.partial`"};
  }
  const std::string indices = counted(call.grid_rank, "grid index", "grid indices");
  const std::string refs =
      call.prefetch > 0 ? " and " + counted(call.prefetch, "scalar-prefetch ref") : "";
  Finding finding{
      concat("index map takes ", describe_arity(call.arity, "argument"), ", but gets ", indices,
             refs),
      {call.map, "takes " + describe_arity(call.arity, "argument")},
      {{call.grid, "the grid has " + counted(call.grid_rank, "axis", "axes")}},
      concat("give it one parameter for each axis of the grid",
             call.prefetch > 0
                 ? ", then one for each scalar-prefetch operand (`*_` takes those it ignores)"
                 : "")};
  if (!call.spec.contains(call.map))
    finding.labels.push_back({call.spec, "used here"});
  return finding;
}

Verdict on_result(const pallas::IndexMapResult& result) {
  if (!result.entries)
    return std::nullopt;
  const std::string given = counted(result.entries->size(), "index", "indices");
  const Label here{result.result, "returns " + given};
  if (result.block && result.block->entries.size() != result.entries->size()) {
    return Finding{
        .message = concat("index map returns ", given, ", but the block shape has ",
                          counted(result.block->entries.size(), "dimension")),
        .primary = here,
        .labels = {{result.block->span, "block shape is " + tuple_text(result.block->entries)}},
        .help = "return one block index for each entry of the block shape, `None` entries too",
        .cause = result.block->span};
  }
  if (result.whole_array && result.whole_array->size() != result.entries->size()) {
    return Finding{
        concat("index map returns ", given, ", but the array has ",
               counted(result.whole_array->size(), "dimension")),
        here,
        {{result.array_span, "array has shape " + to_string(*result.whole_array)}},
        "with no block shape the block is the whole array: return a 0 for each dimension"};
  }
  for (const pallas::IndexMapResult::Entry& entry : *result.entries) {
    if (entry.wrong.empty())
      continue;
    const bool is_float = entry.wrong == "a float";
    const bool is_in_sight = result.result.contains(entry.span);
    return Finding{.message = concat("index map returns ", entry.wrong,
                                     " as a block index, which must be an integer"),
                   .primary = {is_in_sight ? entry.span : result.result, "this is " + entry.wrong},
                   .help = is_float ? "divide with `//`"
                                    : "return 0 for an axis that has only one block",
                   .fix = is_float && is_in_sight ? floor_division(entry.span) : std::nullopt};
  }
  return std::nullopt;
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, on_call, findings);
  judge(facts, on_result, findings);
}

} // namespace

extern const Rule definition{
    "pallas-index-map",
    Severity::Error,
    "An index map takes the wrong arguments, or returns the wrong indices.",
    R"(
An index map is called with one index for each axis of the grid, then one ref for each
scalar-prefetch operand. It must return one integer for each entry of the block shape, `None`
entries included; with no block shape, one for each dimension of the array.

Not reported: a bare integer for a block of rank 1, a list in place of a tuple, `*args` and
parameters with defaults, and `pl.ds` for a `pl.BoundedSlice` entry.
)",
    R"(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def copy_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

x = jnp.ones((8, 8))
tile = pl.BlockSpec((4, 4), lambda i: (i, 0))
pl.pallas_call(copy_kernel, x, grid=(2, 2), in_specs=[tile], out_specs=tile)(x)
)",
    R"(
import jax.numpy as jnp
from jax.experimental import pallas as pl

def copy_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...]

x = jnp.ones((8, 8))
tile = pl.BlockSpec((4, 4), lambda i, j: (i, j))
pl.pallas_call(copy_kernel, x, grid=(2, 2), in_specs=[tile], out_specs=tile)(x)
)",
    check,
};

} // namespace kernlint::rules::pallas_index_map
