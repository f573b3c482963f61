#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_container_type {
namespace {

using Kind = numba::ContainerFault::Kind;

std::pair<std::string, std::string> words_for(const numba::ContainerFault& fault) {
  const std::string container = concat('`', fault.container.type, '`');
  const std::string given = concat('`', fault.given, '`');
  switch (fault.kind) {
  case Kind::Item:
    return {concat(container, " cannot hold ", given),
            "give all items one type, or use a second container"};
  case Kind::Key:
    return {concat(container, " cannot have ", given, " as a key"), "give all keys one type"};
  case Kind::ForbiddenValue:
    return {concat("a dict cannot hold ", given, " in jitted code"),
            fault.given == "None" ? "use a sentinel value, such as -1, in place of `None`"
                                  : "use a `numba.typed.List`, an array or a tuple as the value"};
  case Kind::Unhashable:
    return {concat(given, " cannot be a key, or an item of a set"), "use a tuple or a number"};
  case Kind::TypeBuiltHere:
    return {"a Numba type cannot be built in jitted code",
            "assign it to a global variable, and use that here"};
  case Kind::DTypeAsType: break;
  }
  return {"an array's `dtype` cannot be used as a list's item type",
          "write `List()`, or name a type such as `numba.float64`"};
}

Verdict verdict(const numba::ContainerFault& fault) {
  const auto [message, help] = words_for(fault);
  Finding finding{.message = message,
                  .primary = {fault.span, "cannot be compiled"},
                  .help = help,
                  .cause = fault.span};
  if (fault.container.span && !fault.span.contains(fault.container.span))
    finding.labels.push_back({fault.container.span, "the container"});
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-container-type",
    Severity::Error,
    "A list, a set or a dict is given an item of a type that it cannot hold.",
    R"text(
In jitted code, all items of a list must have the same type. So must all keys of a dict, and all its
values. Numba converts between number types, but cannot mix numbers with arrays, tuples or strings,
or mix arrays of different dtypes or ranks. A plain list cannot be a dict's value, and neither a
list nor an array can be a key.

The type passed to `List.empty_list` or `Dict.empty` must be constructed outside the jitted
function. An array's `.dtype` is not accepted there.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def history(steps):
    states = [0.0]
    for i in range(steps):
        states.append(np.full(3, 0.5 * i))
    return states

history(2)
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def history(steps):
    states = [np.zeros(3)]
    for i in range(steps):
        states.append(np.full(3, 0.5 * i))
    return states

history(2)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_container_type
