#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::kokkos_view_extents {
namespace {

Verdict verdict(const kokkos::Construction& view) {
  // A wrapper that passes all eight on leaves the unused ones at their default.
  constexpr std::size_t max_rank = 8;
  const std::size_t rank = view.fixed.size();
  const auto dynamic =
      static_cast<std::size_t>(std::count(view.fixed.begin(), view.fixed.end(), std::nullopt));
  const std::size_t given = view.given.size();
  const bool has_hidden = view.may_hide_extent && (given == rank + 1 || given == dynamic + 1);
  if (given == max_rank || has_hidden)
    return std::nullopt;
  if (given != rank && given != dynamic) {
    return Finding{.message = concat("this view has ", counted(dynamic, "run-time extent"),
                                     ", but its constructor gets ", given),
                   .primary = {view.span, concat("a `", view.type, '`')},
                   .help = given < dynamic
                               ? "give one extent for each `*` of its type; those left out are 0, "
                                 "and the view is empty"
                               : "give one extent for each `*` of its type, or add a `*`"};
  }
  for (std::size_t axis = 0; axis < given; ++axis) {
    const auto& [extent, span] = view.given[axis];
    if (extent && view.fixed[axis] && extent != view.fixed[axis]) {
      return Finding{
          .message = concat("the type of this view fixes extent ", axis, " at ", *view.fixed[axis],
                            ", but its constructor gets ", *extent),
          .primary = {span, concat("this is ", *extent)},
          .help = concat("leave it out, or write `*` for `[", *view.fixed[axis], "]` in the type")};
    }
  }
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "kokkos-view-extents",
    Severity::Error,
    "A view is constructed with the wrong number of extents, or with one that contradicts its "
    "type.",
    R"(
A view's constructor takes either one extent for each `*` in its type, or one for every axis. An
extent given for a fixed axis such as `[3]` must equal it. Kokkos checks this only if bounds
checking is enabled. Other builds silently create a view of the wrong size, often an empty one.

Not reported: construction from a layout object, default construction, and one extra extent if the
value type is a class, since Sacado's types take one.
)",
    R"code(
#include <Kokkos_Core.hpp>

Kokkos::View<int**> make_neighbors(int atoms) { return Kokkos::View<int**>("neighbors", atoms); }
)code",
    R"code(
#include <Kokkos_Core.hpp>

Kokkos::View<int**> make_neighbors(int atoms) { return Kokkos::View<int**>("neighbors", atoms, 8); }
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_view_extents
