#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_unsupported_type {
namespace {

using Kind = numba::UnsupportedType::Kind;

/// As the user would write it: `np.sort`, `len`, or the method alone.
std::string spelling_of(llvm::StringRef name) {
  if (name.consume_front("numpy."))
    return "np." + name.str();
  for (const llvm::StringRef prefix : {"builtins.", "array.", "str."})
    name.consume_front(prefix);
  return name.str();
}

std::string help_for_argument(const numba::UnsupportedType& use) {
  const llvm::StringRef type = use.first.type;
  if (type.starts_with("list") || type.starts_with("typed.List") || type.starts_with("("))
    return "make an array of it first, with `np.array(...)`";
  if (type.contains('[') || type.ends_with("array"))
    return "pass one element, or an array of another dtype or rank";
  return type.starts_with("float")
             ? "if a whole number is meant, write `int(...)`, or divide with `//`"
             : "convert it, or call the function outside the jitted code";
}

std::pair<std::string, std::string> words_for(const numba::UnsupportedType& use) {
  const std::string first = concat('`', use.first.type, '`');
  switch (use.kind) {
  case Kind::Argument:
    return {concat("Numba's `", spelling_of(use.name), "` does not take ", first, " here"),
            help_for_argument(use)};
  case Kind::Operands:
    return {concat("Numba has no `", use.name, "` for ", first, " and `", use.second.type, '`'),
            "convert one operand, so that both are numbers or arrays of fitting dtypes"};
  case Kind::Attribute:
    return {concat(first, " has no attribute `", use.name, "` in jitted code"),
            did_you_mean(use.name, use.members,
                         "check the type of the value, or do this outside the jitted code")};
  case Kind::Index:
    return {concat(first, " cannot be indexed with `", use.second.type, '`'),
            "use an integer or a slice, or make it an array"};
  case Kind::Store:
    return {concat("the items of ", first, " cannot be assigned"), "use a list or an array"};
  case Kind::Call:
    return {concat(first, " is not callable"), "write `[...]` for an index, or `*` for a product"};
  case Kind::Iteration:
    return {concat("a loop cannot run over ", first), "write `range(...)` around it"};
  case Kind::Complex:
    return {concat("a complex number cannot be stored into ", first),
            "store its `.real` or `abs(...)`, or give the array a complex dtype"};
  case Kind::Requirement:
    return {concat("Numba's `", spelling_of(use.name), "` needs ", use.second.type),
            "change that argument, or make the call outside the jitted code"};
  case Kind::Recursion:
    return {concat('`', use.name,
                   "` calls itself on every path, so Numba finds no type for its result"),
            "add a `return` that does not call it"};
  case Kind::MixedTuple: break;
  }
  return {concat("a loop cannot run over ", first, ", whose items have several types"),
          "give them one type, or loop over `numba.literal_unroll(...)`"};
}

Verdict verdict(const numba::UnsupportedType& use) {
  const auto [message, help] = words_for(use);
  Finding finding{.message = message,
                  .primary = {use.span, "cannot be compiled"},
                  .help = help,
                  .cause = use.span};
  for (const numba::Typed& operand : {use.first, use.second}) {
    if (operand.span && operand.span != use.span)
      finding.labels.push_back({operand.span, concat("is `", operand.type, '`')});
  }
  if (!use.extension.empty())
    finding.unless = {{ProjectFact::Kind::Implemented, use.extension},
                      {ProjectFact::Kind::UnknownFunctionImplemented}};
  if (use.depends_on_version)
    finding.severity = Severity::Note;
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-unsupported-type",
    Severity::Error,
    "Jitted code uses a function, an operator or an attribute with a type that Numba does not "
    "support for it.",
    R"text(
Numba often implements a function for fewer types than NumPy or Python does. For example, `np.mean`
does not accept a list, and `np.argsort` does not accept a matrix. Strings, lists and numbers have
only some of their usual attributes. A tuple cannot be modified, and can be looped over only if all
its items have the same type.

kernlint's table of rejected argument types is measured on Numba 0.68. For a later release the
finding is a note.

Not reported:

- a value whose type is unknown;
- an argument that Numba accepts at first, and that fails only inside its implementation of the
  function;
- functions, operators and methods that the project overloads;
- functions and operators in CUDA code.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def mean_step(values):
    steps = [values[i + 1] - values[i] for i in range(len(values) - 1)]
    return np.mean(steps)

mean_step(np.ones(4))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def mean_step(values):
    steps = [values[i + 1] - values[i] for i in range(len(values) - 1)]
    return np.mean(np.array(steps))

mean_step(np.ones(4))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_unsupported_type
