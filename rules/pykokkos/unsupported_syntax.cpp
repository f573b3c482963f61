#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const pykokkos::Untranslatable& construct) {
  return Finding{construct.what,
                 {construct.span, "PyKokkos fails on this"},
                 {},
                 std::string(construct.advice)};
}

} // namespace

extern const Rule pykokkos_unsupported_syntax{
    "pykokkos-unsupported-syntax",
    Severity::Error,
    "Translated code uses Python that has no translation, or stands where PyKokkos does not find "
    "it.",
    R"text(
The translator has no conditional expressions, chained comparisons, tuples, f-strings,
comprehensions, `in`, `is`, `None`, `**=`, `@`, `:=`, `assert`, `with`, `del`, `global`, `try`,
`raise`, loop `else`, loops over anything but `range`, slices outside a subview, or `%` on floats. A
declaration has a value, stands once in its block, and is no keyword of C++. A workunit returns no
value, and assigns to no scalar parameter or member.

A workunit or a functor stands at the top level of its file, and a functor has nothing but definitions before `__init__`. Host code cannot launch a lambda.

Not reported: a bare `return`, `while`, `break`, `continue`, `pass`, docstrings of functions, `a = b
= c`, `**`, `nonlocal`, and a lambda that `@pk.main` launches.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def relu(i: int, x: pk.View1D[float]):
    x[i] = x[i] if x[i] > 0.0 else 0.0
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def relu(i: int, x: pk.View1D[float]):
    x[i] = fmax(x[i], 0.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
