#include "rules/pykokkos/parameters.h"
#include "rules/rule.h"

#include <span>

namespace kernlint::rules::pykokkos_launch_arguments {
namespace {

using pykokkos::Launch;
using pykokkos::Parameter;
using Kind = Parameter::Kind;

/// The parameters after the indices, the accumulator and the flag. Nothing if those do not fit the
/// launch, which is another fault.
std::optional<std::span<const Parameter>> data_parameters(const Launch& launch) {
  std::span<const Parameter> rest = launch.workunit->parameters;
  const auto take = [&](Kind kind) {
    const bool fits = !rest.empty() && !keyword_named(launch, rest.front().name) &&
                      (rest.front().kind == kind || rest.front().kind == Kind::Unannotated);
    rest = rest.subspan(fits ? 1 : 0);
    return fits;
  };
  for (std::size_t i = 0; i < launch.indices.value_or(1); ++i) {
    if (!take(Kind::Integer) && !take(Kind::Team))
      return std::nullopt;
  }
  // A policy that we do not know may give more indices. With no annotations, which of the leading
  // parameters are those makes no difference.
  const auto take_more_indices = [&](Kind annotated) {
    while (!launch.indices && launch.extra_positional == 0 && !rest.empty() &&
           rest.front().kind == annotated && take(annotated)) {
    }
  };
  take_more_indices(Kind::Integer);
  if ((launch.pattern != Launch::Pattern::For && !take(Kind::Accumulator)) ||
      (launch.pattern == Launch::Pattern::Scan && !take(Kind::Bool)) ||
      std::ranges::count(rest, Kind::Accumulator, &Parameter::kind) > 0)
    return std::nullopt;
  take_more_indices(Kind::Unannotated);
  return rest;
}

Verdict verdict(const Launch& launch) {
  const auto data =
      launch.workunit && !launch.workunit->is_method ? data_parameters(launch) : std::nullopt;
  if (!data)
    return std::nullopt;
  const std::string workunit = concat("workunit `", launch.workunit->name, '`');
  std::vector<std::string_view> missing;
  std::vector<Label> labels;
  for (const Parameter& parameter : *data) {
    if (!launch.more_keywords && !keyword_named(launch, parameter.name)) {
      missing.push_back(parameter.name);
      labels.push_back({parameter.span, parameter.has_default
                                            ? "PyKokkos never applies this default"
                                            : "gets no value"});
    }
  }
  const std::string keywords =
      join(missing, ", ", [](std::string_view name) { return concat(name, "=..."); });
  // One more positional argument is taken for an initial value, and ignored.
  if (launch.extra_positional > (missing.empty() ? 1 : 0)) {
    return Finding{
        concat("data for ", workunit,
               " is passed by position, but PyKokkos takes it only by keyword"),
        {launch.span, counted(launch.extra_positional, "argument") + " after the workunit"},
        labels,
        missing.empty() ? "drop the arguments after the workunit"
                        : concat("write `", keywords, '`')};
  }
  for (const Launch::Keyword& keyword : launch.keywords) {
    if (keyword.name == "reducer" || std::ranges::count(*data, keyword.name, &Parameter::name) > 0)
      continue;
    labels.push_back({missing.empty() ? launch.workunit->span : Span(), "defined here"});
    return Finding{concat(workunit, " has no parameter `", keyword.name, '`'),
                   {keyword.span.or_else(launch.span), "unknown keyword"},
                   labels,
                   missing.empty() ? "drop the keyword, or add the parameter"
                                   : concat("did you mean ", quoted_list(missing), '?')};
  }
  if (missing.empty())
    return std::nullopt;
  return Finding{concat("this launch of ", workunit, " does not pass ", quoted_list(missing)),
                 {launch.span, "lacks " + quoted_list(missing)},
                 labels,
                 concat("add `", keywords, "` to the launch")};
}

} // namespace

extern const Rule definition{
    "pykokkos-launch-arguments",
    Severity::Error,
    "The keyword arguments of a launch do not match the data parameters of its workunit.",
    R"(
The launch must pass a keyword argument for each parameter of a standalone workunit after the index
and the accumulator. A `**dict` works too. PyKokkos ignores default values, and does not accept data
by position. A missing keyword fails with a `KeyError` or "Type is not supported", and an extra one
with "Unknown kwarg".

Not reported: the order of keywords, a label as the first argument, and `reducer=`.
)",
    R"(
import pykokkos as pk

@pk.workunit
def scale(i: int, x: pk.View1D[float], factor: float = 2.0):
    x[i] *= factor

pk.parallel_for(8, scale, x=pk.View([8]))
)",
    R"(
import pykokkos as pk

@pk.workunit
def scale(i: int, x: pk.View1D[float], factor: float):
    x[i] *= factor

pk.parallel_for(8, scale, x=pk.View([8]), factor=2.0)
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_launch_arguments
