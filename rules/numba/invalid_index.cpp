#include "analyzer/frameworks/numba/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_invalid_index {
namespace {

using Kind = numba::BadIndex::Kind;

std::pair<std::string, std::string> words_for(const numba::BadIndex& index) {
  const std::string type = concat('`', index.subject.type, '`');
  const std::string to_integer =
      "use `//` or `int(...)`; a `prange` index is unsigned, so mixing it with a signed integer in "
      "`min`, `max` or a branch gives a float";
  switch (index.kind) {
  case Kind::TooMany:
    return {concat("an array of ", counted(index.available, "dimension"), " gets ", index.given,
                   " indices"),
            "give one index for each dimension"};
  case Kind::PastTuple:
    return {
        concat("index ", index.given, " is out of range for a tuple of length ", index.available),
        "a shape has one entry for each dimension; check the array's rank"};
  case Kind::Unpack:
    return {concat(counted(index.available, "value"), " cannot be unpacked into ",
                   counted(index.given, "name")),
            "give one name for each dimension"};
  case Kind::OfScalar:
    return {concat("a scalar of type ", type, " is indexed"),
            "drop the subscript, or check the rank of the array that it comes from"};
  case Kind::MethodOfScalar:
    return {
        concat("this subscript gives a scalar of type ", type, ", which has no methods of arrays"),
        "check the rank of the array that it comes from"};
  case Kind::ArrayInElement:
    return {concat("an array of type ", type, " is stored into one element"),
            "store one of its elements, or store into a slice"};
  case Kind::Float: return {"a float is used as an index", to_integer};
  case Kind::FloatExtent: return {"a float is used as an extent", "use `//` or `int(...)`"};
  case Kind::List:
    return {"a list is used as an index", "make it an array, with `np.array([...])`"};
  case Kind::SeveralArrays: break;
  }
  return {"this version of Numba takes only one index array in a subscript",
          "write a loop, or use Numba 0.66 or later"};
}

Verdict verdict(const numba::BadIndex& index) {
  auto [message, help] = words_for(index);
  // `a[i] += x` is a load and a store, and one float may index several arrays on its line.
  const Position start = index.span.start();
  return Finding{.message = std::move(message),
                 .primary = {index.span, "cannot be compiled"},
                 .labels = {{index.subject.span, concat("this is `", index.subject.type, '`')}},
                 .help = std::move(help),
                 .cause = index.kind == Kind::Float ? index.subject.span : index.span,
                 .topic = concat(index.span.file->path(), ':', start.line, ':', start.cell, ':',
                                 index.kind == Kind::Float ? 0 : start.column),
                 .fix = index.kind == Kind::Float || index.kind == Kind::FloatExtent
                            ? floor_division(index.subject.span)
                            : std::nullopt};
}

} // namespace

extern const Rule definition{
    "numba-invalid-index",
    Severity::Error,
    "Jitted code uses the wrong number of indices, or a float as an index or an array size.",
    R"text(
An array's rank is part of its Numba type, so these fail to compile:

- more indices than the array has dimensions, or `shape[k]` beyond its rank;
- unpacking a shape or `cuda.grid(n)` into the wrong number of names;
- indexing a scalar, or storing an array into a single element;
- a list as an index;
- a float as an index or as an array size.

Floats come from `/`, from `np.floor` of a value that is not known to be an integer, and from a
variable that is a float on any path, as after `k = 0.0`. With `parallel=True`, the index `i` of
`prange(n)` is unsigned, and `min(i, last)` with a signed `last` is a float too.

Not reported: `math.floor`, `round` and `int`; `i + 1` and `i * w + x` in a `prange`; floats as
slice bounds or in `range`, which Numba truncates.
)text",
    R"code(
import numpy as np
from numba import njit

@njit
def middle(a):
    return a[a.size / 2]

middle(np.arange(5.0))
)code",
    R"code(
import numpy as np
from numba import njit

@njit
def middle(a):
    return a[a.size // 2]

middle(np.arange(5.0))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_invalid_index
