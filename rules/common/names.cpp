#include "rules/common/names.h"

#include "analyzer/frameworks/missing_names.h"
#include "analyzer/support/spelling.h"

namespace kernlint::rules {
namespace {

std::string successor_of(std::string_view name) {
  constexpr auto successors = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"float float_", "float64"},
       {"int", "int64"},
       {"complex complex_ cfloat", "complex128"},
       {"Inf Infinity infty PINF", "inf"},
       {"NaN", "nan"},
       {"round_", "round"},
       {"alltrue", "all"},
       {"sometrue", "any"}});
  for (const auto& [old, successor] : successors) {
    if (is_one_of(name, old))
      return concat("write `np.", successor, '`');
  }
  return "see NumPy's release notes for what replaces it";
}

Finding describe_missing(const MissingName& missing) {
  const std::string name = concat('`', missing.name, '`');
  switch (missing.kind) {
  case MissingName::Kind::Undefined:
    return {.message = name + " is not defined",
            .primary = {missing.span, "no statement in this file defines it"},
            .help = did_you_mean(missing.name, missing.similar,
                                 "define it or import it, or pass it as an argument")};
  case MissingName::Kind::DefinedLater:
    return {.message = name + " is not defined yet when this function is compiled",
            .primary = {missing.span,
                        "is looked up at the definition, since the function has a signature"},
            .labels = {{missing.definition, "defined only here"}},
            .help = concat("move the definition of ", name, " above this function")};
  case MissingName::Kind::NoMember:
    return {.message = concat('`', missing.module, "` has no ", name),
            .primary = {missing.span, "does not exist"},
            .help = did_you_mean(missing.name, missing.similar,
                                 "look the name up in the module's documentation")};
  case MissingName::Kind::Removed: break;
  }
  Finding finding{.message =
                      concat("NumPy ", missing.since[0], '.', missing.since[1], " removed ", name),
                  .primary = {missing.span, "no longer exists"},
                  .help = successor_of(missing.name)};
  if (!missing.is_release_known)
    finding.severity = Severity::Note;
  return finding;
}

} // namespace

void report_missing_names(const ir::Facts& facts, std::string_view framework, Findings& findings) {
  judge_sites(
      facts, typeid(MissingName),
      [&](const std::any& fact) {
        const auto& missing = std::any_cast<const MissingName&>(fact);
        return missing.framework == framework ? Verdict(describe_missing(missing)) : std::nullopt;
      },
      findings);
}

} // namespace kernlint::rules
