#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_gufunc_layout {
namespace {

using Kind = numba::GufuncFault::Kind;

std::pair<std::string, std::string> words_for(const numba::GufuncFault& fault) {
  const std::string name = concat('`', fault.name, '`');
  const std::string store =
      concat("store into it: `", fault.name, "[0] = ...` or `", fault.name, "[:] = ...`");
  switch (fault.kind) {
  case Kind::Parameters:
  case Kind::Types:
    return {concat("the layout has ", counted(fault.expected, "operand"), ", but there ",
                   fault.actual == 1 ? "is " : "are ",
                   counted(fault.actual, fault.kind == Kind::Types ? "type" : "parameter")),
            "give each input and each output one operand, one type and one parameter"};
  case Kind::Rank:
    return {concat(name, " has ", counted(fault.expected, "dimension"), " in the layout, but ",
                   fault.actual, " in its type"),
            "give the type one `:` for each dimension of the layout"};
  case Kind::FreeDimension:
    return {concat("the output's dimension ", name, " does not appear in any input"),
            "add an input of that length, even if it is not read"};
  case Kind::Returns:
    return {"a `guvectorize` function cannot return a value", "store it into the output parameter"};
  case Kind::ScalarOutput:
    return {concat("the output ", name, " is typed as a scalar"),
            "type it as `T[:]`, and store into its element 0"};
  case Kind::ArrayInUfunc:
    return {"`vectorize` takes a function of scalars, but its signature has an array",
            "write it for one element, or use `guvectorize` with a layout"};
  case Kind::Rebound:
    return {concat("this rebinds the name ", name, ", so the caller gets uninitialized memory"),
            store};
  case Kind::Unwritten: break;
  }
  return {
      concat("the output ", name, " is never stored to, so the caller gets uninitialized memory"),
      store};
}

Verdict verdict(const numba::GufuncFault& fault) {
  auto [message, help] = words_for(fault);
  return Finding{.message = std::move(message),
                 .primary = {fault.span, "does not fit the layout"},
                 .labels = {{fault.decorator, "the layout"}},
                 .help = std::move(help),
                 .cause = fault.decorator};
}

} // namespace

extern const Rule definition{
    "numba-gufunc-layout",
    Severity::Error,
    "A `guvectorize` function does not match its layout string, or never writes its output.",
    R"text(
The layout, such as `"(n)->()"`, the type signature and the function's parameters must list the same
operands, including the outputs. Each type must have the rank that the layout gives it, and each
dimension of an output must also appear in an input.

The function must not return a value: NumPy allocates the outputs, and the function stores into
them. If it never does, or writes `out = ...` instead of `out[0] = ...`, the caller gets
uninitialized memory.

Not reported: a scalar operand `()` typed as `T[:]`, which a scalar output requires; a layout with
no `->`; a decorator with no list of types.
)text",
    R"code(
import numpy as np
from numba import guvectorize

@guvectorize(["void(f8[:], f8[:])"], "(n)->()")
def total(x, out):
    out = x.sum()

assert total(np.full(3, 1.25)) == 3.75
)code",
    R"code(
import numpy as np
from numba import guvectorize

@guvectorize(["void(f8[:], f8[:])"], "(n)->()")
def total(x, out):
    out[0] = x.sum()

assert total(np.full(3, 1.25)) == 3.75
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_gufunc_layout
