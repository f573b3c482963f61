#include "analyzer/analyses/tiles/elements.h"

#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/layout.h"
#include "analyzer/analyses/tiles/nest.h"
#include "analyzer/analyses/tiles/stores.h"
#include "analyzer/assumptions/analyses.h"
#include "analyzer/ir/walk.h"

namespace kernlint::analyses {
namespace {

/// What is to be spelt out of one access.
struct Planned {
  const TileValues::Access* access;
  std::optional<SharedStore> shared;
  /// The program itself gives all sizes in its address, so an overflow can be shown.
  bool is_fixed = false;
  std::optional<Subscripts> subscripts;
};

class Builder {
public:
  Builder(TileValues& values, Accesses wanted)
      : values_(values), wanted_(wanted), ragged_(expected_extents(values)),
        body_(result_->kernel.body) {}

  std::unique_ptr<ElementKernel> run() && {
    const std::vector<Planned> planned = plan();
    if (planned.empty())
      return nullptr;
    const ir::Kernel& source = values_.kernel;
    ir::Kernel& kernel = result_->kernel;
    std::tie(kernel.name, kernel.definition, kernel.launch, kernel.assumptions) =
        std::tie(source.name, source.definition, source.launch, source.assumptions);
    add_buffers(planned);
    add_grid();
    for (const Planned& one : planned)
      add_access(one);
    body_.block = std::move(block_);
    return std::move(result_);
  }

private:
  const BufferLayout& layout(ir::BufferId buffer) {
    const auto [entry, is_new] = layouts_.try_emplace(buffer);
    if (is_new)
      entry->second = layout_of(values_, buffer, ragged_);
    return entry->second;
  }

  bool is_fixed(const TileValues::Access& access) {
    if (!std::ranges::all_of(values_.counts,
                             [](Size count) { return count.constant().has_value(); }))
      return false;
    const Size offset = values_.offset_of(access);
    return !offset.is_unknown() && std::ranges::all_of(symbols_of(offset), [&](AtomId id) {
      return values_.is_local(id) && !values_.is_opaque(id);
    });
  }

  /// Whether the literal keeps `excess` negative, or limits `index` by a value that is not known.
  /// In neither case can an overrun be shown.
  bool is_limit_on(const Literal& literal, Size index, Size excess) const {
    if (literal.value == excess)
      return true;
    if (std::ranges::none_of(values_.flow.lanes, [&](Size lane) {
          return mentions(literal.value, lane) && mentions(index, lane);
        }))
      return false;
    const Size slack = literal.value - excess;
    return terms_with(literal.value, [&](AtomId id) { return values_.is_opaque(id); }) != 0 ||
           (!slack.is_unknown() && slack.offset() >= 0 &&
            std::ranges::all_of(slack.terms(),
                                [](const Summand& term) { return term.second > 0; }));
  }

  /// Most accesses have a mask that says just `subscript < extent` on each axis.
  bool may_overrun(const Planned& planned) {
    if (!planned.subscripts)
      return false;
    const BufferLayout& own = layout(planned.access->buffer);
    const Mask mask = values_.mask_of(*planned.access);
    const auto may_pass = [&](Size index, Size extent) {
      const Size excess = index - extent;
      return !excess.is_unknown() &&
             std::ranges::none_of(
                 mask.literals,
                 [&](const Literal& literal) { return is_limit_on(literal, index, excess); }) &&
             in_last_lanes(index, planned.access->shape) + 1 != extent;
    };
    const Shape& indices = planned.subscripts->indices;
    return mask.is_exact && (may_pass(indices.back(), own.count) ||
                             llvm::any_of(llvm::zip(indices, own.axes), [&](const auto& axis) {
                               return may_pass(std::get<0>(axis), std::get<1>(axis).extent);
                             }));
  }

  std::vector<Planned> plan() {
    std::vector<Planned> planned;
    for (const TileValues::Access& access : values_.accesses()) {
      const bool is_parameter = values_.body[access.buffer].scope == ir::Buffer::Scope::Launch;
      Planned one{&access};
      if (is_parameter && wanted_ == Accesses::Checkable) {
        one.shared = access.is_store() ? shared_store(values_, access) : std::nullopt;
        one.is_fixed = is_fixed(access);
      }
      if (wanted_ == Accesses::Checkable && !one.shared && !one.is_fixed &&
          !layout(access.buffer).has_extent())
        continue;
      if (is_parameter && !values_.offset_of(access).is_unknown())
        one.subscripts = subscripts_of(values_, access, layout(access.buffer), ragged_);
      if (wanted_ == Accesses::All || one.shared || one.is_fixed || may_overrun(one))
        planned.push_back(std::move(one));
    }
    return planned;
  }

  void add_buffers(std::span<const Planned> planned) {
    body_.buffers = values_.body.buffers;
    for (const Planned& one : planned) {
      const BufferLayout& own = layout(one.access->buffer);
      ir::Buffer& buffer = body_.buffers[ir::index_of(one.access->buffer)];
      if (!buffer.shape && buffer.scope == ir::Buffer::Scope::Launch) {
        buffer.origin = values_.kernel.tiles->arguments[ir::index_of(one.access->buffer)].origin;
        buffer.shape.emplace();
        for (const Tensor::Axis& axis : own.axes) {
          buffer.shape->push_back(note(axis.extent));
          result_->strides[buffer.name].push_back(axis.stride);
        }
      }
      // What is left of the addresses is one more axis.
      if (buffer.shape && buffer.shape->size() == own.axes.size() &&
          (own.axes.empty() || (one.subscripts && one.subscripts->indices.back() != 0)))
        buffer.shape->push_back(note(own.count));
    }
  }

  void add_grid() {
    for (std::uint32_t axis = 0; axis < grid_rank; ++axis) {
      const TileFlow::GridAxis& own = values_.flow.grid[axis];
      if (values_.counts[axis] != 1 || own.id_read)
        emit(ir::ParallelId{ir::ParallelId::Level::Block, axis, own.id, 0,
                            note(values_.counts[axis])},
             dtypes::int32);
    }
    for (const TileFlow::GridAxis& axis : values_.flow.grid) {
      if (axis.id_read)
        number(axis.id);
    }
  }

  ir::OpId emit(ir::Operation::Node node, DType type = {}, Span span = {}) {
    body_.operations.push_back({std::move(node), type, span});
    return block_.emplace_back(static_cast<ir::OpId>(body_.operations.size() - 1));
  }

  ir::Block block_of(llvm::function_ref<void()> fill) {
    ir::Block outer = std::exchange(block_, {});
    fill();
    return std::exchange(block_, std::move(outer));
  }

  /// Tells the body which of the size's symbols are inputs, and which are loaded.
  Size note(Size size) {
    for_each_atom(size, [&](AtomId id, const Atom& atom) {
      if (atom.kind == Atom::Kind::Symbol && (!values_.is_local(id) || values_.is_loaded(id)))
        (values_.is_local(id) ? body_.loaded : body_.inputs).insert(id);
    });
    return size;
  }

  ir::OpId number(Size size) {
    if (size.is_unknown())
      return emit(ir::Opaque{"index"});
    const Size renamed = substitute(note(size), [&](AtomId id) {
      return counters_.contains(id) ? std::optional(counters_.at(id)) : std::nullopt;
    });
    return emit(ir::Integer{renamed}, dtypes::int64);
  }

  void add_nest(const Nest& nest, std::size_t depth, llvm::function_ref<void()> innermost) {
    const auto inner = [&] { add_nest(nest, depth + 1, innermost); };
    if (depth < nest.loops.size()) {
      // Each access has loops of its own.
      const auto& [symbol, count] = nest.loops[depth];
      const ir::Loop::Range range{values_.sizes.symbol("?", {.low = 0}), number(0), number(count),
                                  number(1)};
      counters_[*symbol.atom()] = range.counter;
      emit(ir::Loop{range, ir::Loop::Sharing::None, block_of(inner)});
    } else if (depth - nest.loops.size() < nest.guards.size()) {
      const Literal& guard = nest.guards[depth - nest.loops.size()];
      const ir::OpId holds = emit(ir::Compute{ir::Operator::Less, {number(guard.value), number(0)}},
                                  dtypes::boolean, guard.span);
      emit(ir::Branch{holds, block_of(inner)});
    } else if (nest.is_exact) {
      innermost();
    } else {
      const ir::OpId mask = emit(ir::Opaque{"mask"});
      emit(ir::Branch{mask, block_of(innermost)});
    }
  }

  /// The value in the last lane of each axis.
  Size in_last_lanes(Size value, const std::optional<Shape>& shape) const {
    return !shape ? value : substitute(value, [&](AtomId id) -> std::optional<Size> {
      for (const auto& [lane, extent] : llvm::zip(values_.flow.lanes, llvm::reverse(*shape))) {
        if (lane.atom() == id)
          return extent - 1;
      }
      return std::nullopt;
    });
  }

  /// `index` is exact. This adds what each 32-bit sum and product in the address loses when it
  /// wraps around, the innermost last.
  ir::OpId with_wrapping(ir::OpId index, ir::OpId address) {
    const ir::Body& source = values_.body;
    std::set<ir::OpId> pending{address};
    while (!pending.empty()) {
      const ir::OpId id = pending.extract(std::prev(pending.end())).value();
      const auto* compute = source[id].as<ir::Compute>();
      if (compute || source[id].as<ir::Rearrange>() || source[id].as<ir::Broadcast>() ||
          source[id].as<ir::Carried>())
        ir::for_each_operand(source[id], [&](ir::OpId operand) { pending.insert(operand); });
      if (!compute || source[id].type != dtypes::int32 ||
          (compute->op != ir::Operator::Add && compute->op != ir::Operator::Multiply))
        continue;
      const Size left = in_last_lanes(values_.index_of(compute->operands[0]), values_.shape_of(id));
      const Size right =
          in_last_lanes(values_.index_of(compute->operands[1]), values_.shape_of(id));
      const Size exact = compute->op == ir::Operator::Add ? left + right : left * right;
      const auto has_value = [&](AtomId symbol) {
        return counters_.contains(symbol) ||
               std::ranges::any_of(values_.flow.grid,
                                   [&](const auto& axis) { return axis.id.atom() == symbol; });
      };
      if (exact.is_unknown() || exact.constant() ||
          !std::ranges::all_of(symbols_of(exact), has_value))
        continue;
      const ir::OpId narrow = emit(ir::Compute{compute->op, {number(left), number(right)}},
                                   dtypes::int32, source[id].span);
      const ir::OpId lost =
          emit(ir::Compute{ir::Operator::Subtract, {narrow, number(exact)}}, dtypes::int64);
      index = emit(ir::Compute{ir::Operator::Add, {index, lost}}, dtypes::int64);
    }
    return index;
  }

  /// As far as two programs that share the store can be compared: a function of their ids, and of
  /// what the element held.
  ir::OpId stored_value(const Planned& planned, const ir::Access& place, const Nest& nest) {
    if (!planned.shared || !nest.is_whole)
      return emit(ir::Opaque{"value"});
    result_->can_race = true;
    ir::Opaque value{.what = "value", .effect = ir::Opaque::Effect::Pure};
    for (std::size_t axis = 0; axis < grid_rank; ++axis) {
      if ((planned.shared->value_axes >> axis & 1U) != 0)
        value.operands.push_back(number(values_.flow.grid[axis].id));
    }
    if (planned.shared->is_update)
      value.operands.push_back(emit(ir::Load{place}, {}, planned.access->operation->span));
    return emit(std::move(value));
  }

  /// Whether another variant reaches the same tensor with more of a mask, or with an atomic.
  bool has_safer_variant(const TileValues::Access& access) {
    const ir::Variant& variant = values_.body.variants[ir::index_of(access.operation->variant)];
    return std::ranges::any_of(values_.accesses(), [&](const TileValues::Access& other) {
      if (other.buffer != access.buffer || other.is_load() != access.is_load() ||
          !llvm::is_contained(variant.excludes, other.operation->variant))
        return false;
      const Mask own = values_.mask_of(access);
      const Mask theirs = values_.mask_of(other);
      return other.is_store() != access.is_store() ||
             theirs.literals.size() > own.literals.size() || (!theirs.is_exact && own.is_exact);
    });
  }

  void note_assumptions(ir::OpId id, const Planned& planned) {
    const Assumption* bounds = nullptr;
    const Assumption* races = nullptr;
    if (has_safer_variant(*planned.access) || values_.is_under_tied_flag(*planned.access))
      bounds = races = &assumptions::flag_chooses_safe_variant;
    else if (planned.subscripts && planned.subscripts->spans_rows)
      bounds = &assumptions::load_runs_into_next_row;
    if (!races && planned.shared)
      races = values_.flow.may_lock           ? &assumptions::exchange_is_a_lock
              : planned.shared->may_be_single ? &assumptions::argument_extent_is_one
                                              : nullptr;
    result_->bounds_assumptions[id] = bounds;
    result_->race_assumptions[id] = races;
  }

  void add_access(const Planned& planned) {
    const TileValues::Access& access = *planned.access;
    const Shape extents = body_[access.buffer].shape.value_or(Shape());
    Shape indices = planned.subscripts ? planned.subscripts->indices : Shape();
    indices.resize(std::min(indices.size(), extents.size()));
    const Nest nest = planned.subscripts ? nest_for(values_, access, indices, extents) : Nest();
    counters_.clear();
    add_nest(nest, 0, [&] {
      ir::Access place{.buffer = access.buffer, .has_own_guard = true};
      if (planned.subscripts)
        place.subscripts.emplace();
      for (const Size index : indices)
        place.subscripts->push_back({number(index)});
      if (planned.is_fixed && planned.subscripts) {
        ir::OpId& last = place.subscripts->back().start;
        last = with_wrapping(last, access.operands.address);
      }
      const Span span = access.operation->span;
      const auto* atomic = access.operation->as<ir::Atomic>();
      const ir::OpId id =
          access.is_load() ? emit(ir::Load{place}, access.operation->type, span)
          : atomic ? emit(ir::Atomic{atomic->update, place, emit(ir::Opaque{"value"})}, {}, span)
                   : emit(ir::Store{place, stored_value(planned, place, nest)}, {}, span);
      note_assumptions(id, planned);
    });
  }

  TileValues& values_;
  Accesses wanted_;
  RaggedExtents ragged_;
  std::map<ir::BufferId, BufferLayout> layouts_;
  std::unique_ptr<ElementKernel> result_ = std::make_unique<ElementKernel>();
  ir::Body& body_;
  ir::Block block_;
  /// The counter of the loop that stands for each lane and each iteration.
  std::map<AtomId, Size> counters_;
};

} // namespace

std::unique_ptr<ElementKernel> to_elements(TileValues& values, Accesses wanted) {
  return Builder(values, wanted).run();
}

} // namespace kernlint::analyses
