#include "rules/common/calls.h"

#include "analyzer/frameworks/miscounted_calls.h"

namespace kernlint::rules {

void report_miscounted_calls(const ir::Facts& facts, std::string_view framework,
                             Findings& findings) {
  const auto verdict = [&](const std::any& fact) -> Verdict {
    const auto& call = std::any_cast<const MiscountedCall&>(fact);
    if (call.framework != framework)
      return std::nullopt;
    return Finding{
        .message =
            concat("this call passes ", counted(call.given, "argument"), ", but `", call.name,
                   call.given < call.taken ? "` needs " : "` takes at most ", call.taken),
        .primary = {call.call,
                    call.given < call.taken ? "too few arguments" : "too many arguments"},
        .labels = {{call.declaration, "declared here"}},
        .help = concat("pass ", counted(call.taken, "argument"),
                       "; if calls are nested here, check where their parentheses close")};
  };
  judge_sites(facts, typeid(MiscountedCall), verdict, findings);
}

} // namespace kernlint::rules
