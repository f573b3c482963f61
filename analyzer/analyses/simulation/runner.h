// The state of the machine while one thread runs. `machine.cpp` has its values and accesses, and
// `control.cpp` its branches, loops and calls.
#pragma once

#include "analyzer/analyses/simulation/machine.h"

#include <llvm/ADT/DenseMap.h>

namespace kernlint::analyses {

/// How a block is left, from the nearest target to the farthest.
enum class Flow : std::uint8_t { Next, Continue, Break, Return, Stop };

inline constexpr std::int64_t max_thread_steps = 300'000;

class Runner {
public:
  Runner(const Summary& summary, const Probe& probe, const Plan& plan, Log& log, bool is_brief);

  /// Adds a thread to the log, and gives the steps that it took.
  std::int64_t run_thread(const std::vector<std::int64_t>& offsets);
  /// Whether the last thread was stopped for taking too many steps.
  bool is_spent() const { return steps_ > max_thread_steps; }

private:
  // machine.cpp
  Scalar& value(ir::OpId id) { return values_[index_of(id)]; }
  /// Equal to no other value.
  Scalar unique(unsigned marks = Scalar::Opaque);
  Scalar value_of(Size size);
  Scalar execute(ir::OpId id, const ir::Compute& node);
  Scalar execute(ir::OpId id, const ir::Load& node);
  Scalar execute(ir::OpId id, const ir::Store& node);
  Scalar execute(ir::OpId id, const ir::Barrier& node);
  Scalar execute(ir::OpId id, const ir::Opaque& node);
  Scalar execute(ir::OpId id);
  Touch* touch(ir::OpId id, const ir::Access& access);
  Scalar address_of(const ir::Access& access);
  void wait(Wait::Kind kind, ir::OpId op = {}, std::int64_t number = 0);
  void lose_order();

  // control.cpp
  Guard guard() const;
  Guard as_guard(const Scalar& condition);
  void stay_under(Flow flow, const Guard& condition);
  void forget(ir::OpId construct);
  Flow run(const ir::Block& block);
  Flow run(ir::OpId id, const ir::Branch& node);
  Flow run(ir::OpId id, const ir::Call& node);
  Flow run(ir::OpId id, const ir::Loop& node);
  Flow run_both(ir::OpId id, const ir::Branch& node, const Scalar& condition);
  Flow run_iteration(ir::OpId id, const ir::Loop& node, std::int64_t number);
  Flow run_while(ir::OpId id, const ir::Loop& node);
  Flow run_counted(ir::OpId id, const ir::Loop& node);
  std::set<std::int64_t> choose_iterations(ir::OpId id, ir::Loop::Sharing sharing,
                                           std::int64_t count) const;
  void pass_over(ir::OpId id, std::optional<std::int64_t> count);

  const Structure& structure_;
  const ir::Body& body_;
  const Probe& probe_;
  const Plan& plan_;
  Log& log_;
  /// It runs as few iterations of each loop as it can.
  bool is_brief_;
  std::int64_t block_size_ = 1;
  std::int64_t uniques_ = 0;

  // Of the running thread.
  std::vector<Scalar> values_;
  std::vector<Scalar> variables_;
  /// Where each load last read.
  llvm::DenseMap<ir::OpId, std::int64_t> addresses_;
  llvm::DenseMap<AtomId, Scalar> symbols_;
  /// What the next touch has in common with the last.
  Touch here_;
  /// By `Flow`: the conditions under which the thread has not left that way. `Next` has those of
  /// the branches around it.
  std::array<Guard, 5> guards_;
  int loops_ = 0;
  bool is_in_shared_loop_ = false;
  std::int64_t steps_ = 0;
};

} // namespace kernlint::analyses
