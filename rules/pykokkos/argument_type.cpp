#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_argument_type {
namespace {

using Kind = pykokkos::BadArgument::Kind;

std::string describe_given(const pykokkos::BadArgument& argument) {
  switch (argument.kind) {
  case Kind::List: return "a list";
  case Kind::Float: return "a float";
  case Kind::Number: return "a number";
  case Kind::Array: break;
  }
  return concat("an array of ",
                argument.dtype.is_known() ? to_string(argument.dtype) + " with " : "",
                argument.rank ? counted(*argument.rank, "dimension") : "some dimensions");
}

Verdict verdict(const pykokkos::BadArgument& argument) {
  return Finding{.message =
                     concat('`', argument.name, "` is declared `", argument.annotation.text(),
                            "`, but gets ", describe_given(argument)),
                 .primary = {argument.span, "PyKokkos converts nothing"},
                 .labels = {{argument.annotation, "declared here"}, {argument.value, "made here"}},
                 .help = argument.kind == Kind::Float
                             ? "use `//` or `int(...)`, or annotate it `float`"
                             : "make both agree; `int` means `int32`, `float` means `float64` and "
                               "`pk.float` means `float32`"};
}

} // namespace

extern const Rule definition{
    "pykokkos-argument-type",
    Severity::Error,
    "A launch argument or a functor member does not have the type of its annotation.",
    R"text(
PyKokkos does not convert arguments: the kernel compiles, and the call then fails with "Unable to
cast". A view must have exactly the annotated rank and element type. Note that `int` means 32 bits
in an annotation, but 64 bits as a NumPy dtype. Also reported: a scalar passed for a view, a float
passed for an `int`, and a list passed for either.

Not reported: parameters with no annotation, an integer passed for a `float`, and NumPy arrays of
the right type.
)text",
    R"code(
import numpy as np
import pykokkos as pk

@pk.workunit
def paint(i: int, colour: pk.View1D[int]):
    colour[i] = i % 2

pk.parallel_for(8, paint, colour=np.zeros(8, dtype=int))
)code",
    R"code(
import numpy as np
import pykokkos as pk

@pk.workunit
def paint(i: int, colour: pk.View1D[int]):
    colour[i] = i % 2

pk.parallel_for(8, paint, colour=np.zeros(8, dtype=np.int32))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_argument_type
