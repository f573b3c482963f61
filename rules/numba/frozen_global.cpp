#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_frozen_global {
namespace {

using Kind = numba::FrozenUse::Kind;

Verdict verdict(const numba::FrozenUse& use) {
  const Span array = use.span.before('[').before('.').before(' ');
  const std::string name = concat('`', use.kind == Kind::Store ? array.text() : use.name, '`');
  if (use.kind == Kind::Store)
    return Finding{
        concat("jitted code writes into ", name, ", which is a global array and so read-only"),
        {use.span, "cannot be compiled"},
        {},
        "pass the array from host code as an argument"};
  if (use.kind == Kind::Assignment)
    return Finding{concat("jitted code assigns to the global ", name),
                   {use.span, "cannot be compiled"},
                   {},
                   "return the value, and assign it in host code"};
  if (use.kind == Kind::Rebinding)
    return Finding{
        .message = concat(name, " is changed after Numba compiled its old value into the function"),
        .primary = {use.span, "has no effect on the jitted code"},
        .labels = {{use.read, "frozen here"},
                   {use.compiled, "compiled here"},
                   {use.call, "still uses the old value"}},
        .help = "pass it as an argument, or call `.recompile()` on the function",
        .severity = Severity::Warning};
  const std::string_view kind = use.kind == Kind::List   ? "list"
                                : use.kind == Kind::Dict ? "dict"
                                                         : "set";
  return Finding{concat("jitted code reads ", name, ", but Numba cannot freeze a global ", kind),
                 {use.span, "cannot be compiled"},
                 {{use.read, "made here"}},
                 use.kind == Kind::Dict ? "pass a `numba.typed.Dict` as an argument"
                                        : "make it a tuple or a NumPy array"};
}

} // namespace

extern const Rule definition{
    "numba-frozen-global",
    Severity::Error,
    "Jitted code modifies a global, reads a global of an unsupported type, or uses a global's "
    "stale value.",
    R"text(
Numba freezes globals and closure variables: it compiles their values into the function as
constants. So these fail to compile:

- a store into a global array, also in a function that jitted code passes the array to;
- an assignment to a `global` name;
- reading a global list, set or dict.

If host code assigns a new value to a global after the function was compiled, later calls still use
the old value. That is reported as a warning.

Not reported: reading numbers, tuples and arrays; an assignment before the first call or before
`recompile()`; a global that host code passes as an argument.
)text",
    R"code(
import numpy as np
from numba import njit

HITS = np.zeros(4)

@njit
def record(slot):
    HITS[slot] += 1.0

record(2)
)code",
    R"code(
import numpy as np
from numba import njit

HITS = np.zeros(4)

@njit
def record(hits, slot):
    hits[slot] += 1.0

record(HITS, 2)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_frozen_global
