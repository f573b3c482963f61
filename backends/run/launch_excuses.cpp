// Blaming a fault on what was guessed about a GPU's launch.
#include "backends/run/search.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace kernlint::backends {
namespace {

/// The shapes of blocks that people choose, by how many of their sides are open.
std::vector<std::vector<std::int64_t>> usual_blocks(std::size_t sides) {
  switch (sides) {
  case 0: return {{}};
  case 1: return {{64}, {256}, {128}, {32}, {512}, {1024}, {16}, {8}, {4}};
  case 2:
    return {{16, 16}, {32, 8}, {32, 32}, {32, 16}, {32, 4},
            {8, 8},   {64, 4}, {4, 4},   {32, 1},  {256, 1}};
  default:
    return {{64, 1, 1}, {256, 1, 1}, {8, 8, 8}, {32, 4, 2}, {16, 16, 1}, {32, 8, 1}, {32, 1, 1}};
  }
}

Excuse with_other_grid(const Search& search, bool is_one_block) {
  const Scenario& scenario = search.scenario;
  // A kernel with a barrier is meant for several warps, so one warp is no cure for a race in shared
  // memory.
  const bool needs_warps = scenario.has_barrier && search.fault.is_race() && !search.faulty_input();
  for (const auto& sides : usual_blocks(scenario.block_guesses.size())) {
    if (needs_warps && std::reduce(sides.begin(), sides.end(), std::int64_t{1},
                                   std::multiplies()) <= ir::Warp().size)
      continue;
    analyses::Values values;
    for (const auto& [symbol, side] : llvm::zip(scenario.block_guesses, sides))
      values[symbol] = side;
    for (const AtomId symbol : scenario.grid_guesses)
      values[symbol] = is_one_block ? 1 : search.trial.sizes.inputs.at(symbol);
    const std::optional<Trial> other = values.empty() ? std::nullopt : search.with(values);
    if (other && other->sizes.inputs != search.trial.sizes.inputs && search.is_clean(*other))
      return {other, is_one_block ? "it is launched with one block"
                                  : concat("its blocks have a shape such as ",
                                           describe_block(scenario, *other))};
  }
  return {};
}

/// A kernel may count on round sizes, unless a launch with known blocks rounds the grid up for
/// them.
Excuse with_round_sizes(const Search& search) {
  const Scenario& scenario = search.scenario;
  std::vector<AtomId> sizes;
  std::ranges::copy_if(scenario.symbols, std::back_inserter(sizes), [&](AtomId symbol) {
    return scenario.measured.contains(symbol) && !scenario.preferred.contains(symbol) &&
           (search.fault.kind == Fault::Kind::Misaligned || !scenario.block_guesses.empty() ||
            !scenario.rounded_up.contains(symbol));
  });
  if (sizes.empty() || !scenario.is_for_gpu)
    return {};
  for (const std::int64_t round : {64, 256, 32, 128, 512, 1024, 16, 4096}) {
    analyses::Values values;
    for (const AtomId symbol : sizes)
      values[symbol] = round;
    if (const std::optional<Trial> other = search.with(values); other && search.is_clean(*other))
      return {other, sizes.size() == 1 ? concat(search.name_of(sizes.front()), " is a round number")
                                       : "its sizes are round numbers"};
  }
  return {};
}

} // namespace

// One block comes last, since it hides the races between blocks.
Excuse with_other_launch(const Search& search) {
  Excuse excuse = with_other_grid(search, false);
  if (excuse.is_empty())
    excuse = with_round_sizes(search);
  return excuse.is_empty() ? with_other_grid(search, true) : excuse;
}

} // namespace kernlint::backends
