// One way to call a kernel, with the sizes that nothing fixes as symbols.
#pragma once

#include "analyzer/analyses/simulation/probes.h"
#include "analyzer/driver/configuration/verification.h"
#include "analyzer/support/result.h"
#include "backends/inputs/usage.h"

namespace kernlint::backends {

/// The length of a pointer that nothing measures, in elements.
constexpr std::int64_t open_length = std::int64_t{1} << 26U;

struct Scenario {
  /// The ranges of the launch follow the kernel's own inputs, with names such as `--stop0`.
  /// The `count` of each is the product of its shape. Runs must use it, and do no arithmetic on
  /// sizes: that changes `table`, which the kernels of a file share while they run in parallel.
  std::vector<ir::Input> inputs;
  driver::Verification settings;
  Usage usage;
  const SizeTable* table = nullptr;
  std::vector<Size> assumptions;
  analyses::Symbols symbols;
  /// Those whose value the kernel or its launch reads. Any other is only how large an array is.
  analyses::Symbols measured;
  /// Those at which ranges start, and none stops. They get smaller values than the others.
  analyses::Symbols starts;
  /// What the code divides its sizes by.
  std::set<std::int64_t> blocks;
  Span launch;
  /// Why an overrun here need not be the kernel's fault, or empty.
  std::string doubt;
  /// The fields of its arguments that cannot be generated.
  std::vector<std::string> left_out;

  bool is_for_gpu = false;
  bool has_barrier = false;
  /// The symbols that have a value of their own in place of the size that is tried: the extents of
  /// a grid that nothing gives, and the lengths of pointers.
  analyses::Values preferred;
  std::vector<AtomId> block_guesses;
  std::vector<AtomId> grid_guesses;
  /// The launch rounds its grid up for these, so it is meant for any value of them.
  analyses::Symbols rounded_up;

  void add_setting(std::string name, Size value);
  /// The inputs with generated values that are no sizes: all, or the arrays of integers.
  Sources generated(bool only_integers = false) const;
  std::vector<std::string> names_of(Sources sources) const;
  /// The same for two that give the same runs.
  std::string key() const;
};

/// Gives the inputs the dtypes and ranks that the configuration names, and puts the shapes of its
/// files into `settings`. A failure is a mistake in the configuration, at its line.
std::optional<Failure> configure_types(std::vector<ir::Input>& inputs,
                                       driver::Verification& settings);

/// Adds the settings of a launch on a GPU. It is in `grid.cpp`.
void add_grid(const ir::Kernel& kernel, SizeTable& table, Scenario& scenario);

/// `inputs` all have their dtypes and ranks.
Scenario make_scenario(const ir::Kernel& kernel, SizeTable& table, std::vector<ir::Input> inputs,
                       driver::Verification settings, Usage usage);

} // namespace kernlint::backends
