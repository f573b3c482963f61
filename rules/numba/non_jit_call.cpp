#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_non_jit_call {
namespace {

using Kind = numba::ForeignValue::Kind;

Verdict verdict(const numba::ForeignValue& value) {
  const std::string name = concat('`', value.name, '`');
  const std::string_view use =
      value.is_argument ? "a jitted function is passed " : "jitted code uses ";
  Finding finding{.primary = {value.span, "Numba has no type for it"},
                  .labels = {{value.definition, "defined here"}},
                  .cause = value.kind == Kind::Function ? Span() : value.definition,
                  .unless = value.unless};
  if (value.kind == Kind::Function) {
    finding.message = concat(use, name, ", which is a plain Python function");
    finding.help = concat("decorate ", name, " with `@njit`, or with `@register_jitable`");
  } else if (value.kind == Kind::Module) {
    finding.message = concat("jitted code calls ", name, ", which Numba does not support");
    finding.help = "call it outside the jitted function, or in a `with numba.objmode(...)` block";
  } else if (value.kind == Kind::Self) {
    finding.message =
        concat("this method is jitted with `self`, but ", name, " is an ordinary class");
    finding.help =
        "make it a `@staticmethod` that takes the arrays it needs, or make the class a `@jitclass`";
  } else {
    finding.message = concat(use, value.kind == Kind::Instance ? "an instance of " : "", name,
                             ", which is an ordinary class");
    finding.help =
        "use functions and values of the module instead, a named tuple, or a `@jitclass`";
  }
  if (value.kind == Kind::Function || value.kind == Kind::Module)
    finding.unless.emplace_back(ProjectFact{ProjectFact::Kind::UnknownFunctionImplemented});
  else
    finding.unless.emplace_back(ProjectFact{ProjectFact::Kind::UnknownClassImplemented});
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-non-jit-call",
    Severity::Error,
    "Jitted code uses a plain function, an ordinary class, or a module that Numba does not know.",
    R"text(
Numba needs a type for every name that jitted code uses. It has none for a function that is not
jitted, for an ordinary class (even to reach its jitted static method) or its instances, or for
calls into modules such as `time`, `scipy` and `pandas`. A name is looked up when the function is
compiled: at its first call, or at its definition if the decorator has a signature.

Not reported:

- functions that `@overload` or `register_jitable` registers anywhere in the project;
- a function that is jitted later, with `f = njit(f)`;
- inner functions and lambdas;
- named tuples, enumerations, jitclasses and exceptions;
- a function with a decorator that kernlint does not know;
- `scipy` in a project that uses numba-scipy.
)text",
    R"code(
from numba import njit

def square(x):
    return x * x

@njit
def norm2(a, b):
    return square(a) + square(b)

norm2(3.0, 4.0)
)code",
    R"code(
from numba import njit

@njit
def square(x):
    return x * x

@njit
def norm2(a, b):
    return square(a) + square(b)

norm2(3.0, 4.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_non_jit_call
