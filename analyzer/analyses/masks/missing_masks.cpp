#include "analyzer/analyses/masks/missing_masks.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/assumptions/analyses.h"

namespace kernlint::analyses {
namespace {

using Enclosure = TileFlow::Enclosure;

/// A limit `index < end - begin` in which both are loaded.
struct Segment {
  /// With the walk's own lane renamed to the last.
  Size index;
  Size begin;
};

/// How one access moves along one of its lanes.
struct Walk {
  const TileValues::Access* access;
  Step step;
  Size offset;
  /// The offset in units of the step's stride, with no other lane in it. Its own lane is renamed to
  /// the last, so that tiles of different ranks can be compared.
  Size position;
  Mask mask;
  /// The literal of the mask that ends this lane and no other, if there is one.
  std::optional<Literal> limit;
  /// Some literal of the mask ends it, perhaps together with another lane.
  bool is_ended = false;
  /// What the limit comes to, if it is of that kind.
  std::optional<Segment> segment;
};

Size unless_loaded(const TileValues& values, Size size) {
  return terms_with(size, [&](AtomId id) { return values.is_loaded(id); }) == 0 ? size : 0;
}

Size with_last_lane(const TileValues& values, Size size, Size lane) {
  return size - lane + values.flow.lanes.front();
}

Walk walk_of(TileValues& values, const TileValues::Access& access, const Step& step, Mask mask) {
  const auto lanes_in = [&](Size size) {
    return terms_with(size, [&](AtomId id) { return values.flow.is_lane(id); });
  };
  const Size offset = values.offset_of(access);
  const Size along = divide_terms(offset - (step.lane * step.stride), step.stride).quotient;
  Walk walk{&access, step, offset, along - lanes_in(along) + values.flow.lanes.front(),
            std::move(mask)};
  for (const Literal& literal : walk.mask.literals) {
    const auto [factor, rest] = divide_terms(literal.value, step.lane);
    walk.is_ended |= mentions(rest, step.lane) || (factor != 0 && less(factor, 0) != Truth::Yes);
    if (lanes_in(literal.value) == step.lane && !walk.limit)
      walk.limit = literal;
  }
  return walk;
}

/// Whether all that keeps `access` from running either keeps `other` from running too, or has
/// nothing to do with `limit`.
bool has_no_guard(TileValues& values, const TileValues::Access& access,
                  const TileValues::Access& other, Size limit) {
  if (llvm::is_contained(values.body.variants[ir::index_of(access.operation->variant)].excludes,
                         other.operation->variant))
    return false;
  const Symbols limited = symbols_of(limit);
  const auto is_unrelated = [&](const Literal& literal) {
    return std::ranges::none_of(symbols_of(literal.value),
                                [&](AtomId id) { return limited.contains(id); });
  };
  return std::ranges::all_of(access.place->enclosures, [&](const Enclosure& own) {
    const auto is_same = [&](const Enclosure& one) {
      return one.kind == own.kind && one.op == own.op;
    };
    if (own.kind == Enclosure::Kind::Loop || std::ranges::any_of(other.place->enclosures, is_same))
      return true;
    const Mask test = own.kind == Enclosure::Kind::Unknown ? Mask() : values.mask_of(own.op);
    return test.is_exact && std::ranges::all_of(test.literals, is_unrelated);
  });
}

/// Whether the host pads the tensor, asserts that it has whole tiles, or makes it with extents of
/// which none is the limit's. A workspace that is padded to whole tiles is such a tensor.
bool has_other_extents(const TileValues& values, const Walk& walk, Size extent) {
  const Tensor& tensor = values.kernel.tiles->arguments[ir::index_of(walk.access->buffer)].tensor;
  const Size whole_tiles = ceil_divide(extent, walk.step.tile) * walk.step.tile;
  if (tensor.is_padded || (whole_tiles != extent &&
                           follows_from(values.kernel.assumptions, tensor.count - whole_tiles)))
    return true;
  return tensor.is_contiguous && !tensor.extents.empty() &&
         tensor.count == element_count(tensor.extents) &&
         !llvm::is_contained(tensor.extents, extent) && tensor.count != extent &&
         (extent.constant() || divide_terms(tensor.count, extent).rest != 0);
}

/// Whether `size` has a multiple of `extent` rounded up to a constant, such as `cdiv(n, 64) * 64`.
bool has_rounded_up(const TileValues& values, Size size, Size extent) {
  return std::ranges::any_of(size.terms(), [&](const Summand& term) {
    return std::ranges::any_of(term.first, [&](AtomId id) {
      const Atom& atom = values.sizes.atom(id);
      const std::int64_t unit =
          atom.kind == Atom::Kind::FloorDivide ? atom.right.constant().value_or(0) : 0;
      if (unit < 2 || term.second % unit != 0)
        return false;
      const Size count = ceil_divide(extent, unit);
      return (count - count.offset()).atom() == id;
    });
  });
}

/// Whether the tile's size is not known, and the rows of the tensor are `extent` rounded up.
bool may_have_padded_rows(TileValues& values, const Walk& walk, Size extent) {
  Shape sizes{walk.offset};
  if (const auto made = values.flow.block_pointers.find(walk.access->operands.address);
      made != values.flow.block_pointers.end()) {
    const ir::BlockPointer& pointer = *values.body[made->second].as<ir::BlockPointer>();
    for (std::size_t axis = 0; axis < pointer.rank(); ++axis)
      sizes.push_back(values.index_of(pointer.extent(axis)));
  }
  return !walk.step.tile.constant() && std::ranges::any_of(sizes, [&](Size size) {
    return has_rounded_up(values, size, extent);
  });
}

/// Whether the walk goes through rows that each have the limit's extent.
bool steps_through_rows(const TileValues& values, const Walk& walk, const Limit& limit) {
  const Size index = with_last_lane(values, limit.index, values.flow.lanes[limit.lane]);
  const auto [rows, rest] = divide_terms(walk.position - index, limit.extent);
  return !limit.extent.constant() && rest == 0 && rows != 0;
}

/// Whether the limit is the end of its axis. Another mask may only pick a part, as `i < half` does.
bool ends_axis(TileValues& values, const Walk& masked, const Limit& limit) {
  const Size tile = masked.step.tile;
  const Size tiles = ceil_divide(limit.extent, tile);
  const auto counts_tiles = [&](Size count) {
    const Size quotient = tiles - tiles.offset();
    return count == tiles || (quotient.atom() && mentions(count, quotient));
  };
  const auto loops_over_tiles = [&](const Enclosure& one) {
    if (one.kind != Enclosure::Kind::Loop)
      return false;
    const auto [iteration, count] = values.iterations_of(one.op);
    const std::optional<ir::Loop::Range>& range = values.body[one.op].as<ir::Loop>()->range;
    // A loop may also stop there, or stop at the smaller of that and the end of its share.
    const Size stop = range && mentions(limit.index, iteration) ? values.index_of(range->stop) : 0;
    return counts_tiles(count) || stop == limit.extent ||
           (stop.atom() && mentions(stop, limit.extent));
  };
  if (limit.index != values.flow.lanes[limit.lane])
    return steps_through_rows(values, masked, limit) || counts_tiles(limit.index) ||
           std::ranges::any_of(values.counts, counts_tiles) ||
           std::ranges::any_of(masked.access->place->enclosures, loops_over_tiles);
  // One tile is meant to hold it all. A tile that is computed in another way may be the shorter.
  const Symbols of_extent = symbols_of(limit.extent);
  if (terms_with(tile, [&](AtomId id) { return of_extent.contains(id); }) != 0)
    return is_as_long(values.kernel, tile, limit.extent);
  return steps_through_rows(values, masked, limit);
}

/// The `begin` of `end - begin`.
std::optional<Size> begin_of(const TileValues& values, Size length) {
  std::optional<Size> end;
  std::optional<Size> begin;
  for (const auto& [monomial, factor] : length.terms()) {
    if (monomial.size() == 1 && std::abs(factor) == 1 && values.is_loaded(monomial.front()))
      (factor > 0 ? end : begin) = values.sizes.size_of(monomial.front());
  }
  return end ? begin : std::nullopt;
}

std::optional<Segment> segment_of(const TileValues& values, const Walk& walk) {
  const Size length =
      0 - terms_with(walk.limit->value, [&](AtomId id) { return values.is_loaded(id); });
  for (const Size one : length.atom() ? values.alternatives_of(*length.atom()) : Shape{length}) {
    if (const std::optional<Size> begin = begin_of(values, one))
      return Segment{with_last_lane(values, walk.limit->value + length, walk.step.lane), *begin};
  }
  return std::nullopt;
}

/// Whether the walk's position is the index, plus the starts of rows that need not be whole tiles.
/// A further multiple of the tile picks another tile, or a row of a padded tensor.
bool adds_only_rows(const TileValues& values, const Walk& walk, Size index) {
  return has_terms(walk.position, index) &&
         divide_terms(values.local_part(walk.position - index), walk.step.tile).quotient == 0;
}

/// `index < min(end, size)` shows `index < size`, where only `end` differs between programs.
Size without_own_end(const TileValues& values, Size literal) {
  for (const auto& [monomial, factor] : literal.terms()) {
    const Atom& least = values.sizes.atom(monomial.front());
    if (factor != -1 || monomial.size() != 1 || least.kind != Atom::Kind::Min)
      continue;
    const bool is_left = values.local_part(least.left) == 0;
    if (is_left != (values.local_part(least.right) == 0))
      return literal + values.sizes.size_of(monomial.front()) -
             (is_left ? least.left : least.right);
  }
  return literal;
}

/// The limit that the walk's mask shows. Its index may be a loop's counter, whatever that starts
/// at.
std::optional<Limit> limit_shown_by(TileValues& values, const Walk& walk) {
  const Size literal = without_own_end(values, walk.limit->value);
  if (const std::optional<Limit> limit = values.limit_of(literal))
    return limit;
  const auto lane = static_cast<std::size_t>(llvm::find(values.flow.lanes, walk.step.lane) -
                                             values.flow.lanes.begin());
  for (const Enclosure& one : walk.access->place->enclosures) {
    const Size index = one.kind == Enclosure::Kind::Loop ? values.index_of(one.op) + walk.step.lane
                                                         : Size::unknown();
    if (!index.is_unknown() && values.local_part(index - literal) == 0)
      return Limit{lane, index, index - literal};
  }
  return std::nullopt;
}

/// Whether `open` goes along the axis that the limit of `masked` ends.
bool shares_axis(TileValues& values, const Walk& open, const Walk& masked) {
  const std::optional<Limit> limit = limit_shown_by(values, masked);
  if (limit ? !ends_axis(values, masked, *limit) ||
                  !can_be_ragged(values, open.access->place->op, *limit, open.step.tile) ||
                  has_other_extents(values, open, limit->extent)
            : !masked.segment)
    return false;
  if (open.offset == masked.offset)
    return open.step.lane == masked.step.lane;
  const Size lane = values.flow.lanes.front();
  if (!limit)
    return open.position != lane && open.position == masked.position;
  const Size index = with_last_lane(values, limit->index, masked.step.lane);
  // A bare lane may be that of any `arange` of this length, unless that length is made for the
  // extent and the walk goes through rows.
  const bool is_own_lane =
      !open.step.tile.constant() && is_as_long(values.kernel, open.step.tile, limit->extent) &&
      values.local_part(open.offset - (open.step.lane * open.step.stride)) != 0;
  const bool is_same_index = (index != lane || is_own_lane) && adds_only_rows(values, open, index);
  return is_same_index || (open.position != lane && open.position == masked.position) ||
         steps_through_rows(values, open, *limit);
}

/// Whether the kernel writes the buffer and reads it back, and never with a mask.
bool is_scratch(TileValues& values, ir::BufferId buffer) {
  auto own = llvm::make_filter_range(
      values.accesses(), [&](const TileValues::Access& one) { return one.buffer == buffer; });
  return own.begin()->is_store() && llvm::any_of(own, std::mem_fn(&TileValues::Access::is_load)) &&
         llvm::none_of(own, [](const TileValues::Access& one) { return one.operands.mask; });
}

/// Whether a flag chooses between the two: they are in different arms, or are variants of one line.
bool are_alternatives(const TileValues::Access& one, const TileValues::Access& other) {
  return one.buffer == other.buffer && one.is_load() == other.is_load() &&
         (one.place->block != other.place->block || one.operation->span == other.operation->span);
}

bool has_masked_twin(const Walk& open, std::span<const Walk> walks) {
  return std::ranges::any_of(walks, [&](const Walk& other) {
    const bool is_masked = open.access->operands.mask
                               ? other.is_ended && other.step.lane == open.step.lane
                               : other.access->operands.mask.has_value();
    return is_masked && are_alternatives(*open.access, *other.access);
  });
}

/// Whether `other` stops at the end of its segment, and `store` only at a size that is not loaded.
bool is_limited_by_total(const TileValues& values, const Walk& store, const Walk& other) {
  const std::optional<Segment>& segment = other.segment;
  if (!segment || !store.access->is_store() || !store.mask.is_exact)
    return false;
  const Size limit = with_last_lane(values, store.limit->value, store.step.lane);
  const Size index = values.local_part(limit);
  const std::optional<AtomId> start = (index - segment->index).atom();
  const auto has_lane = [&](const Literal& one) { return mentions(one.value, store.step.lane); };
  return start && llvm::is_contained(values.alternatives_of(*start), segment->begin) &&
         has_terms(store.position, index) && (index - limit).atom() &&
         std::ranges::count_if(store.mask.literals, has_lane) == 1;
}

std::optional<MissingMask> check_walk(TileValues& values, const Walk& own,
                                      std::span<const Walk> walks, bool has_segments) {
  const TileValues::Access& access = *own.access;
  // Most walks have a limit, and need not be held against each other one.
  if (own.limit ? !has_segments || !access.is_store() : own.is_ended || !own.mask.is_exact)
    return std::nullopt;
  for (const Walk& other : walks) {
    if (!other.limit || other.step.tile != own.step.tile || other.access == own.access)
      continue;
    const bool is_faulty =
        own.limit ? is_limited_by_total(values, own, other)
                  : shares_axis(values, own, other) && !is_scratch(values, access.buffer);
    if (!is_faulty || !has_no_guard(values, access, *other.access, other.limit->value))
      continue;
    if (((!own.limit && has_masked_twin(own, walks)) || values.is_under_tied_flag(access)) &&
        rely_on(assumptions::flag_chooses_safe_variant, access.operation->span))
      return std::nullopt;
    if (const std::optional<Limit> limit = limit_shown_by(values, other);
        limit && may_have_padded_rows(values, own, limit->extent) &&
        rely_on(assumptions::tile_divides_padding, access.operation->span))
      return std::nullopt;
    return MissingMask{own.limit ? MissingMask::Kind::LimitedByTotal : MissingMask::Kind::NoLimit,
                       access.operation->span,
                       access.is_load(),
                       values.body[access.buffer].name,
                       other.limit->span,
                       0,
                       unless_loaded(values, other.limit->value),
                       other.access->operands.checked_axes != 0};
  }
  return std::nullopt;
}

/// One axis of the block pointer of one access.
struct BlockAxis {
  const TileValues::Access* access;
  std::size_t axis;
  Size extent;
  Size start;
  Size tile;
  bool is_checked;
};

void add_block_axes(TileValues& values, const TileValues::Access& access, ir::OpId made,
                    std::vector<BlockAxis>& axes) {
  const ir::BlockPointer& pointer = *values.body[made].as<ir::BlockPointer>();
  if (!access.shape || access.shape->size() != pointer.rank() || pointer.rank() > max_tile_rank)
    return;
  for (std::size_t axis = 0; axis < pointer.rank(); ++axis) {
    const BlockAxis one{&access,
                        axis,
                        values.index_of(pointer.extent(axis)),
                        values.index_of(pointer.offset(axis)),
                        (*access.shape)[axis],
                        (access.operands.checked_axes >> axis & 1U) != 0};
    if (!one.extent.is_unknown() && !one.start.is_unknown())
      axes.push_back(one);
  }
}

/// What the checked axes of a block pointer come to, as a mask.
Mask checks_of(TileValues& values, const TileValues::Access& access, ir::OpId made) {
  const ir::BlockPointer& pointer = *values.body[made].as<ir::BlockPointer>();
  Mask mask;
  for (std::size_t axis = 0; axis < pointer.rank() && pointer.rank() <= max_tile_rank; ++axis) {
    Size position =
        values.index_of(pointer.offset(axis)) + values.flow.lanes[pointer.rank() - 1 - axis];
    ir::OpId moved = access.operands.address;
    while (const auto* advance = values.body[moved].as<ir::Advance>()) {
      position = position + (axis + 1 < advance->operands.size()
                                 ? values.index_of(advance->operands[axis + 1])
                                 : Size::unknown());
      moved = advance->operands.front();
    }
    const Size excess = position - values.index_of(pointer.extent(axis));
    if ((access.operands.checked_axes >> axis & 1U) != 0 && moved == made && !excess.is_unknown())
      mask.literals.push_back({excess, access.operation->span});
  }
  return mask;
}

std::optional<MissingMask> check_block_axis(TileValues& values, const BlockAxis& own,
                                            std::span<const BlockAxis> axes) {
  const auto checks_it = [&](const BlockAxis& other) {
    return other.is_checked && other.extent == own.extent && other.start == own.start &&
           other.tile == own.tile;
  };
  const auto is_twin = [&](const BlockAxis& other) {
    return checks_it(other) && are_alternatives(*own.access, *other.access);
  };
  const TileValues::Access& access = *own.access;
  const Limit limit{0, own.start + values.flow.lanes.front(), own.extent};
  const auto other = std::ranges::find_if(axes, [&](const BlockAxis& one) {
    return checks_it(one) && has_no_guard(values, access, *one.access, own.start - own.extent);
  });
  if (own.is_checked || other == axes.end() ||
      !can_be_ragged(values, access.place->op, limit, own.tile) ||
      ((std::ranges::any_of(axes, is_twin) || values.is_under_tied_flag(access)) &&
       rely_on(assumptions::flag_chooses_safe_variant, access.operation->span)))
    return std::nullopt;
  return MissingMask{
      MissingMask::Kind::UncheckedAxis, access.operation->span,         access.is_load(),
      values.body[access.buffer].name,  other->access->operation->span, own.axis,
      unless_loaded(values, own.extent)};
}

} // namespace

std::vector<MissingMask> find_missing_masks(KernelAnalysis& analysis) {
  if (!analysis.kernel.tiles || analysis.kernel.is_doubtful)
    return {};
  TileValues& values = *analysis.tiles();
  std::vector<Walk> walks;
  std::vector<BlockAxis> axes;
  for (const TileValues::Access& access : values.accesses()) {
    if (values.body[access.buffer].scope == ir::Buffer::Scope::Unknown)
      continue;
    const auto made = values.flow.block_pointers.find(access.operands.address);
    const bool is_block = made != values.flow.block_pointers.end();
    if (is_block)
      add_block_axes(values, access, made->second, axes);
    // The mask of a block pointer is not exact, so its walk only serves as evidence.
    const Mask mask = is_block ? checks_of(values, access, made->second) : values.mask_of(access);
    for (const Step& step : steps_of(values, access, values.offset_of(access))) {
      Walk& walk = walks.emplace_back(walk_of(values, access, step, mask));
      walk.segment = walk.limit ? segment_of(values, walk) : std::nullopt;
    }
  }

  std::map<Span, MissingMask> found;
  const auto add = [&](std::optional<MissingMask> one) {
    if (one)
      found.emplace(one->access, std::move(*one));
  };
  const bool has_segments = llvm::any_of(walks, [](const Walk& one) { return one.segment; });
  for (const Walk& walk : walks)
    add(check_walk(values, walk, walks, has_segments));
  for (const BlockAxis& axis : axes)
    add(check_block_axis(values, axis, axes));
  const auto all = llvm::make_second_range(found);
  return {all.begin(), all.end()};
}

} // namespace kernlint::analyses
