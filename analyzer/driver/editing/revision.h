// One analysis of a file in an editor, as the successor of the one before: what it takes over, and
// what it leaves to the next.
#pragma once

#include "analyzer/driver/editing/rebase.h"
#include "analyzer/driver/report/outcome.h"

namespace kernlint::driver {

class Revision {
public:
  /// `report` has its files and its project.
  Revision(const Editing& editing, Report& report);

  /// Whether it needs no survey.
  bool knows_file() const { return earlier_ && editing_.depth == Editing::Depth::Draft; }
  /// The functions that are not evaluated again.
  const std::set<Span>& reused_roots() const { return reused_roots_; }
  /// Adds what is taken over to the new `outcomes`, and fills in `Report::edited`.
  void complete(std::vector<Outcome>& outcomes);
  /// A comment may suppress a finding that only the full check makes. So a partial check reports it
  /// as unused only if the earlier report did.
  void drop_new_unused_comments(std::vector<Finding>& findings);

private:
  void gather(std::vector<Outcome>& outcomes);
  Outcome take_over();
  void keep_hidden();

  const Editing& editing_;
  Edited& edited_;
  /// Null unless the file was checked then and is now.
  const Edited* earlier_ = nullptr;
  Rebase rebase_;
  std::set<Span> reused_roots_;
};

} // namespace kernlint::driver
