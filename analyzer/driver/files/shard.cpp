#include "analyzer/driver/files/shard.h"

namespace kernlint::driver {

Focus::Focus(Shard shard, const std::set<std::string>& costly) : needs_all_(shard.count == 1) {
  const auto boundary = [&](std::size_t number) {
    const auto rank = static_cast<std::ptrdiff_t>(number * costly.size() / shard.count);
    return costly.empty() ? "" : *std::next(costly.begin(), rank);
  };
  if (shard.number > 1)
    from_ = boundary(shard.number - 1);
  if (shard.number < shard.count)
    to_ = boundary(shard.number);
}

bool Focus::owns(const std::string& path) const { return path >= from_ && (!to_ || path < *to_); }

bool Focus::needs(const std::string& path) const {
  return needs_all_ || owns(path) || others_.contains(path);
}

bool Focus::widen(const std::vector<Outcome>& outcomes) {
  bool is_wider = false;
  for (const Outcome& outcome : outcomes) {
    for (const Finding& finding : outcome.findings) {
      if (needs_all_ || !finding.primary.span || !owns(finding.primary.span.file->path()))
        continue;
      // A topic that does not start with the file's path may be any file's.
      needs_all_ =
          !finding.topic.empty() && !finding.topic.starts_with(finding.primary.span.file->path());
      is_wider |= needs_all_ || (finding.cause && !needs(finding.cause.file->path()));
      if (finding.cause)
        others_.insert(finding.cause.file->path());
    }
  }
  return is_wider;
}

} // namespace kernlint::driver
