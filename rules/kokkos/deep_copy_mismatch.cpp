#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::kokkos_deep_copy_mismatch {
namespace {

using kokkos::DeepCopy;
using kokkos::Owner;

Finding about(const DeepCopy& copy, const std::string& message, const std::string& to,
              const std::string& from, const std::string& help) {
  return {.message = message,
          .primary = {copy.to.span, to},
          .labels = {{copy.from.span, from},
                     {copy.to.origin, "the destination is made here"},
                     {copy.from.origin, "the source is made here"}},
          .help = help};
}

/// A copy between host and device is one block of bytes.
Verdict across_spaces(const DeepCopy& copy) {
  if (copy.to.owner == Owner::Neither || copy.from.owner == Owner::Neither ||
      copy.to.owner == copy.from.owner)
    return std::nullopt;
  const bool types_differ = copy.to.value_type != copy.from.value_type;
  const auto is_plain = [](const DeepCopy::End& end) {
    return is_one_of(end.layout, "LayoutLeft LayoutRight");
  };
  const auto long_axes =
      std::ranges::count_if(copy.to.shape, [](Size extent) { return extent != 1; });
  if (!types_differ && (long_axes < 2 || !is_plain(copy.to) || !is_plain(copy.from) ||
                        copy.to.layout == copy.from.layout))
    return std::nullopt;
  const auto describe = [&](const DeepCopy::End& end) {
    return concat('`', types_differ ? end.value_type : end.layout,
                  end.owner == Owner::Host ? "`, on the host" : "`, on the device");
  };
  Finding finding =
      about(copy,
            concat("on a GPU, `deep_copy` cannot change the ",
                   types_differ ? "value type" : "layout", " between host and device"),
            describe(copy.to), describe(copy.from),
            "copy through `Kokkos::create_mirror_view` of the device view");
  finding.severity = Severity::Warning;
  finding.unless = {ProjectFact{ProjectFact::Kind::HostOnly}};
  return finding;
}

Verdict verdict(const DeepCopy& copy) {
  const Shape& to = copy.to.shape;
  const Shape& from = copy.from.shape;
  if (copy.to.is_const) {
    return Finding{.message = "`deep_copy` cannot write to a view of `const` values",
                   .primary = {copy.to.span, concat("holds `const ", copy.to.value_type, '`')},
                   .help = "the destination comes first; copy into a view that is not `const`"};
  }
  if (to.size() != from.size()) {
    return about(copy,
                 concat("`deep_copy` needs views of one rank, but these have ", to.size(), " and ",
                        from.size()),
                 concat("has rank ", to.size()), concat("has rank ", from.size()),
                 "copy a `Kokkos::subview` of the larger one");
  }
  for (std::size_t axis = 0; axis < to.size(); ++axis) {
    if (extents_differ(to[axis], from[axis])) {
      return about(
          copy,
          concat("`deep_copy` needs equal extents, but extent ", axis, " is `", to_string(to[axis]),
                 "` and `", to_string(from[axis]), '`'),
          "has extents " + to_string(to), "has extents " + to_string(from),
          "give both views the same extents, or copy a `Kokkos::subview` of the larger one");
    }
  }
  return across_spaces(copy);
}

} // namespace

extern const Rule definition{
    "kokkos-deep-copy-mismatch",
    Severity::Error,
    "The two views of a `deep_copy` do not match.",
    R"(
The two views must have the same rank and the same extents, and the destination must not be `const`.
Kokkos checks the extents only at run time.

A copy between a host view and a device view also needs the same value type and, for rank 2 or more,
the same layout. Such a mismatch is a warning, since the copy works in a CPU build.

Not reported: filling a view from a scalar, changing type or layout within one memory space, extents
that may be equal (`n` and `m`), and strided layouts.
)",
    R"code(
#include <Kokkos_Core.hpp>

void snapshot(int cells) {
  Kokkos::View<double*> state("state", cells + 2);
  Kokkos::View<double*> interior("interior", cells);
  Kokkos::deep_copy(interior, state);
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void snapshot(int cells) {
  Kokkos::View<double*> state("state", cells + 2);
  Kokkos::View<double*> interior("interior", cells);
  Kokkos::deep_copy(interior, Kokkos::subview(state, Kokkos::make_pair(1, cells + 1)));
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_deep_copy_mismatch
