#include "analyzer/frameworks/numba/facts.h"
#include "rules/misfit.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_broadcast_mismatch {
namespace {

using Kind = numba::ArrayOperation::Kind;

std::optional<AxisPair> conflict_in(Kind kind, const Shape& left, const Shape& right) {
  // The part that is stored to does not stretch.
  for (const AxisPair axes :
       kind == Kind::Store ? aligned_axes(left, right) : std::vector<AxisPair>()) {
    if (left[axes.left] == 1 && right[axes.right].constant() > 1)
      return axes;
  }
  if (kind == Kind::Store && !left.empty() && right.size() > left.size() &&
      right.front().constant() > 1)
    return AxisPair{0, 0};
  if (kind != Kind::Product)
    return broadcast_conflict(left, right);
  if (left.empty() || right.empty())
    return std::nullopt;
  const AxisPair axes = contracted_axes(left, right);
  return extents_differ(left[axes.left], right[axes.right]) ? std::optional(axes) : std::nullopt;
}

Verdict verdict(const numba::ArrayOperation& operation) {
  if (operation.operands.size() != 2 || !operation.operands[0].shape ||
      !operation.operands[1].shape)
    return std::nullopt;
  const Shape& left = *operation.operands[0].shape;
  const Shape& right = *operation.operands[1].shape;
  const auto axes = conflict_in(operation.kind, left, right);
  if (!axes)
    return std::nullopt;
  const auto text = [&](const Shape& shape) {
    return operation.is_leading_axis ? concat('(', to_string(shape.front()), ", ...)")
                                     : to_string(shape);
  };
  const std::string extents =
      concat(to_string(left[axes->left]), " against ", to_string(right[axes->right]));
  Finding finding{
      .message = concat("shapes ", text(left), " and ", text(right), " do not broadcast"),
      .primary = {operation.span, extents},
      .labels = {{operation.operands[0].span, "has shape " + text(left)},
                 {operation.operands[1].span, "has shape " + text(right)}},
      .help =
          "make the extents equal; axes pair up from the last, and only an extent of 1 stretches",
      .cause = operation.span};
  if (operation.kind == Kind::InPlace) {
    finding.message +=
        concat("; Numba does not check `", operation.name, "=`, and computes wrong numbers");
  } else if (operation.kind == Kind::Store) {
    finding.message =
        concat("a value of shape ", text(right), " is stored into a slice of shape ", text(left));
  } else if (operation.kind == Kind::Product) {
    finding.message =
        concat("shapes ", text(left), " and ", text(right), " cannot be multiplied as matrices");
    finding.help =
        "the last axis of the left operand must match the rows of the right; is a `.T` missing?";
  }
  return finding;
}

Verdict on_misfit(const python::Misfit& misfit) { return describe(misfit); }

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, verdict, findings);
  judge(facts, on_misfit, findings);
}

} // namespace

extern const Rule definition{
    "numba-broadcast-mismatch",
    Severity::Error,
    "Two arrays in jitted code have incompatible shapes.",
    R"(
An elementwise operation, an assignment to a slice or a `dot` is reported if two extents that must
match are different constants, or differ by a constant, as `n` and `n + 1` do. Numba's array types
do not include extents, so the function compiles and fails only when it runs. Numba does not check
an in-place operator such as `a += b` at all: it reads past the end of the shorter array, or stops
early, and gives wrong numbers.

Also reported: concatenating arrays whose shapes do not match, a reshape that changes the number of
elements, and an axis that the array does not have.

Not reported: an extent of 1, which broadcasts, and extents that may be equal, such as `n` and `m`.
)",
    R"(
import numpy as np
from numba import njit

@njit
def weighted_centres(n):
    edges = np.linspace(0.0, 1.0, n + 1)
    return edges * np.ones(n)
)",
    R"(
import numpy as np
from numba import njit

@njit
def weighted_centres(n):
    edges = np.linspace(0.0, 1.0, n + 1)
    return 0.5 * (edges[1:] + edges[:-1]) * np.ones(n)
)",
    check,
};

} // namespace kernlint::rules::numba_broadcast_mismatch
