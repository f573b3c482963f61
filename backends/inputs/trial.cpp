#include "backends/inputs/trial.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

namespace kernlint::backends {
namespace {

using Kind = ir::Input::Kind;

constexpr std::int64_t max_trial_elements = std::int64_t{1} << 21U;
/// With more, indices overflow for reasons that no run is meant to look for.
constexpr double max_trial_blocks = 1U << 18U;
constexpr std::int64_t max_move = 1100;

std::size_t count_broken(const Scenario& scenario, const Trial& trial) {
  return std::ranges::count_if(scenario.assumptions, [&](Size assumption) {
    return trial.sizes.value_of(assumption).value_or(-1) < 0;
  });
}

bool is_allowed(const Scenario& scenario, AtomId symbol, std::int64_t value) {
  const Interval range = scenario.table->atom(symbol).range;
  return value >= range.low.value_or(0) && value <= range.high.value_or(value);
}

/// Changes one symbol, so that fewer assumptions are broken.
bool improve(const Scenario& scenario, Trial& trial, const analyses::Symbols& pinned) {
  const std::size_t broken = count_broken(scenario, trial);
  for (std::int64_t distance = 1; distance <= max_move; ++distance) {
    for (auto& [symbol, value] : trial.sizes.inputs) {
      for (const std::int64_t move : {distance, -distance}) {
        value += move;
        if (!pinned.contains(symbol) && is_allowed(scenario, symbol, value) &&
            count_broken(scenario, trial) < broken)
          return true;
        value -= move;
      }
    }
  }
  return false;
}

std::string to_text(double number) {
  std::string text = llvm::formatv("{0}", llvm::format("%.15g", number));
  return std::stod(text) == number ? text
                                   : llvm::formatv("{0}", llvm::format("%.17g", number)).str();
}

/// How an array is filled: for the harness, and for people.
std::pair<std::string, std::string> filling(const Scenario& scenario, const Trial& trial,
                                            std::size_t position) {
  const ir::Input& input = scenario.inputs[position];
  const auto range = [](double low, double high) {
    return std::pair(concat("range:", to_text(low), ':', to_text(high)),
                     concat("from ", to_text(low), " to ", to_text(high)));
  };
  const auto given = scenario.settings.inputs.find(input.name);
  if (!input.twin.empty())
    return {"same:" + input.twin, "the same as " + input.twin};
  if (given != scenario.settings.inputs.end() && given->second.range)
    return range(given->second.range->first, given->second.range->second);
  if (given != scenario.settings.inputs.end() && !given->second.file.empty())
    return {"file:" + given->second.file, concat("from ", file_name(given->second.file))};
  if (input.is_unwritten)
    return {"unwritten", "unwritten"};
  const bool is_tame = trial.data == Trial::Data::Tame;
  const bool is_offsets =
      !input.dtype.is_inexact() && (scenario.usage.offsets() & source_for(position)) != 0;
  if (trial.data == Trial::Data::Bits && !is_offsets)
    return {"repeats:2", "of zeros and ones"};
  if (const int value = trial.data == Trial::Data::Ones ? 1 : 0;
      trial.data > Trial::Data::Tame && !is_offsets)
    return {range(value, value).first, concat("all ", value)};
  if (input.dtype.is_inexact())
    return is_tame ? range(0.125, 1) : range(-2, 2);
  if (input.dtype.is_bool())
    return range(0, 1);
  const std::int64_t bound = trial.bounds[position];
  if (is_offsets)
    return {concat("offsets:", bound), concat("rising to ", bound)};
  if ((scenario.usage.indices & source_for(position)) == 0)
    return is_tame ? range(1, 3) : range(input.dtype.kind == DType::Kind::Signed ? -3 : 0, 6);
  const bool repeats = trial.repeats || trial.value_of(input.count) > bound;
  return {concat(trial.repeats ? "repeats:" : "distinct:", bound),
          concat("below ", bound, repeats ? ", with repeats" : ", all different")};
}

std::string scalar_text(const Trial& trial, const ir::Input& input) {
  if (input.dtype.is_inexact())
    return to_text(input.real.value_or(0.5));
  return concat(trial.sizes.value_of(input.integer).value_or(trial.repeats ? 0 : 1));
}

std::string extents(const Trial& trial, const ir::Input& input, std::string_view separator) {
  return join(input.shape, separator, [&](Size extent) { return concat(trial.value_of(extent)); });
}

/// The values of the settings whose names start with `prefix`.
std::vector<std::string> settings_of(const Scenario& scenario, const Trial& trial,
                                     std::string_view prefix) {
  std::vector<std::string> values;
  for (const ir::Input& input : scenario.inputs) {
    if (input.name.starts_with(prefix))
      values.push_back(scalar_text(trial, input));
  }
  return values;
}

std::string as_dimensions(std::vector<std::string> extents) {
  while (extents.size() > 1 && extents.back() == "1")
    extents.pop_back();
  return join(extents, "x");
}

} // namespace

bool fit(const Scenario& scenario, Trial& trial, const analyses::Symbols& pinned) {
  while (count_broken(scenario, trial) > 0) {
    if (!improve(scenario, trial, pinned))
      return false;
  }
  double blocks = 1;
  for (const ir::Input& input : scenario.inputs) {
    if (input.name.starts_with("--grid") && !input.integer.constant())
      blocks *= static_cast<double>(trial.value_of(input.integer));
  }
  if (blocks > max_trial_blocks && scenario.settings.sizes.empty())
    return false;
  return std::ranges::all_of(scenario.inputs, [&](const ir::Input& input) {
    return input.count.constant() || trial.value_of(input.count) == open_length ||
           trial.sizes.value_of(input.count).value_or(INT64_MAX) <= max_trial_elements ||
           !scenario.settings.sizes.empty();
  });
}

std::optional<Trial> make_trial(const Scenario& scenario, std::int64_t size,
                                const analyses::Values& fixed) {
  Trial trial;
  for (const AtomId symbol : scenario.symbols) {
    const Interval range = scenario.table->atom(symbol).range;
    const std::int64_t wanted = scenario.preferred.contains(symbol) ? scenario.preferred.at(symbol)
                                : scenario.starts.contains(symbol)  ? size / 4
                                                                    : size;
    trial.sizes.inputs[symbol] = fixed.contains(symbol)
                                     ? fixed.at(symbol)
                                     : std::min(std::max(wanted, range.low.value_or(wanted)),
                                                range.high.value_or(INT64_MAX));
  }
  const auto guesses = llvm::make_first_range(scenario.preferred);
  if (Trial pinned = trial; fit(scenario, pinned, {guesses.begin(), guesses.end()}))
    trial = std::move(pinned);
  else if (!fit(scenario, trial))
    return std::nullopt;
  std::int64_t largest = 0;
  for (const ir::Input& input : scenario.inputs) {
    for (const Size extent : input.shape)
      largest =
          std::max(largest, trial.value_of(extent) == open_length ? size : trial.value_of(extent));
  }
  for (const ir::Input& input : scenario.inputs) {
    const int bits = std::min(input.dtype.bits - (input.dtype.kind == DType::Kind::Signed), 31);
    trial.bounds.push_back(std::min(largest, (std::int64_t{1} << bits) - 1));
  }
  return trial;
}

std::vector<std::int64_t> sizes_to_try(const Scenario& scenario) {
  if (!scenario.settings.sizes.empty())
    return scenario.settings.sizes;
  constexpr std::size_t max_blocks = 2;
  std::vector<std::int64_t> sizes{37, 0, 1};
  // A real launch has no blocks where there is nothing to do, and a guessed one would.
  if (!scenario.grid_guesses.empty())
    std::erase(sizes, 0);
  std::vector<std::int64_t> blocks(scenario.blocks.rbegin(), scenario.blocks.rend());
  blocks.resize(std::clamp<std::size_t>(blocks.size(), 1, max_blocks), 32);
  for (const std::int64_t block : blocks)
    sizes.insert(sizes.end(), {block - 1, block + 1});
  // A grid that is rounded down has two blocks only from here on.
  if (scenario.is_for_gpu)
    sizes.push_back(2 * blocks.front());
  return sizes;
}

bool has_second_variant(const Scenario& scenario) {
  return (scenario.usage.indices & ~scenario.usage.offsets() & scenario.generated(true)) != 0 ||
         std::ranges::any_of(scenario.inputs, [](const ir::Input& input) {
           return input.kind == Kind::Scalar && input.dtype.is_bool() && input.integer.is_unknown();
         });
}

std::vector<std::string> command_line(const Scenario& scenario, const Trial& trial,
                                      std::uint64_t seed) {
  std::vector<std::string> words{concat("--seed=", seed)};
  for (const auto& [position, input] : llvm::enumerate(scenario.inputs)) {
    if (input.kind == Kind::Scalar)
      words.push_back(concat(input.name, '=', scalar_text(trial, input)));
    else if (input.kind == Kind::Array)
      words.push_back(concat(input.name, '=', extents(trial, input, "x"), ':',
                             filling(scenario, trial, position).first));
    else if (input.is_pointer)
      words.push_back(input.name + "=null");
  }
  return words;
}

std::string describe_block(const Scenario& scenario, const Trial& trial) {
  return as_dimensions(settings_of(scenario, trial, "--block"));
}

std::string describe(const Scenario& scenario, const Trial& trial) {
  std::vector<std::string> parts;
  for (const auto& [position, input] : llvm::enumerate(scenario.inputs)) {
    const bool is_open = input.is_pointer && trial.value_of(input.count) == open_length;
    if (input.kind == Kind::Scalar && !input.name.starts_with("--"))
      parts.push_back(concat(input.name, " = ", scalar_text(trial, input)));
    else if (input.kind == Kind::Array)
      parts.push_back(concat(input.name, ": ", to_string(input.dtype), '[',
                             is_open ? "..." : extents(trial, input, ", "), "] ",
                             filling(scenario, trial, position).second));
  }
  // The fields of a class may be dozens.
  constexpr std::size_t max_parts = 16;
  if (const std::size_t count = parts.size(); count > max_parts + 1) {
    parts.resize(max_parts);
    parts.push_back(concat(count - max_parts, " more"));
  }
  if (const auto stops = settings_of(scenario, trial, "--stop"); !stops.empty())
    parts.push_back(concat("the range is ", join(settings_of(scenario, trial, "--start"), ", "),
                           " to ", join(stops, ", ")));
  if (scenario.is_for_gpu)
    parts.push_back(concat("a grid of ", as_dimensions(settings_of(scenario, trial, "--grid")),
                           ", with blocks of ", describe_block(scenario, trial)));
  return parts.empty() ? "none" : join(parts, "; ");
}

} // namespace kernlint::backends
