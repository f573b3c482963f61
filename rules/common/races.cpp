#include "rules/common/races.h"

namespace kernlint::rules {
namespace {

using namespace analyses;

Finding describe(const Vocabulary& words, const Race& race, std::string help) {
  Sizing sizing = race.sizing;
  AccessEvent first = race.first;
  AccessEvent second = race.second;
  // Every block has the same race in its own memory.
  if (first.buffer.scope == ir::Buffer::Scope::Block) {
    first.by.block = second.by.block = {};
    sizing.launch = {};
  }
  if (first.op == second.op &&
      std::tie(second.by.ids, second.by.iteration) < std::tie(first.by.ids, first.by.iteration))
    std::swap(first, second);
  std::string message = first.kind == second.kind
                            ? concat(both(words, first.by, second.by), " both ", verb(first), ' ',
                                     element(words, first))
                            : concat(who(words, first.by), ' ', does(words, first), " while ",
                                     who(words, second.by), ' ', verb(second), "s it");
  if (race.basis == Race::Basis::DataRepeats)
    message = concat(both(words, first.by, second.by), " update `", first.buffer.name,
                     "` through a loaded index, and lose an update if it repeats");
  else if (race.basis == Race::Basis::DataMeets)
    message = concat(with(words, sizing), who(words, first.by), ' ', does(words, first), " while ",
                     who(words, second.by), " may ", verb(second),
                     " it through an index that depends on data");
  else if (race.has_small_scope)
    message =
        concat(with(words, sizing), message, ", but this is atomic only within one ", words.block);
  else
    message = concat(with(words, sizing), message,
                     race.basis == Race::Basis::DataPasses
                         ? ", if the conditions on run-time data hold for both"
                         : "");
  const auto label = [&](const AccessEvent& access) {
    return concat(who(words, access.by), ' ', verb(access), "s it here");
  };
  Finding finding{
      .message = std::move(message),
      .primary = {first.span,
                  first.op == second.op ? concat("both ", verb(first), " it here") : label(first)},
      .labels = {{second.span, label(second)}, launch_label(race.sizing)},
      .help = std::move(help),
      .witness = witness_of(Witness::Kind::Race, race.sizing, {first.span, second.span})};
  if (race.later_call) {
    finding.labels.push_back(
        std::exchange(finding.primary, {race.later_call, "one access is in this call"}));
    finding.labels.push_back({race.earlier_call, "other threads may still be in this call"});
  }
  return finding;
}

std::string_view help_for(const RaceRule& rule, const Race& race) {
  if (race.has_small_scope)
    return "use the atomic whose scope is the whole device";
  if (race.first.op == race.second.op)
    return rule.for_one_access;
  const bool lacks_barrier = race.is_within_block && !race.sizing.block.empty();
  return lacks_barrier && !rule.for_missing_barrier.empty() ? rule.for_missing_barrier
                                                            : rule.for_two_accesses;
}

void report(const RaceRule& rule, KernelAnalysis& analysis, bool needs_repeats,
            Findings& findings) {
  for (const Race& race : analysis.results<find_races>()) {
    if ((race.basis == Race::Basis::DataRepeats) == needs_repeats &&
        (!rule.takes || rule.takes(race)))
      findings.push_back(describe(rule.words, race, std::string(help_for(rule, race))));
  }
}

} // namespace

void report_races(const RaceRule& rule, KernelAnalysis& analysis, Findings& findings) {
  report(rule, analysis, false, findings);
}

void report_possible_races(const RaceRule& rule, KernelAnalysis& analysis, Findings& findings) {
  report(rule, analysis, true, findings);
}

} // namespace kernlint::rules
