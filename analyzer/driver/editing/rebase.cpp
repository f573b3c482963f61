#include "analyzer/driver/editing/rebase.h"

#include <algorithm>

namespace kernlint::driver {

const Rebase::Version& Rebase::version_of(const SourceFile& old) {
  const auto [entry, is_new] = versions_.try_emplace(&old);
  if (is_new) {
    if (const Result<const SourceFile*> now = sources_.get(old.path(), old.format()))
      entry->second = {*now, *now == &old ? TextChange()
                                          : TextChange::between(old.text(), (*now)->text())};
  }
  return entry->second;
}

Span Rebase::span(Span old) {
  if (!old)
    return {};
  const auto& [file, change] = version_of(*old.file);
  const std::uint32_t last = std::max(old.end, old.begin + 1) - 1;
  const std::optional<std::uint32_t> begin = change.shift(old.begin);
  const std::optional<std::uint32_t> end = change.shift(last);
  return file && begin && end ? Span{file, *begin, *end + (old.end - last)} : Span();
}

Span Rebase::root(Span old) {
  const Span top{old ? version_of(*old.file).file : nullptr};
  return old.end == 0 ? top : span(old).or_else(top);
}

void Rebase::move_labels(std::vector<Label>& labels) {
  for (Label& label : labels)
    label.span = span(label.span);
  std::erase_if(labels, [](const Label& label) { return !label.span; });
}

void Rebase::move_fix(std::optional<Fix>& fix) {
  if (!fix)
    return;
  for (Edit& edit : fix->edits) {
    const Span old = std::exchange(edit.span, span(edit.span));
    if (!edit.span || edit.span.text() != old.text())
      return fix.reset();
  }
}

Results Rebase::results(const Results& old, llvm::function_ref<bool(Span)> wanted) {
  Results moved;
  for (const Finding& finding : old.findings) {
    const Span place = span(finding.primary.span);
    const Span from = root(finding.root);
    if (!place || !from || !wanted(from))
      continue;
    Finding& now = moved.findings.emplace_back(finding);
    now.primary.span = place;
    now.root = from;
    now.cause = span(now.cause);
    move_labels(now.labels);
    move_fix(now.fix);
  }
  for (const Hint& hint : old.hints) {
    const Span place = span(hint.name);
    const Span from = root(hint.root);
    if (place && from && wanted(from))
      move_labels(
          moved.hints.emplace_back(Hint{place, hint.kind, hint.type, hint.sources, from}).sources);
  }
  return moved;
}

} // namespace kernlint::driver
