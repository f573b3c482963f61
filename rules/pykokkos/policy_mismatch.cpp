#include "analyzer/frameworks/pykokkos/facts.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::pykokkos_policy_mismatch {
namespace {

using pykokkos::Launch;
using pykokkos::Parameter;
using Kind = Parameter::Kind;

Verdict verdict(const Launch& launch) {
  if (!launch.workunit || launch.workunit->parameters.empty())
    return std::nullopt;
  const std::vector<Parameter>& parameters = launch.workunit->parameters;
  const Parameter& first = parameters.front();
  const std::string name = concat('`', launch.workunit->name, '`');
  const auto report = [&](std::string message, Label other, std::string help) {
    return Finding{.message = std::move(message),
                   .primary = {launch.span, "does not fit the workunit"},
                   .labels = {std::move(other), {launch.policy_span, "the policy"}},
                   .help = std::move(help),
                   .cause = launch.span};
  };
  const bool takes_team =
      first.kind == Kind::Team || (first.kind == Kind::Unannotated && launch.workunit->uses_team);
  if (launch.policy == Launch::Policy::Team && first.kind == Kind::Integer)
    return report(
        concat("a `TeamPolicy` gives a member of a team, but ", name, " takes an integer"),
        {first.span, "is an index"},
        "annotate it `pk.TeamMember` and call its `league_rank()`, or launch over a count");
  if (launch.policy == Launch::Policy::Range && takes_team)
    return report(concat("this policy gives an integer, but ", name, " takes a member of a team"),
                  {first.span, "is used as a team"},
                  "launch over `pk.TeamPolicy(league, pk.AUTO)`");
  if (launch.policy == Launch::Policy::Box && launch.is_from_host)
    return report("an `MDRangePolicy` works only in a `@pk.main` method", {},
                  "launch over the product of the extents, and split the index with `//` and `%`");
  const auto indices = static_cast<std::size_t>(
      std::ranges::find_if(parameters,
                           [](const Parameter& one) { return one.kind != Kind::Integer; }) -
      parameters.begin());
  if (launch.policy == Launch::Policy::Box && launch.indices && launch.workunit->is_method &&
      indices > 0 && indices != *launch.indices)
    return report(concat("this policy gives ", counted(*launch.indices, "index", "indices"),
                         ", but ", name, " takes ", indices),
                  {launch.workunit->span, counted(indices, "index", "indices")},
                  "give the workunit one `int` for each dimension");
  if (launch.bad_bound)
    return report(launch.is_bound_float
                      ? "the number of iterations is a float"
                      : "a bound of a `RangePolicy` must be a Python `int`, but this is NumPy's",
                  {launch.bad_bound, "made here"},
                  launch.is_bound_float ? "use `//`, or `int(...)`" : "convert it with `int(...)`");
  if (launch.pattern == Launch::Pattern::For && first.kind == Kind::Integer && first.is_qualified)
    return report(concat("the index of a `parallel_for` must be annotated `int`, not `",
                         first.annotation.text(), '`'),
                  {first.span, "the index"}, "annotate it `int`");
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "pykokkos-policy-mismatch",
    Severity::Error,
    "The policy of a launch does not match the index parameters of its workunit.",
    R"text(
The policy decides what a workunit gets as its first arguments:

- A count or a `RangePolicy` passes one `int`.
- A `TeamPolicy` passes a `pk.TeamMember`.
- An `MDRangePolicy` passes one `int` per dimension. It works only in a `@pk.main` method.

Also reported: a count that is a float, a `RangePolicy` bound that is not a Python `int`, and a
`parallel_for` index with an annotation other than `int`.

Not reported: a NumPy integer used directly as the count.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def clear(i: int, x: pk.View1D[float]):
    x[i] = 0.0

pk.parallel_for(pk.TeamPolicy(8, pk.AUTO), clear, x=pk.View([8]))
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def clear(i: int, x: pk.View1D[float]):
    x[i] = 0.0

pk.parallel_for(8, clear, x=pk.View([8]))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_policy_mismatch
