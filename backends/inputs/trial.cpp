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
  if (input.dtype.is_inexact())
    return trial.is_tame ? range(0.125, 1) : range(-2, 2);
  if (input.dtype.is_bool())
    return range(0, 1);
  const std::int64_t bound = trial.bounds[position];
  if ((scenario.usage.offsets() & source_for(position)) != 0)
    return {concat("offsets:", bound), concat("rising to ", bound)};
  if ((scenario.usage.indices & source_for(position)) == 0)
    return trial.is_tame ? range(1, 3) : range(input.dtype.kind == DType::Kind::Signed ? -3 : 0, 6);
  const bool repeats = trial.repeats || trial.value_of(element_count(input.shape)) > bound;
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

} // namespace

bool fit(const Scenario& scenario, Trial& trial, const analyses::Symbols& pinned) {
  while (count_broken(scenario, trial) > 0) {
    if (!improve(scenario, trial, pinned))
      return false;
  }
  return std::ranges::all_of(scenario.inputs, [&](const ir::Input& input) {
    const Size count = element_count(input.shape);
    return count.constant() ||
           trial.sizes.value_of(count).value_or(INT64_MAX) <= max_trial_elements ||
           !scenario.settings.sizes.empty();
  });
}

std::optional<Trial> make_trial(const Scenario& scenario, std::int64_t size,
                                const analyses::Values& fixed) {
  Trial trial;
  for (const AtomId symbol : scenario.symbols) {
    const Interval range = scenario.table->atom(symbol).range;
    trial.sizes.inputs[symbol] =
        fixed.contains(symbol)
            ? fixed.at(symbol)
            : std::min(std::max(size, range.low.value_or(size)), range.high.value_or(INT64_MAX));
  }
  if (!fit(scenario, trial))
    return std::nullopt;
  std::int64_t largest = 0;
  for (const ir::Input& input : scenario.inputs) {
    for (const Size extent : input.shape)
      largest = std::max(largest, trial.value_of(extent));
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
  std::vector<std::int64_t> blocks(scenario.blocks.rbegin(), scenario.blocks.rend());
  blocks.resize(std::clamp<std::size_t>(blocks.size(), 1, max_blocks), 32);
  for (const std::int64_t block : blocks)
    sizes.insert(sizes.end(), {block - 1, block + 1});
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
  }
  return words;
}

std::string describe(const Scenario& scenario, const Trial& trial) {
  std::vector<std::string> parts;
  std::map<std::string, std::vector<std::string>> launch;
  for (const auto& [position, input] : llvm::enumerate(scenario.inputs)) {
    if (input.name.starts_with("--"))
      launch[input.name.substr(2, input.name.size() - 3)].push_back(scalar_text(trial, input));
    else if (input.kind == Kind::Scalar)
      parts.push_back(concat(input.name, " = ", scalar_text(trial, input)));
    else if (input.kind == Kind::Array)
      parts.push_back(concat(input.name, ": ", to_string(input.dtype), '[',
                             extents(trial, input, ", "), "] ",
                             filling(scenario, trial, position).second));
  }
  if (launch.contains("stop"))
    parts.push_back(
        concat("the range is ", join(launch["start"], ", "), " to ", join(launch["stop"], ", ")));
  if (launch.contains("grid"))
    parts.push_back(concat(join(launch["grid"], "x"), " blocks of ", join(launch["block"], "x")));
  return parts.empty() ? "none" : join(parts, "; ");
}

} // namespace kernlint::backends
