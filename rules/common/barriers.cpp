#include "rules/common/barriers.h"

namespace kernlint::rules {
namespace {

using namespace analyses;

Finding describe(const Vocabulary& words, const Divergence& divergence) {
  using Cause = Divergence::Cause;
  const Sizing& sizing = divergence.sizing;
  const auto thread = [&](Instance instance) {
    instance.block.clear();
    return who(words, instance);
  };
  const std::string waits =
      concat(with(words, sizing), thread(divergence.waiting), " waits at this barrier");
  const std::string other = thread(divergence.absent);
  Finding finding{
      .primary = {divergence.barrier,
                  concat("every thread of the ", words.block, " must come here")},
      .labels = {{divergence.is_loop ? divergence.control.before('(') : divergence.control,
                  "threads differ here"},
                 launch_label(sizing)},
      .help = "move the barrier out of the condition, so that every thread reaches it",
      .witness = witness_of(Witness::Kind::Barrier, sizing, {divergence.barrier})};
  switch (divergence.cause) {
  case Cause::Branch: finding.message = concat(waits, " while ", other, " skips it"); break;
  case Cause::Iterations: finding.message = concat(waits, " more often than ", other); break;
  case Cause::Data:
    finding.message =
        concat(waits, " for some run-time data, while ", other, " may skip it for other data");
    break;
  case Cause::Return:
    finding.message = concat(waits, " for ", other, ", which has returned");
    break;
  case Cause::SharedLoop:
    finding.message = "this barrier is in a loop that is divided among the threads, so some reach "
                      "it more often than others";
    break;
  }
  if (divergence.cause == Cause::SharedLoop)
    finding.help = "end the loop before the barrier, and start another after it";
  else if (divergence.cause == Cause::Iterations)
    finding.help = "give the loop bounds that all threads agree on, and guard the work inside it";
  return finding;
}

} // namespace

void report_divergences(const Vocabulary& words, ReturnedThreads returned, KernelAnalysis& analysis,
                        Findings& findings) {
  for (const Divergence& divergence : analysis.results<find_divergences>()) {
    if (is_meant(divergence.sizing) && (divergence.cause != Divergence::Cause::Return ||
                                        returned == ReturnedThreads::AreWaitedFor))
      findings.push_back(describe(words, divergence));
  }
}

} // namespace kernlint::rules
