// The inputs of one run.
#pragma once

#include "backends/inputs/scenario.h"

namespace kernlint::backends {

struct Trial {
  analyses::Probe sizes;
  /// Indices repeat, and flags are unset.
  bool repeats = false;
  /// `Tame` data is small and positive, and `Bits` is a mix of zeros and ones.
  enum class Data : std::uint8_t { Any, Tame, Bits, Ones, Zeros };
  Data data = Data::Any;
  /// The harness is to tell which lines it has run.
  bool tells_lines = false;
  /// By input: its values, if they are indices, are below this.
  std::vector<std::int64_t> bounds;

  std::int64_t value_of(Size size) const { return sizes.value_of(size).value_or(0); }
};

/// Moves the sizes as little as it can, so that the assumptions hold. It fails if they cannot, or
/// if the arrays would be too large.
bool fit(const Scenario& scenario, Trial& trial, const analyses::Symbols& pinned = {});
/// With `size` for each symbol that `fixed` lacks.
std::optional<Trial> make_trial(const Scenario& scenario, std::int64_t size,
                                const analyses::Values& fixed = {});

/// The ordinary size, then the edges: 0, 1, and around each block.
std::vector<std::int64_t> sizes_to_try(const Scenario& scenario);
/// Whether `Trial::repeats` makes a difference.
bool has_second_variant(const Scenario& scenario);

/// For the harness: see `runtime/kernlint/inputs.h`.
std::vector<std::string> command_line(const Scenario& scenario, const Trial& trial,
                                      std::uint64_t seed);
/// For people.
std::string describe(const Scenario& scenario, const Trial& trial);
/// Such as `16x16`.
std::string describe_block(const Scenario& scenario, const Trial& trial);

} // namespace kernlint::backends
