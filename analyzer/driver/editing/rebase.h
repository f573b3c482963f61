// Moves what an earlier analysis found into the files of this one.
#pragma once

#include "analyzer/driver/editing/editing.h"
#include "analyzer/source/text_change.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace kernlint::driver {

class Rebase {
public:
  explicit Rebase(SourceStore& sources) : sources_(sources) {}

  struct Version {
    /// Null if the file is gone.
    const SourceFile* file = nullptr;
    TextChange change;
  };
  const Version& version_of(const SourceFile& old);

  /// No place if either end is on a line that has changed.
  Span span(Span old);
  /// Leaves out what has lost its place, and what is not `wanted` by its root as it lies now. A
  /// root that has lost its place becomes the top level of its file.
  Results results(const Results& old, llvm::function_ref<bool(Span)> wanted);

private:
  Span root(Span old);
  void move_labels(std::vector<Label>& labels);
  void move_fix(std::optional<Fix>& fix);

  SourceStore& sources_;
  std::map<const SourceFile*, Version> versions_;
};

} // namespace kernlint::driver
