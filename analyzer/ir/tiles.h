// The operations of the kernel IR that only tile languages have.
//
// A tile is a small array that one block of the grid holds as one value. Its elements along an axis
// are its lanes. `Compute` works on tiles element by element, and broadcasts as NumPy does. A load
// or a store takes a tile of addresses and a mask.
//
// A body with tiles has no variables: `Join` and `Carried` bring values past branches and loops.
// This is `store(p + arange(0, B), x, mask=arange(0, B) < n)`:
//
//     %2: int32[B] = lanes
//     %3: int64[B] = add %0, %2
//     %4: bool[B] = lt %2, %1
//     store p[at %3 if %4], %5
#pragma once

#include "analyzer/domain/tensor.h"
#include "analyzer/ir/ids.h"
#include "analyzer/source/source_file.h"

#include <memory>

namespace kernlint::ir {

struct Body;

/// 0, 1, 2 and so on, along its one axis.
struct Lanes {};

/// `value`, repeated to fill the operation's shape.
struct Broadcast {
  OpId value;
};

/// `order[j]` is the axis of `value` that becomes axis `j`, or -1 for a new one of length 1.
struct Rearrange {
  OpId value;
  std::vector<int> order;
};

/// Element by element: the second operand where the first is true, and otherwise the third.
struct Select {
  std::vector<OpId> operands;
};

/// One of its first two operands, by the way that control has come. A third is the condition that
/// chose the way.
struct Join {
  std::vector<OpId> operands;
};

/// A variable at the head of a loop: `value` at first, and later what the last iteration has left.
struct Carried {
  OpId value;
  /// The next `Loop` of its block. Absent for a variable that an unrolled loop leaves behind.
  std::optional<OpId> loop;
  /// What an iteration leaves, in each variant.
  std::vector<OpId> next;
};

/// A function of its operands alone.
struct Apply {
  /// `Idempotent` is any other function that changes nothing when it is applied a second time.
  enum class Function : std::uint8_t { Abs, Exp, Log, Dot, Idempotent, Other };
  Function function;
  std::string_view name;
  std::vector<OpId> operands;
  /// The compiler refuses an operand of 16 bits.
  bool needs_32_bits = false;
};

struct Reduce {
  enum class Function : std::uint8_t { Sum, Max, Min, ArgMax, ArgMin, Other };
  Function function;
  std::string_view name;
  OpId value;
  /// It counts from the last. Without one, all axes are reduced.
  std::optional<std::uint32_t> axis;
};

/// The addresses of one tile of a strided tensor. The operands are the tensor's address, and then
/// its extent, its stride and the tile's offset for each axis.
struct BlockPointer {
  std::vector<OpId> operands;

  std::size_t rank() const { return operands.size() / 3; }
  OpId extent(std::size_t axis) const { return operands[1 + (3 * axis)]; }
  OpId stride(std::size_t axis) const { return operands[2 + (3 * axis)]; }
  OpId offset(std::size_t axis) const { return operands[3 + (3 * axis)]; }
};

/// The first operand, a block pointer, moved by one further operand along each axis.
struct Advance {
  std::vector<OpId> operands;
};

/// What a load, a store or an atomic has in place of subscripts.
struct TileAccess {
  OpId address;
  std::optional<OpId> mask;
  /// What a load gives where the mask is false. Without it, 0.
  std::optional<OpId> padding;
  /// A bit for each axis whose bounds its block pointer may check. Axes count from the first.
  std::uint8_t checked_axes = 0;
};

/// Flags that are fixed at compile time, and that a launch leaves open, choose which operations the
/// kernel has. The operations of one variant exist for the same values of those flags.
struct Variant {
  /// None of these is negative.
  Shape assumptions;
  /// The variants that never exist together with this one.
  std::vector<VariantId> excludes;
};

/// What one launch gives a body with tiles. The body has symbols for the launch's sizes, and all
/// launches with its static signature share it.
struct TileLaunch {
  struct Argument {
    Tensor tensor;
    /// The value of its parameter. Offsets count from it.
    Size address = 0;
    /// Where the caller made it.
    Span origin;
    /// The same in each launch of one function that gets this tensor. 0 if it is not known.
    std::size_t identity = 0;
    /// The autotuner gives it the same contents before each of its runs.
    bool is_restored = false;
    /// Only of a tensor that the kernel writes.
    Contents contents = Contents::Unknown;
    /// Autograd passes it, with any strides, and nothing has made it contiguous.
    bool is_gradient = false;
    /// Where the host sums it up after the launch, or otherwise reduces all of it.
    Span reduction;
  };

  std::shared_ptr<const Body> body;
  std::vector<std::pair<AtomId, Size>> sizes;
  /// The integers that it passes, by parameter.
  std::vector<std::pair<std::string_view, Size>> integers;
  /// By buffer.
  std::vector<Argument> arguments;
  /// Where the grid and the autotuner's config are written.
  Span grid;
  Span config;
  /// The autotuner, if it runs the kernel many times on the caller's tensors.
  Span tuner;
  /// One of its open flags goes with a test of sizes, as after `assert not flag or n == 8`, or
  /// rules another out. The body knows nothing of that.
  bool has_tied_flag = false;
  /// The integers that any caller or any config may choose, and that the host has not computed.
  Shape free_integers;
  /// The autotuner's pruner takes a remainder, as one does that keeps the tiles that divide a size.
  bool is_pruned_by_remainder = false;
  /// How many iterations of a loop are in flight at once. 0 if it is not known.
  std::int64_t stages = 0;
  /// The devices that it is for, such as `sm_90`. They live as long as the project.
  std::span<const std::string> targets;
};

} // namespace kernlint::ir
