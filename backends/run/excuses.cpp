#include "backends/run/search.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace kernlint::backends {
namespace {

using Kind = Fault::Kind;

Sources anywhere(const std::map<Line, Sources>& lines) {
  Sources all = 0;
  for (const auto& entry : lines)
    all |= entry.second;
  return all;
}

/// There are more indices than places, and larger sizes would give no more places.
bool must_repeat(const Search& search, Sources arrays) {
  const auto position = static_cast<std::size_t>(std::countr_zero(arrays));
  const Shape& shape = search.scenario.inputs[position].shape;
  Trial larger = search.trial;
  for (auto& [symbol, value] : larger.sizes.inputs)
    value = search.scenario.preferred.contains(symbol) ? value : (2 * value) + 8;
  if (!std::has_single_bit(arrays) || shape.size() != 1 || larger.data != Trial::Data::Any ||
      search.trial.value_of(shape.front()) <= larger.bounds[position]++ ||
      !fit(search.scenario, larger))
    return false;
  larger.repeats = false;
  const std::vector<Fault> faults = search.try_out(larger).faults;
  return !faults.empty() && faults.back().kind == Kind::Overrun &&
         faults.back().at == search.fault.at;
}

/// Looks for a size whose change avoids the race and keeps the number of iterations. Callers may
/// keep such a size small. On a GPU it may instead be a stride, which callers keep large.
Excuse with_other_size(const Search& search, Sources index) {
  const Scenario& scenario = search.scenario;
  std::vector<std::string> free;
  for (const AtomId symbol : scenario.symbols) {
    const std::int64_t value = search.trial.sizes.inputs.at(symbol);
    const auto is_apart = [&](std::int64_t other_value) {
      const auto other = other_value != value ? search.with({{symbol, other_value}}) : std::nullopt;
      const Observation seen = other ? search.try_out(*other) : search.seen;
      return seen.faults.empty() && seen.refusal.empty() &&
             seen.iterations == search.seen.iterations;
    };
    if (scenario.preferred.contains(symbol))
      continue;
    if (!scenario.is_for_gpu && value > 1 && is_apart(1))
      return {.assumption = concat(search.name_of(symbol), " is smaller, or another size larger")};
    const auto input =
        std::ranges::find(scenario.inputs, scenario.table->size_of(symbol), &ir::Input::integer);
    if (!scenario.is_for_gpu || input == scenario.inputs.end() ||
        scenario.rounded_up.contains(symbol) ||
        (index & source_for(input - scenario.inputs.begin())) == 0)
      continue;
    if (const std::int64_t large = (64 * value) + 1024; is_apart(large))
      return {search.with({{symbol, large}}), concat('`', input->name, "` is large enough")};
    free.push_back(input->name);
  }
  // Several strides keep threads apart only together, in an order that nothing here tells.
  const bool may_be_strides = free.size() > 1 && search.faulty_input();
  return {.assumption = may_be_strides ? concat(quoted_list(free), " keep the threads apart") : ""};
}

Excuse excuse_race(const Search& search) {
  const Usage& usage = search.scenario.usage;
  const Fault& fault = search.fault;
  const bool is_followed = usage.stores.contains(fault.at) || usage.stores.contains(fault.other);
  const Sources index =
      fault.kind == Kind::Order || !is_followed ? anywhere(usage.stores) : search.steering();
  const Sources arrays = index & search.scenario.generated(true) & ~usage.offsets();
  const std::string_view parties = search.scenario.is_for_gpu ? "threads" : "iterations";
  if (arrays != 0 && !must_repeat(search, arrays))
    return {.assumption = search.trial.repeats && std::has_single_bit(arrays)
                              ? concat(search.names(arrays), " has no repeats")
                              : concat("the values of ", search.names(arrays), " keep the ",
                                       parties, " apart")};
  if (Excuse excuse = with_other_launch(search); !excuse.is_empty())
    return excuse;
  if (Excuse excuse = with_other_size(search, index); !excuse.is_empty())
    return excuse;
  // A stride must fit the grid, which is only a guess.
  const Sources strides =
      search.faulty_input() && !search.scenario.doubt.empty() ? search.open_sizes() : 0;
  return {.assumption = strides == 0 ? ""
                                     : concat("values for ", search.names(strides),
                                              " that keep the ", parties, " apart")};
}

/// Threads that all get the same data take the same path.
Excuse with_even_values(const Search& search) {
  const Sources arrays = (search.guards() | search.steering()) & search.scenario.generated(true);
  for (const auto data : {Trial::Data::Ones, Trial::Data::Zeros}) {
    Trial other = search.trial;
    other.data = data;
    if (arrays != 0 && search.is_clean(other))
      return {.assumption =
                  concat("more of the values of ", search.names(arrays), " than their range")};
  }
  return {};
}

Excuse excuse_crash(const Search& search) {
  const Scenario& scenario = search.scenario;
  const Sources indices = scenario.usage.indices & scenario.generated(true);
  if (indices != 0)
    return {.assumption =
                concat("more of the values of ", search.names(indices), " than their range")};
  Trial small = search.trial;
  for (auto& [symbol, value] : small.sizes.inputs)
    value = scenario.preferred.contains(symbol) ? value : std::min<std::int64_t>(value, 4);
  if (search.fault.kind == Kind::Hang && fit(scenario, small) &&
      small.sizes.inputs != search.trial.sizes.inputs && !search.shows_it(search.try_out(small)))
    return {.assumption = "its sizes are smaller, or it needs a longer `--timeout`"};
  Trial tame = search.trial;
  tame.data = Trial::Data::Tame;
  if (search.trial.data == Trial::Data::Any && scenario.generated() != 0 &&
      !search.shows_it(search.try_out(tame)))
    return {
        tame, "",
        concat("the values of ", search.names(scenario.generated()), " are small and positive")};
  return {.assumption = scenario.doubt.empty() ? "" : "other inputs, and " + scenario.doubt};
}

/// Code that loads vectors counts on sizes and pitches that are multiples of their length.
Excuse excuse_misalignment(const Search& search) {
  if (Excuse excuse = with_other_launch(search); !excuse.is_empty())
    return excuse;
  for (const AtomId symbol : search.scenario.measured) {
    constexpr std::int64_t multiple = 128;
    const auto value = search.trial.sizes.inputs.find(symbol);
    if (value == search.trial.sizes.inputs.end() || search.scenario.preferred.contains(symbol))
      continue;
    const auto round = search.with({{symbol, llvm::alignTo(value->second, multiple)}});
    if (round && search.avoids_it(*round))
      return {round, concat(search.name_of(symbol), " is a round number")};
  }
  const Sources sizes = search.open_sizes();
  return sizes == 0 ? with_even_values(search)
                    : Excuse{.assumption = concat("values for ", search.names(sizes),
                                                  " that keep this address aligned")};
}

/// A barrier, or memory that nothing wrote.
Excuse excuse_other(const Search& search) {
  for (const auto find : {with_other_launch, with_even_values}) {
    if (Excuse excuse = find(search); !excuse.is_empty())
      return excuse;
  }
  const bool may_be_grid = search.fault.kind == Kind::Unwritten && !search.scenario.doubt.empty() &&
                           (search.faulty_input() || !search.scenario.block_guesses.empty());
  return {.assumption = may_be_grid ? "other inputs, and " + search.scenario.doubt : ""};
}

/// What the harness could not set up as a real caller does.
std::string unset_state(const Search& search) {
  const Scenario& scenario = search.scenario;
  const Fault& fault = search.fault;
  const bool is_wild = fault.kind == Kind::Crash || fault.kind == Kind::Hang;
  const bool is_of_left_out =
      is_wild || (fault.kind == Kind::Overrun && fault.extent == 0 && !search.faulty_input());
  if (is_of_left_out && !scenario.left_out.empty())
    return concat("values for ", quoted_list(scenario.left_out), ", which cannot be generated");
  const Sources used = is_wild ? scenario.usage.indices | anywhere(scenario.usage.guards)
                               : search.steering() | search.guards();
  if ((used & set_by_host) != 0 && !scenario.usage.globals.empty())
    return concat("values for ", quoted_list(scenario.usage.globals), ", which the host sets");
  if (search.seen.wide_shift.number > 0)
    return concat("what a GPU gives for the shift on line ", search.seen.wide_shift.number,
                  ", which is by more bits than its operand has");
  return {};
}

} // namespace

Excuse find_excuse(const Scenario& scenario, const Trial& trial, const Observation& seen,
                   const Fault& fault, TryOut try_out) {
  const Search search{scenario, trial, seen, fault, try_out};
  const Excuse excuse = [&] {
    switch (fault.kind) {
    case Kind::Overrun: return excuse_overrun(search);
    case Kind::Misaligned: return excuse_misalignment(search);
    case Kind::Crash:
    case Kind::Hang: return excuse_crash(search);
    case Kind::Barrier:
    case Kind::Unwritten: return excuse_other(search);
    default: return excuse_race(search);
    }
  }();
  const std::string unset = excuse.cure ? "" : unset_state(search);
  return unset.empty() ? excuse : Excuse{.assumption = unset};
}

} // namespace kernlint::backends
