// Values for a kernel's symbolic inputs, at which to run it.
//
// Callers may keep to a contract that we cannot see, such as that one size is at least another. So
// a fault counts only if it shows at several probes, which differ in all that a contract could say.
#pragma once

#include "analyzer/analyses/simulation/cases.h"
#include "analyzer/analyses/solver/queries.h"

namespace kernlint::analyses {

struct Probe {
  enum class Kind : std::uint8_t {
    /// Sizes that a user might choose. Witnesses come from this one.
    Ordinary,
    /// Sizes far apart, so that two indices are equal only if they are for all sizes. The first has
    /// the smallest blocks, and the next two are for code that those do not reach.
    Rising,
    RisingWarp,
    RisingWarps,
    /// The largest blocks, and the sizes in the opposite order.
    Falling,
    /// All sizes equal, and multiples of whatever the kernel divides by.
    Round,
  };
  Values inputs;
  /// Its sizes would overflow 32 bits, so all integers have 64.
  bool is_wide = false;

  std::optional<std::int64_t> value_of(Size size) const;
};

/// A launch that is out of sight is taken to be flat along each axis that the kernel never asks
/// for.
bool is_flat(const Summary& summary, const Structure::Axis& axis);

class Prober {
public:
  explicit Prober(const Summary& summary);

  bool has_inputs() const { return !inputs_.empty(); }
  bool has_free_block() const { return !block_.empty(); }
  /// The third extent of the block is an input.
  bool has_free_depth() const { return depth_ && block_.contains(*depth_); }
  bool is_margin(AtomId input) const { return margins_.contains(input); }
  /// Nothing if no values were found that the launch's assumptions allow. `fixed` may be null.
  std::optional<Probe> make(Probe::Kind kind, const Case* fixed = nullptr) const;

private:
  void add(Size size);
  void add(const Formula& formula);
  void find_margins();
  void widen_ranges();
  std::int64_t first_choice(Probe::Kind kind, AtomId symbol, std::size_t position) const;
  std::vector<std::int64_t> choices(std::int64_t first, AtomId symbol, const Probe& probe) const;

  const Summary& summary_;
  Symbols inputs_;
  /// The inputs that are an extent of the block, that the grid is divided by, and that are taken
  /// as 1.
  Symbols block_;
  Symbols tiles_;
  Symbols flat_;
  /// The third extent of the block, which is mostly 1 even where the kernel asks for it.
  std::optional<AtomId> depth_;
  /// The inputs that a limit takes away from another, as in `i < n - halo`. They are kept small, or
  /// nothing would run. None moves an element that is written.
  Symbols margins_;
  std::vector<Formula> assumptions_;
  std::int64_t largest_constant_ = 0;
  /// A multiple of each constant divisor.
  std::int64_t multiple_ = 1024;
  /// The most inputs that are multiplied.
  std::size_t degree_ = 1;
};

} // namespace kernlint::analyses
