#include "rules/pykokkos/parameters.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_functor_signature {
namespace {

using pykokkos::Parameter;
using Kind = Parameter::Kind;

std::string advice(std::string_view name) {
  return concat("make `", name, "` a member (`self.", name,
                ": T = ...` in `__init__`), or make the workunit a standalone function");
}

/// The first parameter that can only be data. More integers may be more indices.
const Parameter* data_parameter(const pykokkos::Workunit& workunit, bool has_one_index) {
  for (std::size_t i = 1; i < workunit.parameters.size(); ++i) {
    const Parameter& parameter = workunit.parameters[i];
    const bool follows_accumulator = workunit.parameters[i - 1].kind == Kind::Accumulator;
    if (parameter.kind == Kind::View || parameter.kind == Kind::Float ||
        (parameter.kind == Kind::Bool && !follows_accumulator) ||
        (parameter.kind == Kind::Integer && (has_one_index || follows_accumulator)))
      return &parameter;
  }
  return nullptr;
}

Finding report(const pykokkos::Workunit& workunit, const Parameter& parameter) {
  return {.message = concat("method workunit `", workunit.name, "` has the data parameter `",
                            parameter.name,
                            "`, but PyKokkos passes data to a functor only through its members"),
          .primary = {parameter.span, parameter.kind == Kind::Integer
                                          ? "is taken for a second index"
                                          : "cannot be translated"},
          .help = advice(parameter.name),
          .cause = workunit.span};
}

Verdict on_definition(const pykokkos::Workunit& workunit) {
  const Parameter* parameter = workunit.is_method ? data_parameter(workunit, false) : nullptr;
  return parameter ? Verdict(report(workunit, *parameter)) : std::nullopt;
}

Verdict on_launch(const pykokkos::Launch& launch) {
  if (!launch.workunit || !launch.workunit->is_method)
    return std::nullopt;
  const auto data = std::ranges::find_if(
      launch.keywords, [](const auto& keyword) { return keyword.name != "reducer"; });
  const bool has_one_index = launch.indices ? *launch.indices == 1 : data != launch.keywords.end();
  if (const Parameter* parameter = data_parameter(*launch.workunit, has_one_index)) {
    Finding finding = report(*launch.workunit, *parameter);
    const auto* keyword = keyword_named(launch, parameter->name);
    finding.labels.push_back(keyword ? Label{keyword->span, "this keyword is dropped"}
                                     : Label{launch.span, "launched with one index"});
    if (!keyword && parameter->kind == Kind::Integer)
      finding.help += "; if it is an index, launch over a `pk.MDRangePolicy`";
    return finding;
  }
  if (data == launch.keywords.end())
    return std::nullopt;
  return Finding{concat("the keyword `", data->name, "` is silently dropped, since `",
                        launch.workunit->name, "` is a method workunit"),
                 {data->span, "never reaches the workunit"},
                 {{launch.workunit->span, "reads only the functor's members"}},
                 concat("set the member before the launch, or make the workunit a standalone "
                        "function that takes `",
                        data->name, '`')};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, on_launch, findings);
  judge(facts, on_definition, findings);
}

} // namespace

extern const Rule definition{
    "pykokkos-functor-signature",
    Severity::Error,
    "A method workunit takes data as a parameter, or its launch passes data by keyword.",
    R"(
A workunit of a `@pk.functor` or `@pk.workload` class gets its data only from the members of its
object. A view or `float` parameter makes translation fail ("Incorrect types in workunit
definition"). An extra `int` is treated as a second index, and the C++ compiler finds no matching
`operator()`. Keyword arguments of the launch are silently ignored.

Not reported: the same signature on a standalone workunit, several indices under an `MDRangePolicy`,
`pk.Acc`, the `bool` parameter of a scan, and `pk.TeamMember`.
)",
    R"(
import pykokkos as pk

@pk.functor
class Filler:
    def __init__(self, level: int):
        self.level: int = level

    @pk.workunit
    def fill(self, i: int, out: pk.View1D[int]):
        out[i] = self.level

pk.parallel_for(4, Filler(7).fill, out=pk.View([4], int))
)",
    R"(
import pykokkos as pk

@pk.functor
class Filler:
    def __init__(self, level: int, out):
        self.level: int = level
        self.out: pk.View1D[int] = out

    @pk.workunit
    def fill(self, i: int):
        self.out[i] = self.level

pk.parallel_for(4, Filler(7, pk.View([4], int)).fill)
)",
    check,
};

} // namespace kernlint::rules::pykokkos_functor_signature
