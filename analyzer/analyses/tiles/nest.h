// The loops and the guards around one element of an access.
#pragma once

#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {

struct Nest {
  struct Loop {
    /// It runs from 0 to before `count`.
    Size counter;
    Size count;
  };
  /// From the outermost in.
  std::vector<Loop> loops;
  std::vector<Literal> guards;
  /// The element is touched wherever the guards hold.
  bool is_exact = true;
  /// No loop or guard was left out.
  bool is_whole = true;
};

/// `extents` are those that `subscripts` are held against. A loop or a guard on a value that is not
/// known is there to be entered, so it is left out unless a checked subscript depends on it.
Nest nest_for(TileValues& values, const TileValues::Access& access, const Shape& subscripts,
              const Shape& extents);

} // namespace kernlint::analyses
