#include "backends/run/search.h"

namespace kernlint::backends {
namespace {

Sources on_lines_of(const Fault& fault, const std::map<Line, Sources>& lines) {
  Sources all = 0;
  for (const Line& line : {fault.at, fault.other})
    all |= lines.contains(line) ? lines.at(line) : 0;
  return all;
}

} // namespace

bool depends(Size size, AtomId symbol) {
  analyses::Symbols symbols;
  analyses::add_symbols(size, symbols);
  return symbols.contains(symbol);
}

std::string Search::name_of(AtomId symbol) const {
  for (const ir::Input& input : scenario.inputs) {
    if (!input.integer.is_unknown() && input.integer.atom() == symbol &&
        !input.name.starts_with("--"))
      return concat('`', input.name, '`');
  }
  for (const ir::Input& input : scenario.inputs) {
    if (std::ranges::any_of(input.shape, [&](Size extent) { return depends(extent, symbol); }))
      return concat("the size of `", input.name, '`');
  }
  const std::string& name = scenario.table->atom(symbol).name;
  return scenario.is_for_gpu && name != "?" ? concat('`', name, '`') : "the launch's count";
}

const ir::Input* Search::faulty_input() const {
  const auto input = std::ranges::find(scenario.inputs, fault.array, &ir::Input::name);
  return input == scenario.inputs.end() ? nullptr : &*input;
}

// A line that the analysis did not follow may hold any index.
Sources Search::steering() const {
  const Usage& usage = scenario.usage;
  return usage.accesses.contains(fault.at) || fault.kind == Fault::Kind::Barrier
             ? on_lines_of(fault, usage.accesses)
             : usage.indices & scenario.generated(true);
}

Sources Search::guards() const { return on_lines_of(fault, scenario.usage.guards); }

Sources Search::open_sizes() const {
  Sources open = 0;
  for (const auto& [position, input] : llvm::enumerate(scenario.inputs)) {
    if (!input.integer.is_unknown() && !input.integer.constant() && !input.name.starts_with("--"))
      open |= source_for(position);
  }
  return open & steering();
}

Sources Search::unrelated_sizes() const {
  analyses::Symbols related;
  for (const ir::Input& input : scenario.inputs) {
    analyses::add_symbols(input.name.starts_with("--") ? input.integer : input.count, related);
  }
  Sources unrelated = 0;
  for (const auto& [position, input] : llvm::enumerate(scenario.inputs)) {
    if (std::ranges::none_of(related,
                             [&](AtomId symbol) { return depends(input.integer, symbol); }))
      unrelated |= source_for(position);
  }
  return scenario.is_for_gpu ? unrelated & open_sizes() : 0;
}

std::optional<Trial> Search::with(const analyses::Values& values) const {
  Trial other = trial;
  analyses::Symbols pinned;
  for (const auto& [symbol, value] : values) {
    const Interval range = scenario.table->atom(symbol).range;
    if (value < range.low.value_or(0) || value > range.high.value_or(value))
      return std::nullopt;
    other.sizes.inputs[symbol] = value;
    pinned.insert(symbol);
  }
  return fit(scenario, other, pinned) ? std::optional(other) : std::nullopt;
}

const Fault* Search::twin_in(const Observation& other) const {
  const auto found =
      std::ranges::find_if(other.faults, [&](const Fault& one) { return one.is_like(fault); });
  return found == other.faults.end() ? nullptr : &*found;
}

bool Search::avoids_it(const Trial& other) const {
  Trial traced = other;
  traced.tells_lines = true;
  const Observation result = try_out(traced);
  return !shows_it(result) && result.trouble.empty() && result.lines.contains(fault.at);
}

bool Search::is_clean(const Trial& other) const {
  const Observation result = try_out(other);
  return result.faults.empty() && result.refusal.empty() && result.trouble.empty() &&
         !result.iterations.empty();
}

} // namespace kernlint::backends
