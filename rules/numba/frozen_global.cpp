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
    "Jitted code changes a global, or reads one that Numba cannot freeze or has frozen before.",
    R"text(
Globals and closure variables are constants to Numba. It refuses a store into a global array, also
in a callee that jitted code passes it to, an assignment to a `global` name, and a global list, set
or dict. If host code rebinds a global after the function was compiled and calls it again, the
function still has the old value; that is a warning.

Not reported: reading numbers, tuples and arrays; a rebinding before the first call or before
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
