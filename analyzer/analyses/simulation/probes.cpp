#include "analyzer/analyses/simulation/probes.h"

#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace kernlint::analyses {
namespace {

using Level = ir::ParallelId::Level;

/// A larger one is a mask or a limit, and no size.
constexpr std::int64_t max_constant = 1 << 20;

/// Nothing while one of its symbols has no value.
std::optional<bool> holds(const Formula& formula, const Probe& probe) {
  if (formula.kind() == Formula::Kind::AtLeastZero || formula.kind() == Formula::Kind::Zero) {
    const Bound value = probe.value_of(formula.size());
    return value ? std::optional(formula.kind() == Formula::Kind::Zero ? *value == 0 : *value >= 0)
                 : std::nullopt;
  }
  const bool deciding = formula.kind() == Formula::Kind::Any;
  std::optional<bool> result = !deciding;
  for (const Formula& part : formula.parts()) {
    const std::optional<bool> own = holds(part, probe);
    if (own == deciding)
      return own;
    result = own ? result : own;
  }
  return result;
}

} // namespace

Bound Probe::value_of(Size size) const {
  return evaluate(size,
                  [&](AtomId id) { return inputs.contains(id) ? Bound(inputs.at(id)) : Bound(); });
}

bool is_flat(const Summary& summary, const Structure::Axis& axis) {
  const Size stop = axis.id.stop;
  const bool is_free =
      stop.is_unknown() ||
      (stop.atom() && summary.sizes.atom(*stop.atom()).kind == Atom::Kind::Symbol &&
       !is_at_least(range_of(stop), 2));
  const bool shares_loops = axis.id.level == Level::Thread && summary.structure.has_shared_loop;
  return is_free && !axis.is_used && !shares_loops && axis.id.level != Level::Global;
}

Prober::Prober(const Summary& summary) : summary_(summary) {
  const ir::Body& body = summary.kernel.body;
  ir::walk(body, body.block, [&](ir::OpId id) {
    if (const auto* integer = body[id].as<ir::Integer>())
      add(integer->value);
    else if (const auto* argument = body[id].as<ir::Argument>())
      add(argument->value);
  });
  for (const ir::Buffer& buffer : body.buffers)
    std::ranges::for_each(buffer.shape.value_or(Shape()), [&](Size extent) { add(extent); });
  const Structure& structure = summary.structure;
  for (const Structure::Axis& axis : structure.axes) {
    for_each_atom(axis.id.stop, [&](AtomId /*id*/, const Atom& atom) {
      if (atom.kind == Atom::Kind::FloorDivide && atom.right.atom())
        tiles_.insert(*atom.right.atom());
    });
    if (axis.id.level == ir::ParallelId::Level::Thread && axis.id.axis == 2)
      depth_ = axis.id.stop.atom();
    add(axis.id.start);
    add(axis.id.stop);
    if (axis.id.level == ir::ParallelId::Level::Thread && axis.id.stop.atom() &&
        structure.is_input(*axis.id.stop.atom()))
      (is_flat(summary, axis) ? flat_ : block_).insert(*axis.id.stop.atom());
    else if (axis.id.stop.atom() && is_flat(summary, axis))
      flat_.insert(*axis.id.stop.atom());
  }
  for (const Summary::Access& access : summary.accesses)
    std::ranges::for_each(access.index.value_or(Shape()), [&](Size index) { add(index); });
  for (const Formula& assumed : summary.assumptions) {
    if (std::ranges::any_of(symbols_of(assumed), [&](AtomId id) { return inputs_.contains(id); }))
      assumptions_.push_back(assumed);
  }
  for (const Formula& assumed : assumptions_)
    add(assumed);
  widen_ranges();
  find_margins();
}

/// A range from one input to another, as in `for i in range(first, last)`, would be short or empty
/// at the usual sizes. It is there to have many iterations, so the probes must give it those.
void Prober::widen_ranges() {
  constexpr std::int64_t least_count = 64;
  constexpr std::int64_t least_factor = 8;
  const std::optional<ir::Launch>& launch = summary_.kernel.launch;
  if (launch && launch->grid && std::ranges::any_of(*launch->grid, &Size::is_unknown))
    return;
  for (const Structure::Axis& axis : summary_.structure.axes) {
    const Symbols of_stop = symbols_of(axis.id.stop);
    if (!std::ranges::includes(of_stop, symbols_of(axis.id.start)) && !of_stop.empty())
      assumptions_.push_back(Formula::at_most(axis.id.start + least_count, axis.id.stop));
    // So is each factor `max(last - first + 1, 0)` of a flattened one.
    for_each_atom(axis.id.stop, [&](AtomId /*id*/, const Atom& atom) {
      if (atom.kind == Atom::Kind::Max && (atom.left == 0 || atom.right == 0) &&
          symbols_of(atom.left + atom.right).size() > 1)
        assumptions_.push_back(Formula::at_most(least_factor, atom.left + atom.right));
    });
  }
}

void Prober::find_margins() {
  Symbols ruled_out;
  const std::function<void(const Formula&)> visit = [&](const Formula& guard) {
    std::ranges::for_each(guard.parts(), visit);
    std::array<Symbols, 2> added_and_taken;
    bool limits_local = false;
    for (const auto& [monomial, coefficient] : guard.size().terms()) {
      for (const AtomId id : monomial) {
        limits_local |= coefficient < 0 && summary_.locals.contains(id);
        if (inputs_.contains(id))
          added_and_taken[coefficient < 0 && monomial.size() == 1 ? 1 : 0].insert(id);
      }
    }
    auto& [added, taken] = added_and_taken;
    if (guard.kind() == Formula::Kind::AtLeastZero && limits_local && !added.empty() &&
        !taken.empty()) {
      ruled_out.merge(added);
      margins_.merge(taken);
    }
  };
  for (const Summary::Access& access : summary_.accesses) {
    for (const Summary::Guard& guard : access.path)
      visit(guard.formula);
  }
  for (const Summary::Access& access : summary_.accesses) {
    if (!margins_.empty() && summary_.structure.written.contains(access.buffer))
      ruled_out.merge(summary_.closure(summary_.index_symbols(access)));
  }
  std::erase_if(margins_, [&](AtomId id) { return ruled_out.contains(id); });
}

void Prober::add(const Formula& formula) {
  add(formula.size());
  for (const Formula& part : formula.parts())
    add(part);
}

void Prober::add(Size size) {
  const auto note = [&](std::int64_t constant) {
    if (constant > -max_constant && constant <= max_constant)
      largest_constant_ = std::max(largest_constant_, std::abs(constant));
  };
  note(size.offset());
  for (const auto& [monomial, coefficient] : size.terms()) {
    note(coefficient);
    degree_ = std::max(degree_, monomial.size());
  }
  for_each_atom(size, [&](AtomId id, const Atom& atom) {
    const std::int64_t divisor = atom.right.constant().value_or(0);
    if (atom.kind == Atom::Kind::Symbol && summary_.structure.is_input(id))
      inputs_.insert(id);
    else if (atom.kind <= Atom::Kind::Modulo && divisor > 0 && divisor < max_constant &&
             std::lcm(multiple_, divisor) <= max_constant)
      multiple_ = std::lcm(multiple_, divisor);
  });
}

std::int64_t Prober::first_choice(Probe::Kind kind, AtomId symbol, std::size_t position) const {
  // By the kind of probe, and then by the rank of the block.
  constexpr std::array<std::array<std::int64_t, 3>, 6> blocks{
      {{64, 8, 4}, {4, 2, 2}, {32, 4, 2}, {64, 8, 4}, {1024, 32, 8}, {256, 16, 8}}};
  if (block_.contains(symbol) && symbol == depth_ && kind == Probe::Kind::Rising)
    return 1;
  if (block_.contains(symbol))
    return blocks[index_of(kind)][std::min<std::size_t>(block_.size(), 3) - 1];
  if (tiles_.contains(symbol))
    return blocks[index_of(kind)][1];
  if (flat_.contains(symbol))
    return 1;
  constexpr std::array<std::int64_t, 5> margins{3, 5, 5, 5, 17};
  if (margins_.contains(symbol))
    return kind == Probe::Kind::Round ? multiple_ : margins[index_of(kind)];
  const bool is_deep = degree_ > 3;
  if (kind == Probe::Kind::Ordinary)
    return (is_deep ? 37 : degree_ == 3 ? 301 : 1001) + (2 * static_cast<std::int64_t>(position));
  if (kind == Probe::Kind::Round)
    return multiple_ * (margins_.empty() ? 1 : 8) *
           static_cast<std::int64_t>(llvm::PowerOf2Ceil((2 * largest_constant_ / multiple_) + 1));
  const auto step =
      static_cast<double>(kind != Probe::Kind::Falling ? position : inputs_.size() - 1 - position);
  const auto base =
      static_cast<double>(std::max<std::int64_t>(is_deep ? 1021 : 8191, 2 * largest_constant_));
  return static_cast<std::int64_t>(base * (1 + (1.37 * step) + (0.113 * step * step))) | 1;
}

/// In case the assumptions rule the first out: multiples, other inputs, and their own constants.
std::vector<std::int64_t> Prober::choices(std::int64_t first, AtomId symbol,
                                          const Probe& probe) const {
  std::vector<std::int64_t> values{first, (first / multiple_ + 1) * multiple_};
  for (const auto& [other, value] : probe.inputs) {
    if (value > 0 && value < max_constant * max_constant)
      values.insert(values.end(), {(first / value + 1) * value, value, value + first, value / 2});
  }
  for (const Formula& assumed : assumptions_) {
    if (const Bound edge =
            checked_multiply(assumed.size().offset(), assumed.size().offset() < 0 ? -1 : 1);
        edge && symbols_of(assumed).contains(symbol))
      values.insert(values.end(), {first % 2 != 0 && *edge > 2 ? *edge - 1 : *edge, *edge});
  }
  values.insert(values.end(), {32, 4, 1});
  // A limit on the other inputs, such as the size of the device's memory, may have to be huge.
  Probe without = probe;
  without.inputs[symbol] = 0;
  for (const Formula& assumed : assumptions_) {
    const Bound lack = checked_multiply(without.value_of(assumed.size()), -1);
    if (const Bound enough = lack > 0 ? checked_add(lack, first) : std::nullopt)
      values.push_back(*enough);
  }
  return values;
}

std::optional<Probe> Prober::make(Probe::Kind kind, const Case* fixed) const {
  Probe probe{.is_wide = kind != Probe::Kind::Ordinary};
  for (const auto [position, symbol] : llvm::enumerate(inputs_)) {
    const Interval range = summary_.sizes.atom(symbol).range;
    const auto is_allowed = [&, id = symbol](std::int64_t value) {
      probe.inputs[id] =
          std::min(std::max(value, range.low.value_or(value)), range.high.value_or(value));
      return std::ranges::none_of(
          assumptions_, [&](const Formula& assumed) { return holds(assumed, probe) == false; });
    };
    if (fixed && fixed->input == symbol) {
      if (!is_allowed(fixed->value))
        return std::nullopt;
      continue;
    }
    const std::int64_t first = first_choice(kind, symbol, position);
    if (!is_allowed(first) && std::ranges::none_of(choices(first, symbol, probe), is_allowed))
      return std::nullopt;
  }
  return probe;
}

} // namespace kernlint::analyses
