#include "rules/common/initialisation.h"

#include "analyzer/analyses/initialisation/accumulators.h"

namespace kernlint::rules {

void report_unwritten_accumulators(std::string_view zeros, std::string_view other,
                                   analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::Accumulator& found :
       analysis.results<analyses::find_unwritten_accumulators>()) {
    const std::string_view verb = found.function == "add" ? "adds to" : "updates";
    Finding& finding = findings.emplace_back(
        Finding{concat("this ", verb, " `", found.buffer, "`, which nothing has written"),
                {found.update, "reads uninitialized memory"},
                {{found.allocation, "allocated here, without initialization"}},
                std::string(is_one_of(found.function, "max min") ? other : zeros)});
    finding.witness = witness_of(Witness::Kind::Unwritten, analysis.kernel, {found.update});
    label_launch(analysis.kernel, finding);
    finding.unless = {ProjectFact::at(ProjectFact::Kind::GivenOutput, analysis.kernel.definition)};
  }
}

} // namespace kernlint::rules
