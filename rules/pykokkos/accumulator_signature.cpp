#include "analyzer/frameworks/pykokkos/facts.h"
#include "rules/pykokkos/parameters.h"
#include "rules/rule.h"

#include <algorithm>

namespace kernlint::rules::pykokkos_accumulator_signature {
namespace {

using pykokkos::Launch;
using pykokkos::Parameter;
using Kind = Parameter::Kind;

Verdict verdict(const Launch& launch) {
  if (!launch.workunit)
    return std::nullopt;
  const std::vector<Parameter>& all = launch.workunit->parameters;
  const std::string name = concat('`', launch.workunit->name, '`');
  const auto report = [&](std::string message, std::size_t at, std::string label,
                          std::string help) {
    return Finding{
        .message = std::move(message),
        .primary = {launch.span, "does not fit the workunit"},
        .labels = {{at < all.size() ? all[at].span : launch.workunit->span, std::move(label)}},
        .help = std::move(help),
        .cause = launch.span};
  };
  const auto accumulator = static_cast<std::size_t>(
      std::ranges::find(all, Kind::Accumulator, &Parameter::kind) - all.begin());
  const bool has_accumulator = accumulator < all.size();
  const std::size_t indices = launch.indices.value_or(1);
  const std::size_t leading = indices + static_cast<std::size_t>(launch.pattern);
  if (launch.pattern == Launch::Pattern::For && has_accumulator)
    return report(concat(name, " has an accumulator, but `parallel_for` discards its result"),
                  accumulator, "the accumulator", "launch it with `pk.parallel_reduce`");
  for (std::size_t i = 0; i < std::min(accumulator, all.size()); ++i) {
    if (has_accumulator && i > 0 &&
        (keyword_named(launch, all[i].name) || all[i].kind == Kind::View ||
         all[i].kind == Kind::Float))
      return report(concat("the accumulator of ", name, " comes after the data parameter `",
                           all[i].name, '`'),
                    accumulator, "the accumulator", "put it right after the index");
  }
  for (std::size_t i = 0; i < std::min(leading, all.size()) && !launch.workunit->is_method; ++i) {
    if (all[i].kind == Kind::Unannotated && keyword_named(launch, all[i].name))
      return report(concat('`', all[i].name,
                           "` is passed by keyword, but stands where this launch puts ",
                           i < indices    ? "the index"
                           : i == indices ? "the accumulator"
                                          : "the scan's flag"),
                    i, "the launch itself supplies this",
                    "put the index first, then the accumulator and the scan's flag, then the data");
  }
  if (launch.pattern == Launch::Pattern::For)
    return std::nullopt;
  const auto may_be = [&](std::size_t at, Kind kind) {
    return at < all.size() && (all[at].kind == Kind::Unannotated || all[at].kind == Kind::Other ||
                               (all[at].kind == kind && !keyword_named(launch, all[at].name)));
  };
  if (!has_accumulator && !may_be(indices, Kind::Accumulator))
    return report(concat(name, " has no accumulator, so this launch gives no result"), all.size(),
                  "defined here", "add `total: pk.Acc[float]` after the index, and add to it");
  const std::size_t flag = (has_accumulator ? accumulator : indices) + 1;
  if (launch.pattern == Launch::Pattern::Scan && !may_be(flag, Kind::Bool))
    return report(
        concat(name, " lacks the `bool` parameter of a scan, so it runs as a reduction and its "
                     "offsets are wrong"),
        flag - 1, "the flag must follow this",
        "add `last_pass: bool` after the accumulator, and store only under `if last_pass:`");
  if (launch.pattern == Launch::Pattern::Reduce && flag < all.size() &&
      all[flag].kind == Kind::Bool)
    return report(concat('`', all[flag].name, "` is taken for the flag of a scan"), flag,
                  "a `bool` right after the accumulator",
                  "move it behind another parameter, or make it an `int`");
  return std::nullopt;
}

} // namespace

extern const Rule definition{
    "pykokkos-accumulator-signature",
    Severity::Error,
    "A workunit's first parameters do not match the `parallel_for`, `parallel_reduce` or "
    "`parallel_scan` that launches it.",
    R"text(
A workunit must take its indices first, then a `pk.Acc` for a reduction or a scan, then a `bool` for
a scan, and then its data. PyKokkos decides how to run a workunit from these parameters, not from
the launch function. So most mismatches raise no error: a reduction without an accumulator returns
`None`, and a scan without the `bool` computes wrong offsets.

Not reported: a standalone workunit whose first parameters have no annotations.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def total(i: int, acc: pk.Acc[float], x: pk.View1D[float]):
    acc += x[i]

result = pk.parallel_for(8, total, x=pk.View([8]))
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def total(i: int, acc: pk.Acc[float], x: pk.View1D[float]):
    acc += x[i]

result = pk.parallel_reduce(8, total, x=pk.View([8]))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_accumulator_signature
