#include "rules/common/overflow.h"

namespace kernlint::rules {

void report_overflows(const Vocabulary& words, std::string_view help,
                      analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Overflow& overflow : analysis.results<analyses::find_overflows>()) {
    findings.push_back(
        {.message =
             concat(with(words, overflow.sizing), "this offset reaches ", overflow.value, " in ",
                    who(words, overflow.access.by), ", which overflows ", to_string(overflow.type)),
         .primary = {overflow.operation, "computed in 32 bits"},
         .labels = {{overflow.access.span, "used as an index here"}, launch_label(overflow.sizing)},
         .help = std::string(help)});
  }
}

} // namespace kernlint::rules
