// From flat addresses back to subscripts, so that the engine can hold each against its own extent.
//
// An axis counts if a mask of the kernel compares a lane with its extent, which shows that ragged
// sizes are expected, and if the tensor is known to have that extent at the lane's stride.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/frameworks/triton/kernel/compiler.h"

#include <numeric>

namespace kernlint::triton {
namespace {

/// A lane of an access's address.
struct Step {
  Size lane;
  Size stride;
  Size tile;
};

std::vector<Step> steps_of(const Compiler& k, const Tile& pointer) {
  std::vector<Step> steps;
  const Shape shape = pointer.shape.value_or(Shape());
  for (const auto& [lane, tile] : llvm::zip(k.lanes, llvm::reverse(shape))) {
    const auto [stride, rest] = divide_terms(pointer.index, lane);
    if (stride != 0 && !mentions(rest, lane) &&
        terms_with(stride, [&](AtomId id) { return k.locals.contains(id); }) == 0)
      steps.push_back({lane, stride, tile});
  }
  return steps;
}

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
Size subscript_of(const Compiler& k, Size address, const Step& step, Size extent) {
  const Size along = divide_terms(address - (step.lane * step.stride), step.stride).quotient;
  const Size within = divide_terms(along, extent).rest;
  const Size shift = negative_part(extent.constant() ? along : within);
  const Size own =
      terms_with(within - negative_part(within), [&](AtomId id) { return k.locals.contains(id); });
  const Size tiles = divide_terms(own, step.tile).quotient;
  // Nothing can be divided by a sum, so its multiples are known by their symbols.
  const analyses::Symbols of_sum =
      extent.terms().size() > 1 ? analyses::symbols_of(extent) : analyses::Symbols();
  const auto is_foreign = [&](AtomId id) {
    return k.opaque.contains(id) || of_sum.contains(id) ||
           std::ranges::count(k.lanes, id, &Size::atom) > 0;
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

/// A load whose mask stops at the end of all rows means to run on into the next.
bool spans_rows(const Compiler& k, const Access& access, const Step& step, Size extent) {
  return access.kind == Access::Kind::Load &&
         std::ranges::any_of(access.mask.literals, [&](const Literal& literal) {
           const auto limit = limit_of(k, literal.value);
           return limit && k.lanes[limit->lane] == step.lane && limit->extent != extent &&
                  divide_terms(limit->extent, extent).rest == 0;
         });
}

void add_axes(const Compiler& k, const Access& access, const Memory& memory, const Ragged& ragged,
              std::vector<Axis>& axes) {
  const Size address = access.pointer.index;
  for (const Step& step : steps_of(k, access.pointer)) {
    for (const auto& [tile, extent] : ragged) {
      if (tile != step.tile || std::ranges::count(axes, step.stride, &Axis::stride) > 0)
        continue;
      // The mask may say `<=`.
      const auto known = std::ranges::find_if(memory.axes, [&](const Axis& axis) {
        return axis.stride == step.stride && (axis.extent == extent || axis.extent == extent - 1);
      });
      if (known != memory.axes.end())
        axes.push_back(*known);
      else if (step.stride == 1 &&
               counts_rows(address - subscript_of(k, address, step, extent), extent))
        axes.push_back({1, extent});
    }
  }
}

} // namespace

Ragged ragged_extents(const Compiler& k) {
  Ragged ragged;
  for (const Access& access : k.accesses) {
    for (const Literal& literal : access.mask.literals) {
      const auto limit = limit_of(k, literal.value);
      if (limit && access.pointer.shape && limit->lane < access.pointer.shape->size())
        ragged.emplace(limit->tile(*access.pointer.shape), limit->extent);
    }
  }
  return ragged;
}

Indexing indexing_of(Compiler& k, int parameter, const Ragged& ragged) {
  const Memory memory = memory_of(k.cx, k.parameters[parameter].host);
  std::vector<const Access*> own;
  std::vector<Axis> axes;
  bool checks_itself = false;
  for (const Access& access : k.accesses) {
    if (access.pointer.base != parameter || access.pointer.index.is_unknown())
      continue;
    own.push_back(&access);
    checks_itself |= access.pointer.strides.has_value();
    add_axes(k, access, memory, ragged, axes);
  }
  if (checks_itself)
    axes.clear();
  Indexing indexing;
  bool has_rest = axes.empty();
  for (const Access* access : own) {
    const std::vector<Step> steps = steps_of(k, access->pointer);
    Size rest = access->pointer.index;
    Shape& subscripts = indexing.subscripts[access];
    for (const Axis& axis : axes) {
      const auto step = std::ranges::find(steps, axis.stride, &Step::stride);
      const bool is_ragged = step != steps.end() &&
                             (ragged.contains({step->tile, axis.extent}) ||
                              ragged.contains({step->tile, axis.extent + 1})) &&
                             !spans_rows(k, *access, *step, axis.extent);
      subscripts.push_back(is_ragged ? subscript_of(k, rest, *step, axis.extent) : Size::unknown());
      rest = is_ragged ? rest - (subscripts.back() * axis.stride) : rest;
    }
    subscripts.push_back(rest);
    has_rest |= rest != 0;
  }
  for (const Axis& axis : axes)
    indexing.shape.push_back(axis.extent);
  // With no mask to go by, only the sizes that a caller gives can show an overrun.
  if (has_rest)
    indexing.shape.push_back(
        axes.empty() && memory.count.constant() && !checks_itself ? memory.count : Size::unknown());
  for (auto& entry : indexing.subscripts)
    entry.second.resize(indexing.shape.size());
  return indexing;
}

} // namespace kernlint::triton
