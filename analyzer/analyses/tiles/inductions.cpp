// Variables that each iteration of a loop moves by the same step, as `pointers += BLOCK` does.
//
// At the head of its loop, a variable is its first value plus a symbol for what it has gained. Once
// the step is known, that symbol is replaced by the step times the iteration.
#include "analyzer/analyses/symbolic/formula.h"
#include "analyzer/analyses/tiles/values.h"

namespace kernlint::analyses {

Size TileValues::gain_of(AtomId symbol) {
  if (const std::optional<Size> known = gains_.at(symbol).amount)
    return *known;
  gains_[symbol].amount = Size::unknown();
  const ir::OpId head = gains_.at(symbol).carried;
  const ir::Carried& carried = *body[head].as<ir::Carried>();
  if (!carried.loop || carried.next.empty() || !body[*carried.loop].as<ir::Loop>()->range)
    return Size::unknown();
  const Size iteration = iterations_of(*carried.loop).first;
  const auto step_to = [&](ir::OpId next) { return value(next).index - value(head).index; };
  const Size step = step_to(carried.next.front());
  // The heads of one loop stand together before it, so any of them may have changed.
  const auto changes = [&](AtomId id) {
    const auto origin = origins_.find(id);
    const auto* other = origin == origins_.end() ? nullptr : body[origin->second].as<ir::Carried>();
    return (origin != origins_.end() && origin->second > *carried.loop) ||
           (other && other->loop == carried.loop) || id == iteration.atom() || flow.is_lane(id);
  };
  if (step.is_unknown() || std::ranges::any_of(symbols_of(step), changes) ||
      std::ranges::any_of(carried.next, [&](ir::OpId next) { return step_to(next) != step; }))
    return Size::unknown();
  const Size gain = with_gains(step * iteration);
  gains_[symbol].amount = gain;
  return gain;
}

Size TileValues::with_gains(Size size) {
  if (gains_.empty())
    return size;
  return substitute(size, [&](AtomId id) {
    const Size gain = gains_.contains(id) ? gain_of(id) : Size::unknown();
    return gain.is_unknown() ? std::nullopt : std::optional(gain);
  });
}

Size TileValues::index_of(ir::OpId id) { return with_gains(value(id).index); }

Mask TileValues::mask_of(ir::OpId id) {
  Mask mask = value(id).mask;
  for (Literal& literal : mask.literals)
    literal.value = with_gains(literal.value);
  return mask;
}

std::pair<Size, Size> TileValues::iterations_of(ir::OpId loop) {
  value(loop);
  const auto known = iterations_.find(loop);
  if (known == iterations_.end())
    return {Size::unknown(), Size::unknown()};
  const auto [iteration, count] = known->second;
  return {iteration, with_gains(count)};
}

} // namespace kernlint::analyses
