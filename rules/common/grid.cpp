#include "rules/common/grid.h"

#include "analyzer/analyses/coverage/early_exits.h"
#include "analyzer/analyses/coverage/grid.h"

namespace kernlint::rules {
namespace {

Span grid_of(const ir::Kernel& kernel) { return kernel.tiles ? kernel.tiles->grid : Span(); }

Span launch_of(const ir::Kernel& kernel) {
  return kernel.tiles ? kernel.launch->span : kernel.launch->span.before('(');
}

} // namespace

void report_uncovered_data(const Vocabulary& words, std::string_view help,
                           analyses::KernelAnalysis& analysis, Findings& findings) {
  const ir::Kernel& kernel = analysis.kernel;
  if (const auto& swap = analysis.results<analyses::find_swapped_axes>()) {
    const std::string extent = spelled(swap->extent).empty() ? "a size" : spelled(swap->extent);
    findings.push_back(
        {concat("axis ", swap->counted, " of the grid is computed from ", extent,
                ", but the kernel indexes that extent with axis ", swap->used),
         {launch_of(kernel), "leaves elements out unless the two axes are equally long"},
         {{grid_of(kernel), "the grid"},
          {swap->mask, concat("limits the id of axis ", swap->used)}},
         "swap the two extents of the grid, or the two size arguments"});
  }
  const auto& gap = analysis.results<analyses::find_shortfall>();
  if (!gap)
    return;
  const bool is_known = gap->extent.constant().has_value();
  findings.push_back({.message = concat(is_known ? ""
                                                 : concat("with `", to_string(gap->extent), " = ",
                                                          gap->example, "` (a guess), "),
                                        "axis ", gap->axis, " of the grid covers only ",
                                        gap->covered, " of ", gap->example, " elements"),
                      .primary = {launch_of(kernel), "the rest is never written"},
                      .labels = {{grid_of(kernel), concat("too few ", words.block, 's')},
                                 {gap->mask, "the kernel expects a last, partial block"}},
                      .help = std::string(help),
                      .severity = is_known ? Severity::Error : Severity::Warning});
}

void report_long_axis(const Vocabulary& words, analyses::KernelAnalysis& analysis,
                      Findings& findings) {
  if (const auto& axis = analysis.results<analyses::find_long_axis>();
      axis && !spelled(axis->count).empty())
    findings.push_back({concat("axis ", axis->axis, " of this grid is ", spelled(axis->count),
                               ", but NVIDIA's GPUs allow at most 65,535 ", words.block, "s on it"),
                        {launch_of(analysis.kernel), "fails above that limit"},
                        {{grid_of(analysis.kernel), "the grid"}},
                        "put the largest extent on axis 0, which allows 2^31 - 1"});
}

void report_abandoned_loops(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const analyses::AbandonedLoop& found : analysis.results<analyses::find_abandoned_loops>())
    findings.push_back({"a test of one element ends this thread's grid-stride loop, so its later "
                        "elements are skipped too",
                        {found.exit, "leaves the whole loop"},
                        {{found.store, "is not run for the later elements"}},
                        "write `continue`"});
}

} // namespace kernlint::rules
