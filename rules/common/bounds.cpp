#include "rules/common/bounds.h"

#include "analyzer/analyses/masks/missing_guards.h"

namespace kernlint::rules {

using namespace analyses;

namespace {

/// The run-time data that the overrun needs, as the end of a sentence. Empty if it needs none.
std::string condition_of(const Overrun& overrun) {
  if (overrun.load)
    return concat(", if `", overrun.load.text(), "` is ", overrun.loaded);
  return overrun.basis == Overrun::Basis::DataPasses ? ", if the conditions on run-time data hold"
                                                     : "";
}

std::optional<Severity> severity_of(Overrun::Basis basis) {
  if (basis == Overrun::Basis::Certain)
    return std::nullopt;
  return basis == Overrun::Basis::ByteData ? Severity::Note : Severity::Warning;
}

Finding describe(const Vocabulary& words, const Overshoot& overshoot) {
  const Sizing& sizing = overshoot.sizing;
  return {.message = concat("this guard is off by one: ", with(words, sizing),
                            who(words, overshoot.access.by), " has index ", overshoot.value,
                            ", passes it, and ", does(words, overshoot.access)),
          .primary = {overshoot.guard, concat("lets the index `", overshoot.size, "` through")},
          .labels = {{overshoot.access.span, "one past the last"},
                     {sizing.launch, concat("the grid is rounded up from `", overshoot.size, '`')}},
          .help = concat("go on only if the index is `<` the size; if `", overshoot.size,
                         "` is a valid index, the guard is right and the grid is one thread short"),
          .severity = Severity::Warning,
          .witness = witness_of(Witness::Kind::Overrun, sizing, {overshoot.access.span})};
}

} // namespace

Finding describe(const Vocabulary& words, const Overrun& overrun, std::string help) {
  const Sizing& sizing = overrun.sizing;
  AccessEvent access = overrun.access;
  access.index[overrun.axis] = overrun.reached;
  const std::string limit = access.buffer.shape->size() == 1
                                ? concat("it has ", counted(overrun.extent, "element"))
                                : concat("axis ", overrun.axis, " has extent ", overrun.extent);
  return {
      .message = concat(with(words, sizing), who(words, access.by), ' ', does(words, access),
                        ", but ", limit, condition_of(overrun)),
      .primary = {access.span, overrun.reached < 0 ? "before the start" : "past the end"},
      .labels = {{access.buffer.origin, concat('`', access.buffer.name, "` gets its size here")},
                 {overrun.guard.contains(access.span) ? overrun.guard.before('(') : overrun.guard,
                  "this guard does not exclude it"},
                 launch_label(sizing)},
      .help = std::move(help),
      .severity = severity_of(overrun.basis)};
}

void report_overruns(Verdict (*verdict)(const Overrun&), KernelAnalysis& analysis,
                     Findings& findings) {
  const auto report = [&](const Overrun& overrun) {
    if (Verdict finding = verdict(overrun)) {
      finding->witness = witness_of(Witness::Kind::Overrun, overrun.sizing, {overrun.access.span});
      findings.push_back(std::move(*finding));
    }
  };
  std::ranges::for_each(analysis.results<find_overruns>(), report);
  std::ranges::for_each(analysis.results<find_loaded_overruns>(), report);
}

void report_overshoots(const Vocabulary& words, KernelAnalysis& analysis, Findings& findings) {
  for (const Overshoot& overshoot : analysis.results<find_overshoots>())
    findings.push_back(describe(words, overshoot));
}

void report_missing_guard(KernelAnalysis& analysis, Findings& findings) {
  const std::optional<MissingGuard>& missing = analysis.results<find_missing_guard>();
  if (!missing)
    return;
  Finding& finding = findings.emplace_back(
      Finding{.message = concat("this access to `", missing->buffer,
                                "` also runs in the threads that the guard keeps out"),
              .primary = {missing->access, "goes past the end in the last block"},
              .labels = {{missing->guard, "this guard shows that some threads are out of range"}},
              .help = "move the access behind the guard",
              .severity = Severity::Warning,
              .topic = topic_of(analysis.kernel)});
  finding.witness = witness_of(Witness::Kind::Overrun, analysis.kernel, {missing->access});
  label_launch(analysis.kernel, finding);
}

void report_bad_roundings(KernelAnalysis& analysis, Findings& findings) {
  for (const BadRounding& found : analysis.results<find_bad_roundings>())
    findings.push_back(
        {.message = concat("this count is rounded to values such as ", found.example,
                           ", but its loop takes ", found.step, " elements at a time"),
         .primary = {found.rounding.or_else(found.access),
                     concat("not always a multiple of ", found.step)},
         .labels = {{found.access, "goes past the count"}},
         .help = concat("round the count down with `n - n % ", found.step, '`'),
         .severity = Severity::Warning,
         .witness = witness_of(Witness::Kind::Overrun, analysis.kernel, {found.access})});
}

void report_odd_subscripts(KernelAnalysis& analysis, Findings& findings) {
  for (const OddSubscript& found : analysis.results<find_odd_subscripts>())
    findings.push_back(
        {concat("subscript ", found.axis, " of `", found.buffer,
                "` repeats the index of subscript ", found.repeated_axis,
                " here, unlike in all other accesses"),
         {found.access, "uses one index twice"},
         {{found.other, "as in the other accesses"}},
         concat("check the index of subscript ", found.axis, ", which counts from 0")});
}

} // namespace kernlint::rules
