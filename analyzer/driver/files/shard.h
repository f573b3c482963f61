// One part of a run. A shard owns a range of paths, and the findings whose primary place is there.
#pragma once

#include "analyzer/driver/report/outcome.h"

namespace kernlint::driver {

/// The paths that this shard reports on, and the other files that it must evaluate for them.
class Focus {
public:
  /// The ranges hold equal numbers of the `costly` files.
  Focus(Shard shard, const std::set<std::string>& costly);

  bool owns(const std::string& path) const;
  /// Whether all findings in the file are needed to decide those that it owns.
  bool needs(const std::string& path) const;
  /// Adds the files in which a finding may be merged with one of these. True if any is new.
  bool widen(const std::vector<Outcome>& outcomes);

private:
  std::string from_;
  std::optional<std::string> to_;
  bool needs_all_;
  std::set<std::string> others_;
};

} // namespace kernlint::driver
