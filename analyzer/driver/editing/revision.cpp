#include "analyzer/driver/editing/revision.h"

#include "analyzer/driver/editing/draft.h"
#include "analyzer/driver/files/discovery.h"

#include <algorithm>

namespace kernlint::driver {
namespace {

using Depth = Editing::Depth;

bool concerns(const Finding& finding, const SourceFile* file) {
  return finding.primary.span.file == file ||
         std::ranges::any_of(finding.labels,
                             [&](const Label& label) { return label.span.file == file; });
}

bool any_root(Span /*root*/) { return true; }

void drop_those_seen_again(Results& old, const Results& now) {
  std::erase_if(old.findings, [&](const Finding& finding) {
    return std::ranges::any_of(now.findings, [&](const Finding& other) {
      return other.rule == finding.rule && other.primary.span == finding.primary.span;
    });
  });
  std::erase_if(old.hints, [&](const Hint& hint) {
    return std::ranges::binary_search(now.hints, hint.name, {}, &Hint::name);
  });
}

} // namespace

Revision::Revision(const Editing& editing, Report& report)
    : editing_(editing), edited_(report.edited), rebase_(report.project->sources()) {
  if (report.files.size() != 1)
    return;
  const std::string& path = *report.files.begin();
  if (const auto file = report.project->sources().get(path, format_of(path)))
    edited_.file = *file;
  if (edited_.file && editing.earlier && editing.earlier->edited.file)
    earlier_ = &editing.earlier->edited;
  if (!knows_file() || !earlier_->is_evaluated)
    return;
  if (const auto& tree = report.project->parsed(path).tree)
    edited_.root_runs = reusable_runs(*earlier_, *tree, rebase_);
  for (const ir::RootRun& root_run : edited_.root_runs)
    reused_roots_.insert(root_run.root);
}

void Revision::complete(std::vector<Outcome>& outcomes) {
  if (!edited_.file)
    return;
  // A draft does not reach the kernels of the functions that it leaves out.
  for (Outcome& outcome : outcomes) {
    if (knows_file())
      outcome.kernels.clear();
    edited_.lacks_cpp |= editing_.depth != Depth::Whole && !outcome.demands.empty();
  }
  // A draft leaves functions out, so it cannot tell which launches nothing reaches.
  for (Outcome& outcome : outcomes) {
    if (editing_.depth == Depth::Draft)
      outcome.gaps.clear();
  }
  if (earlier_ && (knows_file() || edited_.lacks_cpp))
    outcomes.push_back(take_over());
  gather(outcomes);
  edited_.fewest_errors = edited_.syntax_errors.size();
  if (earlier_)
    keep_hidden();
  for (const Edited::Hidden& hidden : edited_.hidden)
    outcomes.push_back({.findings = hidden.results.findings});
}

void Revision::drop_new_unused_comments(std::vector<Finding>& findings) {
  if (editing_.depth != Depth::Draft && !edited_.lacks_cpp)
    return;
  std::erase_if(findings, [&](const Finding& finding) {
    const auto is_same = [&](const Finding& old) {
      return old.rule == finding.rule && rebase_.span(old.primary.span) == finding.primary.span;
    };
    return finding.rule == "kernlint-unused-suppression" &&
           (!earlier_ || std::ranges::none_of(editing_.earlier->findings, is_same));
  });
}

Outcome Revision::take_over() {
  Results results = rebase_.results(earlier_->results, [&](Span root) {
    return knows_file() ? root.file != edited_.file || reused_roots_.contains(root)
                        : root.file->format() == Format::Cpp;
  });
  Outcome outcome{.findings = std::move(results.findings),
                  .project_facts = earlier_->project_facts,
                  .hints = std::move(results.hints)};
  if (!knows_file())
    return outcome;
  for (const Kernel& kernel : editing_.earlier->kernels) {
    if (const Span place = kernel.skipped.empty() ? Span() : rebase_.span(kernel.definition))
      outcome.kernels.push_back({kernel.framework, kernel.name, place, {{}}, kernel.skipped});
  }
  for (Gap gap : editing_.earlier->gaps) {
    gap.place = rebase_.span(gap.place);
    gap.kernel = gap.kernel ? rebase_.span(gap.kernel) : Span();
    if (gap.place)
      outcome.gaps.push_back(std::move(gap));
  }
  std::ranges::copy_if(editing_.earlier->skipped, std::back_inserter(outcome.skipped),
                       [](const Skipped& one) { return one.line == 0 && !one.is_failure; });
  return outcome;
}

void Revision::gather(std::vector<Outcome>& outcomes) {
  const SourceFile* file = edited_.file;
  std::vector<Hint>& hints = edited_.results.hints;
  for (Outcome& outcome : outcomes) {
    // Only the whole project can tell whether a project fact rules a finding out.
    if (editing_.depth == Depth::Draft && !earlier_)
      std::erase_if(outcome.findings, [](const Finding& one) { return !one.unless.empty(); });
    std::ranges::copy_if(outcome.findings, std::back_inserter(edited_.results.findings),
                         [&](const Finding& finding) { return concerns(finding, file); });
    edited_.project_facts.insert(outcome.project_facts.begin(), outcome.project_facts.end());
    for (Hint& hint : outcome.hints) {
      // No draft tells the functions of another file apart.
      if (hint.root.file != file)
        hint.root = {hint.root.file};
      if (hint.name.file == file)
        hints.push_back(std::move(hint));
    }
    std::vector<Span> errors = outcome.syntax_errors;
    std::erase_if(errors, [&](Span error) { return error.file != file; });
    if (errors.size() > edited_.syntax_errors.size())
      edited_.syntax_errors = std::move(errors);
    if (outcome.file == file && file->format() != Format::Cpp) {
      edited_.is_evaluated = true;
      std::ranges::copy_if(outcome.root_runs, std::back_inserter(edited_.root_runs),
                           [&](const ir::RootRun& root_run) { return root_run.root.file == file; });
    }
  }
  // Most are taken over, and those come last and in order.
  const auto in_order = std::is_sorted_until(hints.rbegin(), hints.rend(), std::greater()).base();
  std::sort(hints.begin(), in_order);
  std::vector<Hint> all;
  all.reserve(hints.size());
  std::merge(std::move_iterator(hints.begin()), std::move_iterator(in_order),
             std::move_iterator(in_order), std::move_iterator(hints.end()),
             std::back_inserter(all));
  all.erase(std::unique(all.begin(), all.end()), all.end());
  hints = std::move(all);
}

/// Half a line can cost the analysis a whole class, the launch of a kernel, or the rest of a C++
/// file. So a finding that vanishes with the edit that breaks the syntax is kept: it was not fixed.
void Revision::keep_hidden() {
  const std::size_t errors = edited_.syntax_errors.size();
  const auto keep = [&](const Results& old, std::size_t errors_then) {
    if (errors <= errors_then)
      return;
    Results results = rebase_.results(old, any_root);
    drop_those_seen_again(results, edited_.results);
    if (!results.findings.empty() || !results.hints.empty())
      edited_.hidden.push_back({std::move(results), errors_then});
  };
  std::size_t before = knows_file() ? earlier_->syntax_errors.size() : earlier_->fewest_errors;
  // An error that takes the place of another may hide more than that did.
  const auto lines_of = [](Span error) {
    const SourceFile& file = *error.file;
    return Span{&file, file.line_at(error.begin).begin, file.line_at(error.end).end}.text();
  };
  if (errors == earlier_->syntax_errors.size() &&
      !std::ranges::equal(earlier_->syntax_errors, edited_.syntax_errors, {}, lines_of, lines_of))
    before = std::min(before, errors - 1);
  if (knows_file())
    edited_.fewest_errors = std::min({errors, before, earlier_->fewest_errors});
  keep(earlier_->results, before);
  for (const Edited::Hidden& hidden : earlier_->hidden)
    keep(hidden.results, hidden.syntax_errors);
}

} // namespace kernlint::driver
