#include "analyzer/frameworks/numba/parallel_shapes.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_parallel_broadcast {
namespace {

using numba::ArrayOperation;
using numba::BrokenBroadcast;
using numba::ShapedOperand;
using numba::Unit;
using Kind = ArrayOperation::Kind;

Label shape_label(const ShapedOperand& operand) {
  return {operand.span, "has shape " + to_string(*operand.shape)};
}

std::optional<Fix> drop_tuple(Span reshape) {
  std::vector<Piece> pieces = pieces_of(reshape);
  const std::size_t call = last_opening(pieces);
  pieces.pop_back();
  if (call == 0 || pieces[call - 1].text() != "reshape" || last_opening(pieces) != call + 1 ||
      pieces.back().text() != ")")
    return std::nullopt;
  return Fix{
      "drop the tuple's brackets", true, {{pieces[call + 1].span, ""}, {pieces.back().span, ""}}};
}

Verdict minus_one(const ArrayOperation& operation, Span reshape) {
  return Finding{
      .message = concat("with `parallel=True`, Numba takes the -1 in a reshape's tuple for the "
                        "real extent, so this ",
                        operation.kind == Kind::Total ? "silently gives a wrong result"
                                                      : "fails when it runs"),
      .primary = {operation.span, "uses the reshaped array"},
      .labels = {{reshape, "the -1 stands in a tuple"}},
      .help =
          "drop the tuple, as in `a.reshape(-1, 1)`, or give the extent, as in `a.reshape((n, 1))`",
      .cause = reshape,
      .fix = drop_tuple(reshape)};
}

Verdict stretch(const ArrayOperation& operation, const BrokenBroadcast& broken) {
  const Size extent = broken.extent;
  const Unit unit = broken.unit;
  Finding finding{.primary = {operation.span, concat("stretches 1 to ", to_string(extent))},
                  .labels = {shape_label(*broken.wide), shape_label(*broken.narrow)},
                  .severity = less(1, extent) == Truth::Yes ? Severity::Error : Severity::Warning,
                  .cause = operation.span};
  const std::string_view outcome = unit == Unit::Unseen ? "fails with \"Sizes of ... do not match\""
                                   : unit == Unit::Yes
                                       ? "fails or gives wrong numbers"
                                       : "reads out of bounds and silently gives wrong numbers";
  if (broken.kind == BrokenBroadcast::Kind::StretchedWrite) {
    finding.message =
        concat("with `parallel=True`, ",
               operation.kind == Kind::Store ? "a slice store" : "an in-place operator",
               " never stretches an extent of 1, so this ", outcome);
    finding.help = "stretch it first with `np.broadcast_to`";
    if (operation.kind == Kind::InPlace)
      finding.help +=
          concat(", or write `a = a ", operation.name, " b` with `b` from `reshape(-1, 1)`");
  } else {
    finding.message = concat("with `parallel=True`, Numba cannot see that this operand has an "
                             "extent of 1, so stretching it ",
                             outcome);
    finding.help = unit == Unit::Literal
                       ? "use the scalar itself"
                       : "make the 1 visible with `reshape(-1, 1)` or `reshape(1, -1)` "
                         "(after `.copy()` if it is "
                         "a slice), or stretch it with `np.broadcast_to`";
  }
  return finding;
}

Verdict lower_rank(const ArrayOperation& operation) {
  return Finding{.message =
                     concat("with `parallel=True`, `", operation.name,
                            "=` cannot take an array of lower rank; Numba raises a `TypingError`"),
                 .primary = {operation.span, "in place"},
                 .labels = {shape_label(operation.operands[0]), shape_label(operation.operands[1])},
                 .help = concat("write `a = a ", operation.name, " b`"),
                 .cause = operation.span};
}

Verdict verdict(const ArrayOperation& operation) {
  const std::optional<BrokenBroadcast> broken = numba::find_broken_broadcast(operation);
  if (!broken)
    return std::nullopt;
  switch (broken->kind) {
  case BrokenBroadcast::Kind::MinusOne: return minus_one(operation, broken->reshape);
  case BrokenBroadcast::Kind::LowerRank: return lower_rank(operation);
  default: return stretch(operation, *broken);
  }
}

} // namespace

extern const Rule definition{
    "numba-parallel-broadcast",
    Severity::Error,
    "An operation relies on broadcasting that works in NumPy, but breaks with `parallel=True`.",
    R"text(
With `parallel=True`, Numba works out array extents at compile time, in the whole function and in
callees with `inline="always"`. That analysis breaks three things:

1. A `-1` in the tuple of a reshape, as in `v.reshape((-1, 1))`, is treated as an actual extent of
   -1. Arithmetic on the result fails, and its sum is silently 0. `v.reshape(-1, 1)` works.
2. An extent of 1 that the analysis cannot see is not broadcast. This applies to a 1 that comes from
   `[:, None]`, `a[:, 0:1]`, `expand_dims`, `np.full`, `astype`, a parameter or a callee. The
   analysis does see a constant 1 in `reshape`, `zeros`, `ones` and `empty`.
3. Stores such as `a[:, :] = column`, and in-place operators outside a `prange`, never broadcast. If
   the analysis sees the extent of 1, they read out of bounds and give wrong numbers. An in-place
   operator also rejects an array of lower rank.

The finding is a warning where the other extent might be 1 as well, since nothing would then be
broadcast.

Not reported: an operand of lower rank in an ordinary expression, `np.where`, callees that are not
inlined, and functions for which `parallel` is false or not known.
)text",
    R"text(
from numba import njit

@njit("f8[:, :](f8[:, :], f8[::1])", parallel=True)
def scale_rows(a, factor):
    return a * factor[:, None]
)text",
    R"text(
from numba import njit

@njit("f8[:, :](f8[:, :], f8[::1])", parallel=True)
def scale_rows(a, factor):
    return a * factor.reshape(-1, 1)
)text",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_parallel_broadcast
