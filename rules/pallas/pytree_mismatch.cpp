#include "analyzer/frameworks/pallas/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_pytree_mismatch {
namespace {

using Kind = TreeNode::Kind;

std::string repair(const pallas::SpecNode& node, std::string_view specs) {
  if (node.operand.kind == Kind::None)
    return "an operand that is `None` needs `None` as its spec; use the same condition for both";
  if (node.spec.kind == Kind::None)
    return "give a `pl.BlockSpec`; `pl.BlockSpec()` passes the whole array";
  if (node.operand.kind == Kind::Leaf)
    return "give one `pl.BlockSpec` here, with no container around it";
  if (node.operand.kind == Kind::Record)
    return concat("build the specs with the same class: `", node.operand.type_name, "(...)`");
  if (node.operand.kind == Kind::Dict)
    return concat("give ", describe(node.operand, ""), ", with a spec for each");
  if (node.spec.kind == node.operand.kind || node.is_top)
    return concat("give ", specs, " one entry for each ", node.is_output ? "output" : "array");
  return concat("give ", describe(node.operand, ""),
                " specs; one spec does not cover a container, and "
                "below the top level a list is not a tuple");
}

Finding count_mismatch(const pallas::SpecNode& node, std::string_view specs) {
  const auto count = [](const TreeNode& tree, std::string_view noun, std::string_view plural = {}) {
    return (tree.complete ? "" : "at least ") + counted(tree.steps.size(), noun, plural);
  };
  const std::string operands = count(node.operand, node.is_output ? "output" : "argument");
  Finding finding{
      .message = concat(specs, " has ", count(node.spec, "entry", "entries"), ", but ",
                        node.is_output ? "`out_shape` has " : "the call passes ", operands,
                        node.prefetch > 0 ? " after the scalar-prefetch operands" : ""),
      .primary = {node.spec_span.or_else(node.launch), count(node.spec, "spec")},
      .labels = {{node.operand_span, operands}},
      .help =
          concat("give one spec for each ", node.is_output ? "output" : "argument", ", in order")};
  if (node.prefetch > 0)
    finding.help +=
        concat("; the first ",
               node.prefetch == 1 ? "argument is" : concat(node.prefetch, " arguments are"),
               " prefetched (`num_scalar_prefetch`) and must have none");
  return finding;
}

Verdict verdict(const pallas::SpecNode& node) {
  const std::string_view specs = node.is_output ? "`out_specs`" : "`in_specs`";
  const std::string spec = describe(node.spec, "one `BlockSpec`");
  const Label here{node.spec_span.or_else(node.launch), "the spec is " + spec};
  const bool is_argument_list = node.is_top && !node.is_output;
  if (is_argument_list && node.spec.kind == Kind::Record)
    return std::nullopt;
  if (same_structure(node.spec, node.operand) != Truth::No)
    return std::nullopt;
  if (is_argument_list && node.spec.kind != Kind::Tuple) {
    return Finding{.message = concat("`in_specs` must be a list or a tuple, but it is ", spec),
                   .primary = here,
                   .help = "write `in_specs=[...]`, with one entry for each argument"};
  }
  if (node.is_top && node.spec.kind == Kind::Tuple && node.operand.kind == Kind::Tuple)
    return count_mismatch(node, specs);
  const std::string operand = describe(node.operand, "one array");
  return Finding{.message = concat(
                     specs, " does not match ", node.is_output ? "`out_shape`" : "the arguments",
                     " at `", node.path, "`: the spec is ", spec, ", but the operand is ", operand),
                 .primary = here,
                 .labels = {{node.operand_span, concat('`', node.path, "` is ", operand)}},
                 .help = repair(node, specs)};
}

} // namespace

extern const Rule definition{
    "pallas-pytree-mismatch",
    Severity::Error,
    "`in_specs` or `out_specs` does not have the same pytree structure as the operands.",
    R"(
`in_specs` must have the structure of the arguments after the scalar-prefetch operands, and
`out_specs` must have the structure of `out_shape`. That means the same lengths, dict keys and
container types, with `None` exactly where the operand is `None`. Pytree prefixes are not allowed:
one `BlockSpec` does not cover a tuple of arrays. JAX rejects a mismatch with an error that prints
both tree definitions.

Not reported: a list in place of a tuple at the top level, the order of dict keys, specs that are
left out, and `pl.no_block_spec` as a leaf.
)",
    R"(
import jax
from jax.experimental import pallas as pl

def affine_kernel(x_ref, params, o_ref):
    o_ref[...] = x_ref[...] * params["scale"][...]

def affine(x, scale):
    whole = pl.BlockSpec()
    return pl.pallas_call(
        affine_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        in_specs=[whole, {"gain": whole}],
    )(x, {"scale": scale})
)",
    R"(
import jax
from jax.experimental import pallas as pl

def affine_kernel(x_ref, params, o_ref):
    o_ref[...] = x_ref[...] * params["scale"][...]

def affine(x, scale):
    whole = pl.BlockSpec()
    return pl.pallas_call(
        affine_kernel,
        out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype),
        in_specs=[whole, {"scale": whole}],
    )(x, {"scale": scale})
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_pytree_mismatch
