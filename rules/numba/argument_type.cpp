#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_argument_type {
namespace {

using Kind = numba::UntypedArgument::Kind;

std::pair<std::string_view, std::string_view> words_for(Kind kind) {
  switch (kind) {
  case Kind::Dict: return {"a Python dict", "copy it into a `numba.typed.Dict`"};
  case Kind::Pandas: return {"a pandas object", "pass its array, from `.to_numpy()`"};
  case Kind::MixedList:
    return {"a list with items of several types",
            "pass an array or a tuple, or give all items one type"};
  case Kind::NestedList: break;
  }
  return {"a list of lists or sets", "pass an array, or a `numba.typed.List` of typed lists"};
}

Verdict verdict(const numba::UntypedArgument& argument) {
  const auto [what, help] = words_for(argument.kind);
  Finding finding{.message =
                      concat("a jitted function is passed ", what, ", which Numba has no type for"),
                  .primary = {argument.call, "cannot be compiled"},
                  .labels = {{argument.value, "made here"}},
                  .help = std::string(help)};
  if (argument.kind == Kind::Pandas)
    finding.unless = {{ProjectFact::Kind::Implemented, "pandas.DataFrame"},
                      {ProjectFact::Kind::Implemented, "pandas.Series"},
                      {ProjectFact::Kind::UnknownClassImplemented}};
  finding.unless.push_back({ProjectFact::Kind::JitMayBeOff});
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-argument-type",
    Severity::Error,
    "Host code passes a jitted function something that Numba has no type for.",
    R"text(
Numba has no type for Python's `dict`, or for a `DataFrame` or a `Series` of pandas. All items of a
list must have the same type, and cannot be lists or sets themselves. A call with such an argument
fails to compile.

Not reported: pandas in a project that registers a type of its own with Numba.
)text",
    R"code(
from numba import njit

@njit
def price_of(prices, name):
    return prices[name]

price_of({"tea": 1.5}, "tea")
)code",
    R"code(
from numba import njit
from numba.typed import Dict

@njit
def price_of(prices, name):
    return prices[name]

prices = Dict()
prices["tea"] = 1.5
price_of(prices, "tea")
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_argument_type
