// The integers, addresses and masks of a kernel with tiles, for one launch.
//
// All the elements of a tile are one polynomial, with a symbol for the lane along each axis. With
// `B = 64`, `program_id(0) * B + arange(0, B)` is `64 * id + lane`. A value that no polynomial
// expresses gets a symbol of its own. Values are computed when they are first asked for.
#pragma once

#include "analyzer/analyses/symbolic/polynomials.h"
#include "analyzer/analyses/tiles/flow.h"
#include "analyzer/analyses/tiles/mask.h"

#include <deque>
#include <map>

namespace kernlint::analyses {

class TileValues {
public:
  /// A load, a store or an atomic.
  struct Access {
    const TileFlow::Place* place;
    const ir::Operation* operation;
    ir::BufferId buffer;
    ir::TileAccess operands;
    std::optional<Shape> shape;

    bool is_load() const { return operation->as<ir::Load>() != nullptr; }
    bool is_store() const { return operation->as<ir::Store>() != nullptr; }
  };

  TileValues(const ir::Kernel& of, const TileFlow& with, SizeTable& table);

  /// A size of the body, with the launch's values put in.
  Size bind(Size size);
  std::optional<Shape> shape_of(ir::OpId id);
  /// False if the launch's sizes rule its variant out.
  bool exists(ir::OpId id);
  /// None of these is negative where the operation exists, beyond what the launch assumes.
  const Shape& assumptions_at(ir::OpId id);

  /// Those that exist, in source order.
  const std::vector<Access>& accesses();
  /// Whether it stands under a flag that the host may set only for sizes that make it safe.
  bool is_under_tied_flag(const Access& access) const {
    return kernel.tiles->has_tied_flag && access.place->stage != ir::Branch::Stage::RunTime;
  }
  /// From the start of its tensor.
  Size offset_of(const Access& access);
  Mask mask_of(const Access& access);
  /// An integer's value, or a pointer's address. It may be unknown.
  Size index_of(ir::OpId id);
  Mask mask_of(ir::OpId id);
  /// For a loop: a symbol that counts its iterations from 0, and their number.
  std::pair<Size, Size> iterations_of(ir::OpId loop);

  /// An id, a lane, an iteration, or a value that is not known. Any other symbol is an input.
  bool is_local(AtomId symbol) const { return locals_.contains(symbol); }
  /// A local whose value is not known, and those of them that come from a load.
  bool is_opaque(AtomId symbol) const { return locals_.lookup(symbol) >= Local::Opaque; }
  bool is_loaded(AtomId symbol) const { return locals_.lookup(symbol) == Local::Loaded; }
  /// The values that flags choose between, if the symbol stands for such a choice. Otherwise,
  /// the symbol itself.
  Shape alternatives_of(AtomId symbol) const;
  /// The terms of `size` that hold a local.
  Size local_part(Size size) const;
  std::optional<Limit> limit_of(Size literal);
  /// The same literal of the operand, as it reads after the rearrangement.
  Size rearranged(Size size, const ir::Rearrange& node);

  const ir::Kernel& kernel;
  const ir::Body& body;
  const TileFlow& flow;
  SizeTable& sizes;
  /// The extents of the grid. They are unknown if the grid is.
  std::array<Size, grid_rank> counts;

private:
  enum class Local : std::uint8_t { Known, Opaque, Loaded };
  struct Value {
    Size index = Size::unknown();
    Mask mask;
  };
  /// What a variable has gained at the head of its loop.
  struct Gain {
    ir::OpId carried;
    /// The step times the iteration, once it is worked out. Unknown if the step is not steady.
    std::optional<Size> amount;
  };

  // values.cpp
  Size new_local(Local kind, ir::OpId at, Interval range = {});
  const Value& value(ir::OpId id);
  Value evaluate(ir::OpId id);
  /// The index of an operand, with a new symbol if it has none.
  Size number(ir::OpId id);
  Value evaluate(ir::OpId id, const ir::Compute& node);
  Size arithmetic(ir::Operator op, ir::OpId left, ir::OpId right);
  Mask comparison(ir::OpId id, const ir::Compute& node);
  Value join(ir::OpId id, const Value& left, const Value& right);
  Size choice_of_loaded(ir::OpId id, Size left, Size right);
  Size block_address(ir::OpId id);
  // inductions.cpp
  Size with_gains(Size size);
  Size gain_of(AtomId symbol);

  llvm::SmallDenseMap<AtomId, Size, 32> bindings_;
  llvm::DenseMap<AtomId, Local> locals_;
  /// The operation for which each of the new locals was made.
  llvm::DenseMap<AtomId, ir::OpId> origins_;
  /// By operation. Null until it is computed.
  std::vector<const Value*> values_;
  std::deque<Value> storage_;
  llvm::DenseMap<ir::OpId, std::pair<Size, Size>> iterations_;
  llvm::DenseMap<AtomId, Gain> gains_;
  std::map<AtomId, Shape> alternatives_;
  std::map<std::pair<Size, Size>, Size> choices_;
  llvm::DenseMap<ir::OpId, Size> offsets_;
  std::vector<std::optional<Shape>> assumptions_;
  std::optional<std::vector<Access>> accesses_;
  std::map<Size, std::optional<Limit>> limits_;
};

} // namespace kernlint::analyses
