// A kernel with tiles, spelt out element by element for the solver and the simulation.
//
// A program is a block of one thread. The lanes of each access become loops around it, its mask
// becomes guards, and its address becomes subscripts (`layout.h`).
#pragma once

#include "analyzer/analyses/tiles/values.h"
#include "analyzer/assumptions/assumption.h"

namespace kernlint::analyses {

struct ElementKernel {
  ir::Kernel kernel;
  /// By access: the assumption under which an overrun or a race there is no fault.
  llvm::DenseMap<ir::OpId, const Assumption*> bounds_assumptions;
  llvm::DenseMap<ir::OpId, const Assumption*> race_assumptions;
  /// By the name of a buffer: what a step along each axis but the last adds to the address.
  std::map<std::string, Shape> strides;
  /// Two programs may make one store at one address, with values that differ.
  bool can_race = false;
};

/// `Checkable` leaves out the accesses at which no overrun, race or overflow could be shown.
enum class Accesses : std::uint8_t { All, Checkable };

/// Null if it has no access.
std::unique_ptr<ElementKernel> to_elements(TileValues& values, Accesses wanted);

} // namespace kernlint::analyses
