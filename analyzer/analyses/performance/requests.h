// What a warp asks of memory at each access.
//
// A GPU serves the 32 lanes of a warp together, so the cost of an access depends on all 32
// addresses. One warp is run, and the addresses that its lanes use at the same time make a request.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

struct WarpRequest {
  Sizing sizing;
  /// That of the first lane, and of the next one that uses another element.
  AccessEvent first;
  AccessEvent second;
  /// By lane, with one subscript for each axis. Lanes that do not get there have none.
  std::map<std::int64_t, Point> indices;
  /// Of the array. Empty if it has one axis.
  Point extents;
  std::int64_t element_bytes = 0;
  /// A guessed size goes into the subscripts or into the extents.
  bool has_guessed_index = false;
  bool has_guessed_extent = false;

  /// Where an element starts, in an array with these extents.
  std::int64_t address_of(const Point& index, const Point& with_extents) const;
};

/// Empty unless the kernel has warps of 32 lanes, or is a range of one dimension.
std::vector<WarpRequest> find_requests(KernelAnalysis& analysis);

} // namespace kernlint::analyses
