// Blaming an overrun on the lengths and the indices that were guessed.
#include "backends/run/search.h"

#include <numeric>

namespace kernlint::backends {
namespace {

/// An array with at most this many elements tells little of what its indices are meant to be.
constexpr std::int64_t tiny = 2;

Trial bounded(const Search& search, Sources arrays, std::int64_t bound) {
  Trial other = search.trial;
  for (const auto& [position, own] : llvm::enumerate(other.bounds))
    own = (arrays & source_for(position)) != 0 ? std::min(own, bound) : own;
  return other;
}

/// In a flat array, an index may pick a row.
std::optional<Trial> with_indices_in_range(const Search& search, Sources arrays) {
  const Fault& fault = search.fault;
  std::set<std::int64_t, std::greater<>> bounds{fault.extent};
  for (const ir::Input& input : search.scenario.inputs) {
    const std::int64_t width = search.trial.value_of(input.integer);
    if (fault.axis < 0 && width > 1 && fault.extent % width == 0 && !input.name.starts_with("--"))
      bounds.insert(fault.extent / width);
  }
  std::vector<Sources> choices;
  for (Sources rest = arrays; rest != 0; rest &= rest - 1)
    choices.push_back(rest & -rest);
  if (choices.size() > 1)
    choices.push_back(arrays);
  for (const std::int64_t bound : bounds) {
    for (const Sources chosen : choices) {
      Trial other = bounded(search, chosen, bound);
      if (other.bounds != search.trial.bounds && !search.shows_it(search.try_out(other)))
        return other;
    }
  }
  // A fault that stays is told with indices that are in range.
  const Trial within = bounded(search, arrays, fault.extent);
  return fault.extent > 0 && within.bounds != search.trial.bounds ? std::optional(within)
                                                                  : std::nullopt;
}

/// Offsets keep their bound: their last one is the length of what they index.
Excuse with_tame_values(const Search& search, Sources arrays) {
  const Sources indices = arrays & ~search.scenario.usage.offsets();
  const std::int64_t extent = search.fault.extent;
  for (const std::int64_t bound : {extent - 1, extent / 8, std::int64_t{1}}) {
    for (const auto data : {Trial::Data::Tame, Trial::Data::Ones, Trial::Data::Zeros}) {
      Trial other = bounded(search, indices, std::max<std::int64_t>(bound, 1));
      other.data = data;
      if (search.avoids_it(other))
        return {search.trial.data == Trial::Data::Any ? std::optional(other) : std::nullopt, "",
                concat("the values of ", search.names(arrays), " keep this index in range")};
    }
  }
  return {};
}

/// The extent that the fault has passed.
Size extent_of(const ir::Input& input, const Fault& fault) {
  return fault.axis < 0 || fault.axis >= std::ssize(input.shape)
             ? input.count
             : input.shape[static_cast<std::size_t>(fault.axis)];
}

/// If the kernel never reads an array's length, its indices do not grow with that length. So a
/// longer array may avoid the overrun.
Excuse with_longer_array(const Search& search) {
  const Fault& fault = search.fault;
  const ir::Input* input = search.faulty_input();
  // A negative index is valid if the pointer points into the middle of an array. That may also be
  // so for a pointer whose allocation is not known.
  if (input && (input->is_offset || fault.extent == open_length) && fault.index < 0)
    return {.assumption = concat('`', input->name, "` points far enough into its array")};
  if (!input || fault.index < -fault.extent - 1)
    return {};
  Excuse excuse;
  for (const AtomId symbol : search.scenario.symbols) {
    if (!depends(extent_of(*input, fault), symbol) || search.scenario.measured.contains(symbol) ||
        (fault.index < 0 && fault.extent > 0))
      continue;
    const std::int64_t least =
        std::max(search.trial.sizes.inputs.at(symbol), std::abs(fault.index)) + 1;
    for (const std::int64_t value :
         {4 * least + 8, least, 64 * least, 4096 * least, std::int64_t{1} << 20U}) {
      const auto longer = search.with({{symbol, value}});
      if (longer && !search.shows_it(search.try_out(*longer)))
        return {longer, concat('`', input->name, "` is long enough")};
    }
    excuse.assumption = concat('`', input->name, "` is longer than any that was tried");
  }
  return excuse;
}

/// Callers may keep a size below the extent, although nothing in the code relates the two.
Excuse with_smaller_size(const Search& search) {
  const Fault& fault = search.fault;
  const ir::Input* input = search.faulty_input();
  for (const AtomId symbol : search.scenario.symbols) {
    if (!search.scenario.measured.contains(symbol) ||
        (input && depends(extent_of(*input, fault), symbol)))
      continue;
    const std::int64_t value = search.trial.sizes.inputs.at(symbol);
    const auto moves_extent = [&](const Observation& other) {
      return search.twin_in(other) && search.twin_in(other)->extent != fault.extent;
    };
    const auto larger = search.with({{symbol, 2 * value + 1}});
    const Observation grown = larger ? search.try_out(*larger) : Observation();
    if (grown.faults.empty() || moves_extent(grown))
      continue;
    const std::set<std::int64_t, std::greater<>> candidates{
        fault.extent, fault.extent - 1, fault.extent / 2, fault.extent / 8, 3, 2, 1, 0};
    for (const std::int64_t less : candidates) {
      const auto smaller = less < value ? search.with({{symbol, less}}) : std::nullopt;
      if (smaller && moves_extent(search.try_out(*smaller)))
        break;
      // A tiny array may leave no size at which the line still runs.
      if (smaller && (fault.extent > tiny ? less > 0 && search.avoids_it(*smaller)
                                          : !search.shows_it(search.try_out(*smaller))))
        return {smaller, concat(search.name_of(symbol), " is small enough",
                                fault.array.empty() ? "" : concat(" for `", fault.array, '`'))};
    }
  }
  return {};
}

/// The sizes grow by a multiple of every likely block size, so their remainders stay the same.
bool is_cured_by_larger_sizes(const Search& search) {
  std::int64_t step = 96;
  for (const std::int64_t block : search.scenario.blocks)
    step = std::lcm(step, block);
  bool was_tried = false;
  for (const std::int64_t times : {1, 2, 5}) {
    Trial larger = search.trial;
    for (auto& [symbol, value] : larger.sizes.inputs)
      value += search.scenario.preferred.contains(symbol) ? 0 : times * step;
    if (larger.sizes.inputs == search.trial.sizes.inputs || !fit(search.scenario, larger))
      continue;
    if (search.shows_it(search.try_out(larger)))
      return false;
    was_tried = true;
  }
  return was_tried;
}

} // namespace

Excuse excuse_overrun(const Search& search) {
  const Scenario& scenario = search.scenario;
  const Sources arrays =
      (search.steering() & scenario.generated()) | (search.guards() & scenario.generated(true));
  if (auto cure = with_indices_in_range(search, arrays & scenario.generated(true)))
    return {std::move(cure)};
  Excuse longer = with_longer_array(search);
  if (longer.cure)
    return longer;
  if (Excuse excuse = with_other_launch(search); !excuse.is_empty())
    return excuse;
  if (Excuse excuse = arrays != 0 ? with_tame_values(search, arrays) : Excuse(); !excuse.is_empty())
    return excuse;
  if (Excuse excuse =
          longer.is_empty() || scenario.is_for_gpu ? with_smaller_size(search) : Excuse();
      !excuse.is_empty())
    return excuse;
  if (!longer.is_empty())
    return longer;
  if (is_cured_by_larger_sizes(search))
    return {.assumption = "its inputs are larger than these"};
  // An index that is computed from floats may fit only data with a meaning, such as points in a
  // box. But such an index would not stop just past the end.
  const bool is_just_past = search.fault.index == search.fault.extent && search.fault.extent > tiny;
  if (const Sources floats = search.steering() & scenario.generated() & ~scenario.generated(true);
      floats != 0 && !is_just_past)
    return {.assumption =
                concat("the values of ", search.names(floats), " keep this index in range")};
  if (const Sources loose = search.unrelated_sizes(); loose != 0 && search.faulty_input())
    return {.assumption = concat("values for ", search.names(loose), " that fit the other sizes")};
  // How many blocks there are has no bearing on the arrays of one.
  const bool is_doubtful = search.faulty_input() || !scenario.is_for_gpu ||
                           scenario.grid_guesses.empty() || !scenario.block_guesses.empty();
  return {.assumption =
              scenario.doubt.empty() || !is_doubtful ? "" : "other inputs, and " + scenario.doubt};
}

} // namespace kernlint::backends
