#include "rules/numba/wording.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_untyped_container {
namespace {

using Fate = numba::EmptyContainer::Fate;

std::string why_not(Fate fate) {
  switch (fate) {
  case Fate::FilledByCallee: return "what a callee does with it gives it no type";
  case Fate::FilledByOperator: return "an operator gives it no type; `extend` would";
  case Fate::FilledByOtherMethod: return "this method gives it no type; `d[key] = value` would";
  case Fate::Nested: return "as an element of another container, nothing can give it a type";
  case Fate::Circular:
    return "the value that goes in is computed from the container, so it has no type either";
  case Fate::Argument: return "passed to jitted code here";
  case Fate::Typed:
  case Fate::Unfilled: break;
  }
  return "";
}

Verdict verdict(const numba::EmptyContainer& empty) {
  if (empty.fate == Fate::Typed)
    return std::nullopt;
  const numba::Placeholder& container = empty.container;
  if (empty.fate == Fate::Argument) {
    return Finding{
        "an empty list is passed to a jitted function, and Numba cannot tell its element type",
        {container.span, "is still empty at the call"},
        {{empty.use, why_not(empty.fate)}},
        "pass `numba.typed.List.empty_list(T)`, or an empty array"};
  }
  return Finding{concat("Numba cannot infer the element type of ", name_of(container),
                        ": nothing in this function gives it one"),
                 {container.span, "has no element type"},
                 {{empty.fate == Fate::Unfilled ? Span() : empty.use, why_not(empty.fate)}},
                 concat("give it a type from the start: ", typed_spelling(container.kind))};
}

} // namespace

extern const Rule definition{
    "numba-untyped-container",
    Severity::Error,
    "Numba cannot infer the element type of an empty container.",
    R"(
Numba infers the element type of `[]`, `{}`, `set()`, `List()` and `Dict()` from what the same
function puts into them, with `append`, `insert`, `extend`, `add` or `d[k] = v`. Without that,
compiling fails with "Cannot infer the type of variable".

Numba does not infer the type from a called function that fills the container, from `heapq.heappush`
or `+=`, from `outer[i].append(x)` on a nested list, or from the function's signature. For the same
reason, host code cannot pass an empty list to a jitted function.

Not reported: `[x for _ in range(0)]`, `[x][:0]`, `List.empty_list`, `Dict.empty`, and containers
that an inner function or an inlined callee can fill.
)",
    R"(
import heapq
from numba import njit

@njit
def smallest(values):
    heap = []
    for value in values:
        heapq.heappush(heap, value)
    return heap[0]
)",
    R"(
import heapq
from numba import njit

@njit
def smallest(values):
    heap = [values[0]][:0]
    for value in values:
        heapq.heappush(heap, value)
    return heap[0]
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_untyped_container
