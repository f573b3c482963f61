// What the solver is asked about accesses: whether one can leave its buffer, and whether two
// threads can meet at one element. Only `No` settles anything; a solution merely shows where to
// look.
#pragma once

#include "analyzer/analyses/solver/solver.h"
#include "analyzer/analyses/symbolic/summary.h"

namespace kernlint::analyses {

using Values = std::map<AtomId, std::int64_t>;

struct Answer {
  Truth is_possible = Truth::No;
  /// The ids and iterations of each thread that it takes.
  std::vector<Values> threads;
};

class AccessQueries {
public:
  /// `inputs` holds the inputs that are given a value.
  AccessQueries(const Summary& summary, Values inputs, std::int64_t steps)
      : summary_(summary), inputs_(std::move(inputs)), solver_(steps) {}

  /// Its index and its buffer's shape must be there.
  Answer can_overrun(const Summary::Access& access);
  /// Where `slack` is 0 on the way to the access.
  Answer can_be_zero(const Summary::Access& access, Size slack);
  /// Both must have an index.
  Answer can_meet(const Summary::Access& first, const Summary::Access& second);
  bool is_spent() const { return solver_.is_spent(); }

private:
  /// How two threads stand to each other.
  struct Pairing {
    /// One of these differs.
    std::vector<AtomId> distinct;
    std::function<bool(const Summary::Local&)> is_shared;
  };
  using Premises = std::vector<Formula>;

  Size given(Size size) const;
  Premises premises_of(const Summary::Access& access) const;
  Solution ask(Premises premises, const Formula& goal);
  bool is_remainder(const Premises& premises, Size rest, Size stride);
  Solution can_leave(const Premises& premises, Size index, Size low, Size extent);
  void split(const std::array<Premises, 2>& premises, Size first, Size second,
             std::vector<std::pair<Size, Size>>& parts);
  std::vector<Pairing> pairings(const Summary::Access& first, const Summary::Access& second) const;
  Answer can_meet(const std::array<Premises, 2>& premises,
                  std::span<const std::pair<Size, Size>> parts, const Pairing& pairing);

  const Summary& summary_;
  Values inputs_;
  Solver solver_;
};

/// Whether the two would conflict if two threads made them at one element.
bool would_conflict(const ir::Operation& first, const ir::Operation& second);

} // namespace kernlint::analyses
