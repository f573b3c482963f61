#include "analyzer/analyses/coverage/remainders.h"

#include "analyzer/analyses/symbolic/polynomials.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::analyses {
namespace {

/// The same in each launch that gets this memory, or 0 if that is not known.
std::size_t identity_of(const ir::Kernel& kernel, ir::BufferId buffer) {
  if (kernel.tiles)
    return kernel.tiles->arguments[ir::index_of(buffer)].identity;
  return kernel.body[buffer].origin.begin;
}

/// Whether a launch can be one for the rest of `tiling`: its grid is constant, or it gets a size or
/// an address that is computed from the number of whole tiles.
bool may_take_rest(const ir::Kernel& other, const Tiling& tiling) {
  const auto is_from_quotient = [&](Size size) {
    return size.is_unknown() || mentions(size, floor_divide(tiling.extent, tiling.tile)) ||
           mentions(size, modulo(tiling.extent, tiling.tile));
  };
  const auto gets_one = [&](const ir::Operation& one) {
    return one.as<ir::Argument>() && !one.type.is_inexact() &&
           is_from_quotient(one.as<ir::Argument>()->value);
  };
  const Size blocks = other.launch->grid ? element_count(*other.launch->grid) : 1;
  return blocks.constant() || is_from_quotient(blocks) ||
         std::ranges::any_of(other.body.operations, gets_one) ||
         (other.tiles &&
          llvm::any_of(llvm::make_second_range(other.tiles->sizes), is_from_quotient));
}

/// Whether `other` may write the elements that the launch of `own` leaves out.
bool may_complete(const ir::Kernel& other, const ir::Kernel& own, ir::BufferId buffer,
                  const Tiling& tiling) {
  if (!other.launch || other.root != own.root || other.launch->span == own.launch->span ||
      other.launch->span.file != own.launch->span.file || !may_take_rest(other, tiling))
    return false;
  const bool is_symbolic = !tiling.extent.constant();
  const std::size_t memory = identity_of(own, buffer);
  return (is_symbolic && other.definition == own.definition) ||
         std::ranges::any_of(other.code().operations, [&](const ir::Operation& operation) {
           const ir::Access* access = ir::access_of(operation);
           return access && !operation.as<ir::Load>() && memory != 0 &&
                  identity_of(other, access->buffer) == memory;
         });
}

/// Whether a size that is asserted to divide by the tile is a factor of the extent. Any extent of a
/// tensor may be one of the number of its elements.
bool has_round_factor(const ir::Kernel& kernel, const Tiling& tiling) {
  const bool counts_elements =
      tiling.extent.atom() && kernel.tiles &&
      std::ranges::any_of(kernel.tiles->arguments, [&](const ir::TileLaunch::Argument& argument) {
        return argument.tensor.count == tiling.extent;
      });
  return std::ranges::any_of(assumed_multiples(kernel.assumptions, tiling.tile), [&](Size factor) {
    return counts_elements || divide_terms(tiling.extent, factor).rest == 0;
  });
}

/// Whether the host pads any argument, or the extent counts the elements of a tensor that has an
/// axis of whole tiles.
bool has_round_tensor(const ir::Kernel& kernel, const Tiling& tiling) {
  const auto is_round = [&](const ir::TileLaunch::Argument& argument) {
    const Tensor& tensor = argument.tensor;
    return tensor.is_padded ||
           (tensor.count == tiling.extent && std::ranges::any_of(tensor.extents, [&](Size extent) {
              return modulo(extent, tiling.tile) == 0;
            }));
  };
  return kernel.tiles && std::ranges::any_of(kernel.tiles->arguments, is_round);
}

/// Whether the host code may rule out the value that was guessed for the extent.
bool may_rule_out_guess(const KernelAnalysis& analysis, const Tiling& tiling) {
  const ir::Kernel& kernel = analysis.kernel;
  const Span launch = kernel.launch->span;
  if (tiling.extent.constant())
    return false;
  if (has_round_tensor(kernel, tiling))
    return rely_on(assumptions::remainder_is_handled, launch);
  const std::optional<AtomId> chosen = tiling.tile.atom();
  const bool is_free = kernel.tiles && llvm::is_contained(kernel.tiles->free_integers, tiling.tile);
  if (chosen && !is_free && analysis.file.sizes.atom(*chosen).kind == Atom::Kind::Symbol &&
      llvm::is_contained(*kernel.launch->grid, floor_divide(tiling.extent, tiling.tile)))
    return rely_on(assumptions::computed_tile_divides, launch);
  const auto is_whole_tiles = [&](std::int64_t constant) {
    return constant > 0 && modulo(constant, tiling.tile) == 0;
  };
  if (std::ranges::any_of(kernel.tested_constants, is_whole_tiles))
    return rely_on(assumptions::host_tests_constant, launch);
  return kernel.has_caller_in_file && rely_on(assumptions::callers_fix_size, launch);
}

} // namespace

bool is_remainder_handled(const KernelAnalysis& analysis, const TiledAccess& store,
                          const Tiling& tiling) {
  const ir::Kernel& kernel = analysis.kernel;
  const std::optional<AtomId> remainder = modulo(tiling.extent, tiling.tile).atom();
  if ((remainder && *remainder < analysis.file.first_own_atom) || has_round_factor(kernel, tiling))
    return rely_on(assumptions::remainder_is_handled, kernel.launch->span);
  if (may_rule_out_guess(analysis, tiling))
    return true;
  return std::ranges::any_of(analysis.file.kernels,
                             [&](const ir::Kernel& other) {
                               return may_complete(other, kernel, store.buffer, tiling);
                             }) &&
         rely_on(assumptions::other_launch_writes_rest, kernel.launch->span);
}

} // namespace kernlint::analyses
