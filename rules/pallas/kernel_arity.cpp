#include "analyzer/frameworks/pallas/facts.h"
#include "rules/pallas/wording.h"
#include "rules/rule.h"

namespace kernlint::rules::pallas_kernel_arity {
namespace {

using Problem = python::BindFailure::Kind;

/// "2 inputs + 1 output".
std::string breakdown(const pallas::KernelCall& call) {
  std::vector<std::string> parts;
  if (call.prefetch > 0)
    parts.push_back(concat(call.prefetch, " scalar-prefetch"));
  parts.push_back(counted(call.inputs, "input"));
  parts.push_back(counted(call.outputs, "output"));
  if (call.scratch > 0)
    parts.push_back(concat(call.scratch, " scratch"));
  return join(parts, " + ");
}

Verdict verdict(const pallas::KernelCall& call) {
  if (!call.failure)
    return std::nullopt;
  const std::string kernel = concat("kernel `", call.name, '`');
  const std::string names = quoted_list(call.failure->names);
  const std::size_t refs = call.prefetch + call.inputs + call.outputs + call.scratch;
  const Label passes{call.launch, concat("passes ", counted(refs, "ref"), ": ", breakdown(call))};
  const Label takes{call.definition, "takes " + describe_arity(call.arity, "ref")};
  switch (call.failure->kind) {
  case Problem::Repeated:
    return Finding{concat(kernel, " gets ", names, " twice: by keyword, and as one of its refs"),
                   {call.keyword.or_else(call.launch), "bound by keyword here"},
                   {passes, {call.definition, "the refs fill its parameters from the left"}},
                   concat("move ", names, " after the refs, behind a `*`, or pass fewer refs")};
  case Problem::UnknownKeyword:
    return Finding{concat(kernel, " has no parameter ", names),
                   {call.keyword.or_else(call.launch), "unknown keyword"},
                   {{call.definition, "defined here"}},
                   "add the parameter to the kernel, or drop the keyword"};
  case Problem::MissingKeyword:
    return Finding{concat(kernel, " needs ", names, ", which nothing binds"),
                   {call.launch, "passes only refs"},
                   {{call.definition, concat("takes ", names, " by keyword only")}},
                   concat("launch `functools.partial(", call.name, ", ",
                          call.failure->names.front(), "=...)`")};
  case Problem::TooFew:
    return Finding{
        concat(kernel, " gets ", counted(refs, "ref"), ", which leaves nothing for ", names),
        passes,
        {{call.definition, "defined here"}},
        concat("pass the missing operand, output or `scratch_shapes` entry, or bind ", names,
               " with `functools.partial`")};
  case Problem::TooMany: break;
  }
  return Finding{concat(kernel, " takes ", describe_arity(call.arity, "ref"), ", but gets ", refs),
                 passes,
                 {takes},
                 "give the kernel a parameter for each scalar-prefetch operand, input, output and "
                 "scratch buffer, in that order"};
}

} // namespace

extern const Rule definition{
    "pallas-kernel-arity",
    Severity::Error,
    "The refs that `pallas_call` passes do not match the kernel's parameters.",
    R"(
A kernel is called with one ref for each scalar-prefetch operand, input, output and scratch buffer,
in that order, after whatever `functools.partial` has bound. This rule reports a call that Python
would refuse: too many refs, too few, a keyword that is also filled by position, an unknown keyword,
or a keyword-only parameter that nothing binds.

Not reported: kernels that take `*refs`, parameters with defaults, and kernels behind a decorator
from outside the project.
)",
    R"(
import jax
from jax.experimental import pallas as pl

def add_kernel(x_ref, o_ref):
    o_ref[...] = x_ref[...] + x_ref[...]

def add(x, y):
    return pl.pallas_call(add_kernel, jax.ShapeDtypeStruct(x.shape, x.dtype))(x, y)
)",
    R"(
import jax
from jax.experimental import pallas as pl

def add_kernel(x_ref, y_ref, o_ref):
    o_ref[...] = x_ref[...] + y_ref[...]

def add(x, y):
    return pl.pallas_call(add_kernel, jax.ShapeDtypeStruct(x.shape, x.dtype))(x, y)
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pallas_kernel_arity
