#include "backends/run/excuses.h"

#include <bit>
#include <numeric>

namespace kernlint::backends {
namespace {

using Kind = Fault::Kind;

Sources at(const std::map<Line, Sources>& lines, const Line& line) {
  const auto found = lines.find(line);
  return found == lines.end() ? 0 : found->second;
}

Sources anywhere(const std::map<Line, Sources>& lines) {
  Sources all = 0;
  for (const auto& entry : lines)
    all |= entry.second;
  return all;
}

class Search {
public:
  Search(const Scenario& scenario, const Trial& trial, const Observation& seen, const Fault& fault,
         TryOut try_out)
      : scenario_(scenario), usage_(scenario.usage), trial_(trial), seen_(seen), fault_(fault),
        try_out_(try_out) {}

  Excuse for_overrun() const {
    // A line that the analysis did not follow may hold any index.
    const Sources steering = (usage_.accesses.contains(fault_.at)
                                  ? at(usage_.accesses, fault_.at) & scenario_.generated()
                                  : usage_.indices & scenario_.generated(true)) |
                             (at(usage_.guards, fault_.at) & scenario_.generated(true));
    if (auto cure = with_indices_in_range(steering & scenario_.generated(true)))
      return {std::move(cure)};
    if (Excuse excuse = with_longer_array(); !excuse.is_empty())
      return excuse;
    if (steering != 0)
      return {tamed(steering), "",
              concat("the values of ", names(steering), " keep this index in range")};
    if (Excuse excuse = with_smaller_size(); !excuse.is_empty())
      return excuse;
    if (is_cured_by_larger_sizes())
      return {.assumption = "its inputs are larger than these"};
    return {.assumption = scenario_.doubt.empty() ? "" : "other inputs, and " + scenario_.doubt};
  }

  Excuse for_race() const {
    const Sources stores = fault_.kind == Kind::Order || !usage_.stores.contains(fault_.at)
                               ? anywhere(usage_.stores)
                               : at(usage_.stores, fault_.at) | at(usage_.stores, fault_.other);
    const Sources steering = stores & scenario_.generated(true) & ~usage_.offsets();
    if (steering != 0 && !must_repeat(steering))
      return {.assumption =
                  trial_.repeats && std::has_single_bit(steering)
                      ? concat(names(steering), " has no repeats")
                      : concat("the values of ", names(steering), " keep the iterations apart")};
    // A size that owes nothing to the number of iterations may be meant to be small.
    for (const AtomId symbol : scenario_.symbols) {
      const auto smaller = trial_.sizes.inputs.at(symbol) > 1 ? with(symbol, 1) : std::nullopt;
      const Observation other = smaller ? try_out_(*smaller) : seen_;
      if (other.faults.empty() && other.refusal.empty() && other.iterations == seen_.iterations)
        return {.assumption = concat(name_of(symbol), " is smaller, or another size larger")};
    }
    return {};
  }

  Excuse for_crash() const {
    const Sources indices = usage_.indices & scenario_.generated(true);
    if (indices != 0)
      return {.assumption = concat("more of the values of ", names(indices), " than their range")};
    Trial small = trial_;
    for (auto& entry : small.sizes.inputs)
      entry.second = std::min<std::int64_t>(entry.second, 4);
    if (fault_.kind == Kind::Hang && fit(scenario_, small) &&
        small.sizes.inputs != trial_.sizes.inputs && !shows_it(try_out_(small)))
      return {.assumption = "its sizes are smaller, or it needs a longer `--timeout`"};
    Trial tame = trial_;
    tame.is_tame = true;
    if (!trial_.is_tame && scenario_.generated() != 0 && !shows_it(try_out_(tame)))
      return {tame, "",
              concat("the values of ", names(scenario_.generated()), " are small and positive")};
    return {.assumption = scenario_.doubt.empty() ? "" : "other inputs, and " + scenario_.doubt};
  }

private:
  std::string names(Sources sources) const { return quoted_list(scenario_.names_of(sources)); }

  std::string name_of(AtomId symbol) const {
    for (const ir::Input& input : scenario_.inputs) {
      if (!input.integer.is_unknown() && input.integer.atom() == symbol &&
          !input.name.starts_with("--"))
        return concat('`', input.name, '`');
    }
    for (const ir::Input& input : scenario_.inputs) {
      if (std::ranges::any_of(input.shape, [&](Size extent) { return depends(extent, symbol); }))
        return concat("the size of `", input.name, '`');
    }
    return "the launch's count";
  }

  static bool depends(Size size, AtomId symbol) {
    analyses::Symbols symbols;
    analyses::add_symbols(size, symbols);
    return symbols.contains(symbol);
  }

  const Fault* twin_in(const Observation& seen) const {
    const auto found = std::ranges::find_if(
        seen.faults, [&](const Fault& other) { return other.is_like(fault_); });
    return found == seen.faults.end() ? nullptr : &*found;
  }

  bool shows_it(const Observation& seen) const { return twin_in(seen) || !seen.refusal.empty(); }

  std::optional<Trial> with(AtomId symbol, std::int64_t value) const {
    Trial other = trial_;
    other.sizes.inputs[symbol] = value;
    const bool is_allowed = value >= scenario_.table->atom(symbol).range.low.value_or(0);
    return is_allowed && fit(scenario_, other, {symbol}) ? std::optional(other) : std::nullopt;
  }

  /// In a flat array, an index may pick a row.
  std::optional<Trial> with_indices_in_range(Sources arrays) const {
    std::set<std::int64_t, std::greater<>> bounds{fault_.extent};
    for (const ir::Input& input : scenario_.inputs) {
      const std::int64_t width = trial_.value_of(input.integer);
      if (fault_.axis < 0 && width > 1 && fault_.extent % width == 0)
        bounds.insert(fault_.extent / width);
    }
    std::vector<Sources> choices;
    for (Sources rest = arrays; rest != 0; rest &= rest - 1)
      choices.push_back(rest & -rest);
    if (choices.size() > 1)
      choices.push_back(arrays);
    for (const std::int64_t bound : bounds) {
      for (const Sources chosen : choices) {
        Trial other = bounded(chosen, bound);
        if (other.bounds != trial_.bounds && !shows_it(try_out_(other)))
          return other;
      }
    }
    return std::nullopt;
  }

  Trial bounded(Sources arrays, std::int64_t bound) const {
    Trial other = trial_;
    for (const auto& [position, own] : llvm::enumerate(other.bounds))
      own = (arrays & source_for(position)) != 0 ? std::min(own, bound) : own;
    return other;
  }

  std::optional<Trial> tamed(Sources arrays) const {
    Trial other = bounded(arrays, fault_.extent - 1);
    other.is_tame = true;
    return trial_.is_tame || fault_.extent < 2 ? std::nullopt : std::optional(other);
  }

  /// No index can follow a size that the kernel never reads, so some such size is enough.
  Excuse with_longer_array() const {
    const auto input = std::ranges::find(scenario_.inputs, fault_.array, &ir::Input::name);
    if (input == scenario_.inputs.end() || fault_.index < -fault_.extent - 1)
      return {};
    const Size extent = fault_.axis < 0 || fault_.axis >= std::ssize(input->shape)
                            ? element_count(input->shape)
                            : input->shape[static_cast<std::size_t>(fault_.axis)];
    Excuse excuse;
    for (const AtomId symbol : scenario_.symbols) {
      if (!depends(extent, symbol) || scenario_.measured.contains(symbol) ||
          (fault_.index < 0 && fault_.extent > 0))
        continue;
      const std::int64_t least =
          std::max(trial_.sizes.inputs.at(symbol), std::abs(fault_.index)) + 1;
      for (const std::int64_t value :
           {4 * least + 8, least, 64 * least, 4096 * least, std::int64_t{1} << 20U}) {
        const auto longer = with(symbol, value);
        if (longer && !shows_it(try_out_(*longer)))
          return {longer, concat('`', input->name, "` is long enough")};
      }
      excuse.assumption = concat('`', input->name, "` is longer than any that was tried");
    }
    return excuse;
  }

  /// A size that the extent does not follow is tied to it by a contract that we cannot see.
  Excuse with_smaller_size() const {
    for (const AtomId symbol : scenario_.symbols) {
      const std::int64_t value = trial_.sizes.inputs.at(symbol);
      const auto larger =
          scenario_.measured.contains(symbol) ? with(symbol, 2 * value + 1) : std::nullopt;
      const Observation grown = larger ? try_out_(*larger) : Observation();
      if (!larger || (twin_in(grown) && twin_in(grown)->extent != fault_.extent) ||
          is_extent_of_array(symbol))
        continue;
      const std::set<std::int64_t, std::greater<>> candidates{
          fault_.extent, fault_.extent - 1, fault_.extent / 2, fault_.extent / 8, 3, 2, 1, 0};
      for (const std::int64_t less : candidates) {
        const auto smaller = less < value && (twin_in(grown) || !grown.faults.empty())
                                 ? with(symbol, less)
                                 : std::nullopt;
        if (smaller && !shows_it(try_out_(*smaller)))
          return {smaller, concat(name_of(symbol), " is small enough for `", fault_.array, '`')};
      }
    }
    return {};
  }

  bool is_extent_of_array(AtomId symbol) const {
    const auto input = std::ranges::find(scenario_.inputs, fault_.array, &ir::Input::name);
    if (input == scenario_.inputs.end())
      return false;
    return depends(fault_.axis < 0 || fault_.axis >= std::ssize(input->shape)
                       ? element_count(input->shape)
                       : input->shape[static_cast<std::size_t>(fault_.axis)],
                   symbol);
  }

  /// Each size keeps its remainder by any likely block.
  bool is_cured_by_larger_sizes() const {
    std::int64_t step = 96;
    for (const std::int64_t block : scenario_.blocks)
      step = std::lcm(step, block);
    bool was_tried = false;
    for (const std::int64_t times : {1, 2, 5}) {
      Trial larger = trial_;
      for (auto& entry : larger.sizes.inputs)
        entry.second += times * step;
      if (scenario_.symbols.empty() || !fit(scenario_, larger))
        continue;
      if (twin_in(try_out_(larger)))
        return false;
      was_tried = true;
    }
    return was_tried;
  }

  /// There are more indices than places, and larger sizes would give no more places.
  bool must_repeat(Sources arrays) const {
    const auto position = static_cast<std::size_t>(std::countr_zero(arrays));
    const Shape& shape = scenario_.inputs[position].shape;
    Trial larger = trial_;
    for (auto& entry : larger.sizes.inputs)
      entry.second = (2 * entry.second) + 8;
    if (!std::has_single_bit(arrays) || shape.size() != 1 || trial_.is_tame ||
        trial_.value_of(shape.front()) <= larger.bounds[position]++ || !fit(scenario_, larger))
      return false;
    larger.repeats = false;
    const std::vector<Fault> faults = try_out_(larger).faults;
    return !faults.empty() && faults.back().kind == Kind::Overrun && faults.back().at == fault_.at;
  }

  const Scenario& scenario_;
  const Usage& usage_;
  const Trial& trial_;
  const Observation& seen_;
  const Fault& fault_;
  TryOut try_out_;
};

} // namespace

Excuse find_excuse(const Scenario& scenario, const Trial& trial, const Observation& seen,
                   const Fault& fault, TryOut try_out) {
  const Search search(scenario, trial, seen, fault, try_out);
  if (fault.kind == Kind::Overrun)
    return search.for_overrun();
  return fault.kind == Kind::Crash || fault.kind == Kind::Hang ? search.for_crash()
                                                               : search.for_race();
}

} // namespace kernlint::backends
