#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_call_arguments {
namespace {

using Kind = python::BindFailure::Kind;

Verdict verdict(const numba::BadCall& call) {
  const std::string function = concat('`', call.function, '`');
  const std::string names = quoted_list(call.failure.names);
  Finding finding{.primary = {call.span, "does not fit"},
                  .labels = {{call.definition, "defined here"}}};
  if (call.failure.kind == Kind::TooMany) {
    const std::size_t most = call.arity.most.value_or(call.arity.least);
    finding.message = concat(function, " takes ", most > call.arity.least ? "at most " : "",
                             counted(most, "argument"), ", but gets ", call.given);
    finding.help = "remove an argument, or add a parameter";
  } else if (call.failure.kind == Kind::UnknownKeyword) {
    finding.message = concat(function, " has no parameter ", names);
    finding.help = did_you_mean(call.failure.names.front(), call.parameters,
                                "remove the keyword, or add the parameter");
  } else if (call.failure.kind == Kind::Repeated) {
    finding.message = concat(function, " gets ", names, " both by position and by keyword");
    finding.help = "pass it once";
  } else {
    finding.message = concat("this call of ", function, " lacks ", names);
    finding.help = "pass a value for each parameter";
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-call-arguments",
    Severity::Error,
    "The arguments of a call do not match the parameters of a jitted function.",
    R"text(
The call passes too many arguments, too few, or an unknown keyword. Calls from host code and from
jitted code are checked, and so are the methods and the constructor of a `jitclass`. When jitted
code calls such a constructor, Numba does not apply its default values, so every argument must be
passed.

Not reported: a call with `*args` or `**kwargs` whose contents are not known.
)text",
    R"code(
from numba import njit

@njit
def lerp(a, b, t):
    return a + t * (b - a)

@njit
def middle(a, b):
    return lerp(a, b)

middle(1.0, 2.0)
)code",
    R"code(
from numba import njit

@njit
def lerp(a, b, t):
    return a + t * (b - a)

@njit
def middle(a, b):
    return lerp(a, b, 0.5)

middle(1.0, 2.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_call_arguments
