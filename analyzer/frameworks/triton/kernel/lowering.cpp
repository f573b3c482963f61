// The accesses as kernel IR. A program is a block, the lanes of a tile are loops in it, and a mask
// is a guard.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"
#include "analyzer/python/evaluator/tracing/tracer.h"

namespace kernlint::triton {
namespace {

using analyses::Symbols;
using analyses::symbols_of;

bool shares(const Symbols& one, const Symbols& other) {
  return std::ranges::any_of(one, [&](AtomId id) { return other.contains(id); });
}

/// How an access reaches its tensor.
struct Way {
  Access::Kind kind;
  std::size_t literals;
  bool is_exact;
  Condition path;

  auto operator<=>(const Way&) const = default;
};

class Lowering {
public:
  explicit Lowering(Compiler& k)
      : k_(k), cx_(k.cx), tracer_(*k.cx.tracer), assumed_(assumptions_here(cx_)),
        ragged_(ragged_extents(k)) {
    for (const Access& access : k.accesses) {
      has_lock_ |= is_one_of(access.update, "cas xchg");
      ways_[access.pointer.base].insert(
          {access.kind, access.mask.literals.size(), access.mask.is_exact, access.path});
    }
  }

  void run() {
    // What the evaluator has traced is only the arithmetic of constexprs.
    tracer_.body = {.first_own_symbol = 0, .loaded = k_.loaded};
    tracer_.block.clear();
    tracer_.has_ids = true;
    for (std::uint32_t axis = 0; axis < grid_rank; ++axis) {
      if (k_.counts[axis] != 1 || k_.id_reads[axis])
        tracer_.emit(ir::ParallelId{ir::ParallelId::Level::Block, axis, k_.ids[axis], 0,
                                    note(k_.counts[axis])},
                     dtypes::int32, {});
    }
    std::erase_if(assumed_, [&](Size size) { return shares(symbols_of(size), k_.locals); });
    for (const Size size : is_reachable(cx_) ? assumed_ : Shape())
      tracer_.emit(ir::Assume{holds({-1 - size})}, {}, {});
    for (const Access& access : k_.accesses)
      lower(access);
  }

private:
  Size note(Size size) {
    for (const AtomId id : symbols_of(size)) {
      if (!k_.locals.contains(id))
        tracer_.body.inputs.insert(id);
    }
    return size;
  }

  ir::OpId number(Size size) {
    if (size.is_unknown())
      return opaque("index");
    const Size renamed = substitute(note(size), [&](AtomId id) {
      return counters_.contains(id) ? std::optional(counters_.at(id)) : std::nullopt;
    });
    return tracer_.emit(ir::Integer{renamed}, dtypes::int64, {});
  }

  ir::OpId opaque(std::string what) { return tracer_.emit(ir::Opaque{std::move(what)}, {}, {}); }

  ir::OpId holds(const Literal& literal) {
    return tracer_.emit(ir::Compute{ir::Operator::Less, {number(literal.value), number(0)}},
                        dtypes::boolean, literal.span);
  }

  void within(ir::OpId condition, llvm::function_ref<void()> body) {
    tracer_.emit(ir::Branch{condition, trace_block(cx_, body), {}}, {}, {});
  }

  ir::BufferId buffer_of(const Access& access) {
    const int base = access.pointer.base;
    const auto [entry, is_new] =
        buffers_.try_emplace(base, ir::BufferId(tracer_.body.buffers.size()));
    if (is_new && base < 0) {
      tracer_.body.buffers.push_back({.name = "memory", .scope = ir::Buffer::Scope::Unknown});
    } else if (is_new) {
      const Parameter& parameter = k_.parameters[base];
      const Indexing& indexing = indexings_[base] = indexing_of(k_, base, ragged_);
      std::ranges::for_each(indexing.shape, [&](Size extent) { note(extent); });
      tracer_.body.buffers.push_back({std::string(parameter.name), parameter.element,
                                      indexing.shape, ir::Buffer::Scope::Launch,
                                      parameter.host.origin});
    }
    return entry->second;
  }

  /// A flag that chooses between two ways to reach one tensor says which is safe.
  bool has_alternative(const Access& access) const {
    return std::ranges::any_of(ways_.at(access.pointer.base), [&](const Way& other) {
      return (other.kind == Access::Kind::Load) == (access.kind == Access::Kind::Load) &&
             (other.kind != access.kind || other.literals > access.mask.literals.size() ||
              (!other.is_exact && access.mask.is_exact)) &&
             !cx_.conditions.overlap(other.path, access.path);
    });
  }

  /// An extent that is a plain argument may be meant to be 1.
  bool can_exceed_one(Size count) const {
    const Size tiles = terms_with(count, [](AtomId) { return true; });
    if (const auto id = tiles.is_unknown() ? std::nullopt : tiles.atom();
        id && cx_.sizes.atom(*id).kind == Atom::Kind::FloorDivide &&
        cx_.sizes.atom(*id).right.constant())
      return true;
    return !count.is_unknown() && std::ranges::all_of(symbols_of(count), [&](AtomId id) {
      return cx_.sizes.atom(id).range.low.has_value();
    });
  }

  /// Programs differ in a value only along the axes that nothing else about the store follows.
  ir::OpId stored_value(const Access& access, const ir::Access& place, bool is_whole) {
    unsigned steering = access.pointer.ids | access.mask_ids;
    for (const Level& level : access.levels)
      steering |= level.ids;
    const bool is_update = std::ranges::any_of(access.value.loads, [&](const Flow& flow) {
      const Tile& from = k_.accesses[flow.access].pointer;
      return flow.is_changed && from.base == access.pointer.base &&
             from.index == access.pointer.index;
    });
    ir::Opaque value{.what = "value", .effect = ir::Opaque::Effect::Pure};
    bool is_shared = false;
    for (std::size_t axis = 0; axis < grid_rank; ++axis) {
      if ((steering >> axis & 1U) != 0 || k_.counts[axis] == 1)
        continue;
      is_whole &=
          can_exceed_one(k_.counts[axis]) || (!is_update && (access.value.ids >> axis & 1U) == 0);
      is_shared = true;
      if ((access.value.ids >> axis & 1U) != 0)
        value.operands.push_back(number(k_.ids[axis]));
    }
    if (!is_whole || !is_shared || has_lock_)
      return opaque("value");
    if (is_update)
      value.operands.push_back(tracer_.emit(ir::Load{place}, {}, access.span));
    return tracer_.emit(std::move(value), {}, {});
  }

  /// Loops and guards on values that are not known are left out, unless the checked subscripts
  /// follow them: they are there to be entered.
  struct Nest {
    std::vector<std::pair<Size, Size>> loops;
    std::vector<Literal> guards;
    bool is_exact = true;
    bool is_whole = true;
  };

  Nest nest_for(const Access& access, const Shape& subscripts, const Shape& shape) const {
    Symbols checked;
    Symbols used;
    for (const auto& [subscript, extent] : llvm::zip(subscripts, shape)) {
      analyses::add_symbols(subscript, used);
      if (!extent.is_unknown())
        analyses::add_symbols(
            terms_with(subscript, [&](AtomId id) { return k_.locals.contains(id); }), checked);
    }
    std::erase_if(checked, [&](AtomId id) { return !k_.locals.contains(id); });
    Mask all = access.mask;
    for (const Level& level : access.levels)
      all = both(std::move(all), level.condition);
    for (const Size size : access.assumptions) {
      if (!llvm::is_contained(assumed_, size))
        all.literals.push_back({-1 - size});
    }
    Nest nest{.is_exact = all.is_exact && access.pointer.shape && !has_alternative(access)};
    for (const Literal& literal : all.literals) {
      const Symbols own = symbols_of(literal.value);
      const bool is_kept = !shares(own, k_.opaque) || shares(own, checked);
      nest.is_whole &= is_kept;
      if (is_kept) {
        nest.guards.push_back(literal);
        used.insert(own.begin(), own.end());
      }
    }
    const auto add_loop = [&](Size counter, Size count) {
      if (counter.is_unknown() || !used.contains(*counter.atom()))
        return;
      const bool is_known = !count.is_unknown() && !shares(symbols_of(count), k_.opaque);
      nest.is_whole &= is_known;
      nest.loops.emplace(nest.loops.begin(), counter,
                         is_known || checked.contains(*counter.atom()) ? count : 1);
      analyses::add_symbols(count, used);
    };
    const Shape tile = access.pointer.shape.value_or(Shape(max_lanes, Size::unknown()));
    for (const auto& [lane, extent] : llvm::zip(k_.lanes, llvm::reverse(tile)))
      add_loop(lane, extent);
    for (const Level& level : llvm::reverse(access.levels))
      add_loop(level.counter, level.count);
    return nest;
  }

  void emit_nest(const Nest& nest, std::size_t depth, llvm::function_ref<void()> body) {
    const auto inner = [&] { emit_nest(nest, depth + 1, body); };
    if (depth < nest.loops.size()) {
      const auto& [symbol, count] = nest.loops[depth];
      const ir::Loop::Range range{new_local(k_, false), number(0), number(count), number(1)};
      cx_.sizes.rename(*range.counter.atom(), llvm::is_contained(k_.lanes, symbol)
                                                  ? concat("lane", depth)
                                                  : concat("step", depth));
      counters_[*symbol.atom()] = range.counter;
      tracer_.emit(ir::Loop{range, ir::Loop::Sharing::None, trace_block(cx_, inner)}, {}, {});
    } else if (depth - nest.loops.size() < nest.guards.size()) {
      within(holds(nest.guards[depth - nest.loops.size()]), inner);
    } else if (nest.is_exact) {
      body();
    } else {
      within(opaque("mask"), body);
    }
  }

  void lower(const Access& access) {
    ir::Access place{.buffer = buffer_of(access), .has_own_guard = true};
    const Indexing& indexing = indexings_[access.pointer.base];
    const bool is_known = indexing.subscripts.contains(&access);
    const Shape subscripts = is_known ? indexing.subscripts.at(&access) : Shape();
    const Nest nest = is_known ? nest_for(access, subscripts, indexing.shape) : Nest();
    counters_.clear();
    emit_nest(nest, 0, [&] {
      if (is_known)
        place.subscripts.emplace();
      for (const Size subscript : subscripts)
        place.subscripts->push_back({number(subscript)});
      if (access.kind == Access::Kind::Load)
        tracer_.emit(ir::Load{place}, access.pointer.dtype, access.span);
      else if (access.kind == Access::Kind::Store)
        tracer_.emit(ir::Store{place, stored_value(access, place, nest.is_whole)}, {}, access.span);
      else
        tracer_.emit(ir::Atomic{std::string(access.update), place, opaque("value")}, {},
                     access.span);
    });
  }

  Compiler& k_;
  Context& cx_;
  Tracer& tracer_;
  /// What holds on all paths through the kernel.
  Shape assumed_;
  Ragged ragged_;
  bool has_lock_ = false;
  std::map<int, std::set<Way>> ways_;
  std::map<int, ir::BufferId> buffers_;
  std::map<int, Indexing> indexings_;
  /// Each access has loops of its own.
  std::map<AtomId, Size> counters_;
};

} // namespace

void lower(Compiler& k) { Lowering(k).run(); }

} // namespace kernlint::triton
