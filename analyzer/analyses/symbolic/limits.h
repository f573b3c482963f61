// The limits that guards put on indices, in a kernel for single threads.
#pragma once

#include "analyzer/analyses/symbolic/polynomials.h"
#include "analyzer/analyses/symbolic/summary.h"

namespace kernlint::analyses {

/// A guard of the form `index < extent`, where the extent is the same in all threads.
struct GuardLimit {
  Size index;
  Size extent;
  Span span;
};
/// Those that the user wrote, from the outermost in.
std::vector<GuardLimit> limits_at(const Summary& summary, const Summary::Access& access);

/// The terms of `size` that hold an id, a counter or a value that is not known.
Size local_part(const Summary& summary, Size size);
/// The largest that `size` gets where the access runs, or unknown.
Size largest_at(const Summary& summary, const Summary::Access& access, Size size);

/// One axis of a grid of blocks.
struct ThreadAxis {
  std::uint32_t axis;
  Size id;
  Size count;
  /// The extent of a block along it.
  Size width;
  /// `id * width`, plus the thread's id.
  Size position;
};
std::vector<ThreadAxis> thread_axes(const Summary& summary);

} // namespace kernlint::analyses
