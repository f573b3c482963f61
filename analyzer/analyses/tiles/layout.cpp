#include "analyzer/analyses/tiles/layout.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/assumptions/analyses.h"

#include <numeric>

namespace kernlint::analyses {
namespace {

/// What is subtracted in a sum.
Size negative_part(Size sum) {
  Size part = std::min<std::int64_t>(sum.offset(), 0);
  for (const auto& term : sum.terms()) {
    if (term.second < 0)
      part = part + sum.polynomial()->table->intern({term});
  }
  return part;
}

/// The lane, the whole tiles before it, and any shift back. What is a multiple of the extent
/// belongs to another axis.
Size subscript_of(const TileValues& values, Size address, const Step& step, Size extent) {
  const Size along = divide_terms(address - (step.lane * step.stride), step.stride).quotient;
  const Size within = divide_terms(along, extent).rest;
  const Size shift = negative_part(extent.constant() ? along : within);
  const Size own = values.local_part(within - negative_part(within));
  const Size tiles = divide_terms(own, step.tile).quotient;
  // Nothing can be divided by a sum, so its multiples are known by their symbols.
  const Symbols of_sum = extent.terms().size() > 1 ? symbols_of(extent) : Symbols();
  const auto is_foreign = [&](AtomId id) {
    return values.is_opaque(id) || of_sum.contains(id) || values.flow.is_lane(id);
  };
  return step.lane + shift + ((tiles - terms_with(tiles, is_foreign)) * step.tile);
}

/// Whether the rest of an address counts rows of exactly that many elements.
bool counts_rows(Size rest, Size pitch) {
  const auto [rows, left] = divide_terms(rest, pitch);
  if (left != 0 || rows.constant() || rows.is_unknown() || pitch == 1)
    return false;
  std::int64_t common = 0;
  for (const auto& term : rows.terms())
    common = std::gcd(common, term.second);
  return common == 1;
}

bool spans_rows(TileValues& values, const TileValues::Access& access, const Step& step,
                Size extent) {
  return access.is_load() &&
         std::ranges::any_of(values.mask_of(access).literals, [&](const Literal& literal) {
           const auto limit = values.limit_of(literal.value);
           return limit && values.flow.lanes[limit->lane] == step.lane && limit->extent != extent &&
                  divide_terms(limit->extent, extent).rest == 0;
         });
}

/// Whether the mask lets the lane run through all rows of the tensor, with the leading axes as one.
bool merges_axes(TileValues& values, const TileValues::Access& access, const Step& step) {
  const Size count = values.kernel.tiles->arguments[ir::index_of(access.buffer)].tensor.count;
  const Size offset = values.offset_of(access);
  return std::ranges::any_of(values.mask_of(access).literals, [&](const Literal& literal) {
    const auto limit = values.limit_of(literal.value);
    return limit && values.flow.lanes[limit->lane] == step.lane && step.stride != 1 &&
           limit->extent * step.stride == count &&
           values.local_part(divide_terms(offset, step.stride).quotient) == limit->index;
  });
}

/// Each way in which the tensor may be laid out: flat, dense, or by the strides that were asked
/// for.
std::vector<Tensor::Axis> known_axes(const Tensor& tensor) {
  std::vector<Tensor::Axis> axes{{tensor.count, 1}};
  llvm::append_range(axes, tensor.dense_axes());
  llvm::append_range(axes, tensor.strided_axes);
  return axes;
}

void add_axes(TileValues& values, const TileValues::Access& access,
              std::span<const Tensor::Axis> known, const RaggedExtents& ragged,
              std::vector<Tensor::Axis>& axes) {
  const auto is_ragged = [&](const auto& entry) {
    return llvm::is_contained(*access.shape, entry.first);
  };
  if (!access.shape || std::ranges::none_of(ragged, is_ragged))
    return;
  const Size address = values.offset_of(access);
  for (const Step& step : steps_of(values, access, address)) {
    for (const auto& [tile, extent] : ragged) {
      if (tile != step.tile || std::ranges::count(axes, step.stride, &Tensor::Axis::stride) > 0)
        continue;
      // The mask may say `<=`.
      const auto match = std::ranges::find_if(known, [&](const Tensor::Axis& axis) {
        return axis.stride == step.stride && (axis.extent == extent || axis.extent == extent - 1);
      });
      if (match != known.end())
        axes.push_back(*match);
      else if (step.stride == 1 &&
               counts_rows(address - subscript_of(values, address, step, extent), extent))
        axes.push_back({extent, 1});
    }
  }
}

} // namespace

std::vector<Step> steps_of(const TileValues& values, const TileValues::Access& access,
                           Size address) {
  std::vector<Step> steps;
  if (!access.shape)
    return steps;
  for (const auto& [lane, tile] : llvm::zip(values.flow.lanes, llvm::reverse(*access.shape))) {
    const auto [stride, rest] = divide_terms(address, lane);
    if (stride != 0 && !mentions(rest, lane) && values.local_part(stride) == 0)
      steps.push_back({lane, stride, tile});
  }
  return steps;
}

bool can_be_ragged(TileValues& values, ir::OpId at, const Limit& limit, Size tile) {
  const auto is_not_negative = [&](Size size) {
    return less_equal(0, size) == Truth::Yes || follows_from(values.kernel.assumptions, size) ||
           follows_from(values.assumptions_at(at), size);
  };
  const Size lane = values.flow.lanes[limit.lane];
  if (limit.index == lane)
    return !is_not_negative(limit.extent - tile);
  if (values.kernel.tiles->is_pruned_by_remainder && !tile.constant() &&
      rely_on(assumptions::computed_tile_divides, values.kernel.definition))
    return false;
  constexpr std::int64_t usual_tile = 64;
  if (!tile.constant() && limit.extent.constant() > 0 &&
      *limit.extent.constant() % usual_tile == 0 &&
      rely_on(assumptions::tile_divides_padding, values.body[at].span))
    return false;
  // A tile must be a power of two. With `min(16, extent)` lanes, the extent is meant to be one too.
  if (tile.atom() && values.sizes.atom(*tile.atom()).kind == Atom::Kind::Min) {
    const Atom& least = values.sizes.atom(*tile.atom());
    if (least.left == limit.extent || least.right == limit.extent)
      return false;
  }
  // The tiles of `extent // groups` lanes are one for each group.
  if (const std::optional<AtomId> id = tile.atom();
      id && values.sizes.atom(*id).kind == Atom::Kind::FloorDivide &&
      values.sizes.atom(*id).left == limit.extent)
    return false;
  for (const auto& [axis, count] : llvm::zip(values.flow.grid, values.counts)) {
    if (limit.index == (axis.id * tile) + lane && !count.is_unknown() &&
        (count == floor_divide(limit.extent, tile) ||
         is_not_negative(limit.extent - (count * tile))))
      return false;
  }
  const auto divides_extent = [&](Size factor) {
    return divide_terms(limit.extent, factor).rest == 0;
  };
  return !is_not_negative(0 - modulo(limit.extent, tile)) &&
         std::ranges::none_of(assumed_multiples(values.kernel.assumptions, tile), divides_extent);
}

bool is_as_long(const ir::Kernel& kernel, Size tile, Size extent) {
  if (less_equal(extent, tile) == Truth::Yes || tile == next_power_of_two(extent) ||
      follows_from(kernel.assumptions, tile - extent))
    return true;
  const Atom* atom = tile.atom() ? &tile.polynomial()->table->atom(*tile.atom()) : nullptr;
  return atom && atom->kind == Atom::Kind::Max &&
         (is_as_long(kernel, atom->left, extent) || is_as_long(kernel, atom->right, extent));
}

RaggedExtents ragged_extents(TileValues& values) {
  RaggedExtents ragged;
  for (const TileValues::Access& access : values.accesses()) {
    for (const Literal& literal : values.mask_of(access).literals) {
      const auto limit = values.limit_of(literal.value);
      if (limit && access.shape && limit->lane < access.shape->size())
        ragged.emplace(limit->tile(*access.shape), limit->extent);
    }
  }
  return ragged;
}

RaggedExtents expected_extents(TileValues& values) {
  RaggedExtents ragged = ragged_extents(values);
  if (!ragged.empty())
    return ragged;
  for (const TileValues::Access& access : values.accesses()) {
    const Size offset = values.offset_of(access);
    for (const Step& step : steps_of(values, access, offset)) {
      for (const auto& [axis, count] : llvm::zip(values.flow.grid, values.counts)) {
        const Size size = divided_size(count, step.tile);
        if (!size.is_unknown() && count == ceil_divide(size, step.tile) &&
            has_terms(offset, axis.id * step.tile * step.stride))
          ragged.emplace(step.tile, size);
      }
    }
  }
  return ragged;
}

BufferLayout layout_of(TileValues& values, ir::BufferId buffer, const RaggedExtents& ragged) {
  const Tensor& tensor = values.kernel.tiles->arguments[ir::index_of(buffer)].tensor;
  const auto is_own = [&](const TileValues::Access& access) { return access.buffer == buffer; };
  const auto has_block_pointer = [&](const TileValues::Access& access) {
    return is_own(access) && values.flow.block_pointers.contains(access.operands.address);
  };
  BufferLayout layout;
  if (values.body[buffer].scope == ir::Buffer::Scope::Unknown)
    return layout;
  if (!ragged.empty() && std::ranges::none_of(values.accesses(), has_block_pointer)) {
    const std::vector<Tensor::Axis> known = known_axes(tensor);
    for (const TileValues::Access& access : llvm::make_filter_range(values.accesses(), is_own))
      add_axes(values, access, known, ragged, layout.axes);
  }
  // A grid that is rounded up expects a last tile that is not full.
  const bool has_known_end =
      tensor.count.constant()
          ? tensor.is_contiguous
          : is_rounded_up_from(values.counts[0], tensor.count) && ragged_extents(values).empty();
  if (layout.axes.empty() && has_known_end)
    layout.count = tensor.count;
  return layout;
}

Subscripts subscripts_of(TileValues& values, const TileValues::Access& access,
                         const BufferLayout& layout, const RaggedExtents& ragged) {
  Size rest = values.offset_of(access);
  const std::vector<Step> steps = steps_of(values, access, rest);
  const Size count = values.kernel.tiles->arguments[ir::index_of(access.buffer)].tensor.count;
  Subscripts subscripts;
  for (const Tensor::Axis& axis : layout.axes) {
    const auto step = std::ranges::find(steps, axis.stride, &Step::stride);
    if (step == steps.end() ||
        (axis.extent * axis.stride != count && merges_axes(values, access, *step)) ||
        (!ragged.contains({step->tile, axis.extent}) &&
         !ragged.contains({step->tile, axis.extent + 1}))) {
      subscripts.indices.push_back(Size::unknown());
      continue;
    }
    subscripts.spans_rows |= spans_rows(values, access, *step, axis.extent);
    subscripts.indices.push_back(subscript_of(values, rest, *step, axis.extent));
    rest = rest - (subscripts.indices.back() * axis.stride);
  }
  subscripts.indices.push_back(rest);
  return subscripts;
}

} // namespace kernlint::analyses
