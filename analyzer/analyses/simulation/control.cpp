// The machine's branches, loops and calls.
#include "analyzer/analyses/simulation/runner.h"
#include "analyzer/domain/interval.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::analyses {

using namespace ir;

namespace {

Guard both(const Guard& first, const Guard& second) {
  return first.is_known() ? second : second.is_known() ? first : combined(first, second, 0);
}

Guard opposite(const Guard& condition) { return combined(condition, {}, 1); }

/// The length of `range(start, stop, step)`.
Bound count_of(const Scalar& start, const Scalar& stop, const Scalar& step) {
  if (!start.is_known() || !stop.is_known() || !step.is_known())
    return std::nullopt;
  const Bound negated = checked_floor_divide(
      checked_add(start.number, checked_multiply(stop.number, -1)), step.number);
  return negated ? checked_multiply(std::min<std::int64_t>(*negated, 0), -1) : negated;
}

} // namespace

Guard Runner::guard() const {
  Guard all;
  for (const Guard& part : guards_)
    all = both(all, part);
  return all;
}

/// A condition that rests on no data has a truth value, which we merely do not know.
Guard Runner::as_guard(const Scalar& condition) {
  if (condition.has(Scalar::Synchronised))
    lose_order();
  return condition.has(Scalar::Data) ? condition : unique();
}

void Runner::stay_under(Flow flow, const Guard& condition) {
  guards_[index_of(flow)] = both(guards_[index_of(flow)], condition);
}

/// A sum of data is still data, but any other value may have been steered anywhere.
void Runner::forget(OpId construct) {
  for (const VariableId variable : structure_[construct].written) {
    Scalar& held = variables_[index_of(variable)];
    const std::int64_t lineage = held.lineage();
    held = held.is_data() ? combined(held, held, static_cast<std::int64_t>(construct))
                          : unique(Scalar::Opaque | (held.marks & Scalar::Synchronised));
    held.ingredients = lineage;
  }
}

Flow Runner::run(const Block& block) {
  if (!block.empty() && structure_[block.front()].starts_using_arm)
    log_.threads.back().arms.insert(block.front());
  for (const OpId id : block) {
    if (plan_.slice[index_of(id)] == Role::Skipped)
      continue;
    const Operation& operation = body_[id];
    Flow flow = ++steps_ > max_thread_steps ? Flow::Stop : Flow::Next;
    const auto* assumed = operation.as<Assume>();
    const auto* exit = operation.as<Exit>();
    if ((exit && exit->kind == Exit::Kind::Raise) ||
        (assumed && value(assumed->condition).is_same({}))) {
      log_.is_refused |= guard().is_known();
      flow = Flow::Stop;
    } else if (exit) {
      flow = exit->kind == Exit::Kind::Return  ? Flow::Return
             : exit->kind == Exit::Kind::Break ? Flow::Break
                                               : Flow::Continue;
    } else if (flow == Flow::Stop) {
      return flow;
    } else if (const auto* branch = operation.as<Branch>()) {
      flow = run(id, *branch);
    } else if (const auto* loop = operation.as<Loop>()) {
      flow = run(id, *loop);
    } else if (const auto* call = operation.as<Call>()) {
      flow = run(id, *call);
    } else {
      value(id) = execute(id);
    }
    if (flow != Flow::Next)
      return flow;
  }
  return Flow::Next;
}

Flow Runner::run(OpId id, const Branch& node) {
  const Scalar condition = value(node.condition);
  return condition.is_known() ? run(condition.number != 0 ? node.then : node.otherwise)
                              : run_both(id, node, as_guard(condition));
}

Flow Runner::run_both(OpId id, const Branch& node, const Scalar& condition) {
  const std::set<VariableId>& written = structure_[id].written;
  llvm::SmallVector<Scalar> others;
  for (const VariableId variable : written)
    others.push_back(variables_[index_of(variable)]);
  const auto run_arm = [&](const Block& block, const Guard& when) {
    const llvm::SaveAndRestore<Guard> inside(guards_[0], both(guards_[0], when));
    return run(block);
  };
  std::int64_t phase = here_.phase;
  const Flow first = run_arm(node.then, condition);
  for (const auto& [variable, other] : llvm::zip(written, others))
    std::swap(variables_[index_of(variable)], other);
  std::swap(here_.phase, phase);
  const Flow second = run_arm(node.otherwise, opposite(condition));
  if (phase != here_.phase)
    here_.phase = mix(phase, here_.phase);

  for (const auto& [variable, other] : llvm::zip(written, others)) {
    Scalar& held = variables_[index_of(variable)];
    if (first < second)
      held = other;
    else if (first == second && !held.is_same(other))
      held = combined(combined(other, held, 0), condition, 0);
  }
  // An assertion is taken to hold.
  if (const Flow farther = std::max(first, second); first != second && farther != Flow::Stop)
    stay_under(farther, first < second ? condition : opposite(condition));
  return std::min(first, second);
}

Flow Runner::run(OpId id, const Call& node) {
  Guard& returning = guards_[index_of(Flow::Return)];
  const Guard before = returning;
  const Flow flow = run(node.body);
  if (!returning.is_same(before)) {
    for (const VariableId variable : structure_[id].written)
      variables_[index_of(variable)] = combined(variables_[index_of(variable)], returning, 0);
  }
  returning = before;
  return flow == Flow::Stop ? flow : Flow::Next;
}

Flow Runner::run(OpId id, const Loop& node) {
  Guard& breaking = guards_[index_of(Flow::Break)];
  const Guard before = breaking;
  const llvm::SaveAndRestore<int> nesting(loops_,
                                          loops_ + (node.sharing == Loop::Sharing::None ? 1 : 0));
  const Flow flow = node.range ? run_counted(id, node) : run_while(id, node);
  if (!breaking.is_same(before) || node.sharing != Loop::Sharing::None)
    forget(id);
  breaking = before;
  return flow <= Flow::Break ? Flow::Next : flow;
}

Flow Runner::run_iteration(OpId id, const Loop& node, std::int64_t number) {
  const llvm::SaveAndRestore<std::int64_t> iterations(here_.iterations,
                                                      mix(here_.iterations, number));
  Guard& continuing = guards_[index_of(Flow::Continue)];
  const Guard before = continuing;
  const Flow flow = run(node.body);
  if (!continuing.is_same(before))
    forget(id);
  continuing = before;
  here_.is_first_pass &= flow > Flow::Continue;
  return flow == Flow::Continue ? Flow::Next : flow;
}

/// Leaves out some iterations. `count` is how many the loop has.
void Runner::pass_over(OpId id, Bound count) {
  const Traits& traits = structure_[id];
  forget(id);
  here_.is_first_pass = false;
  if (traits.barrier) {
    here_.phase = mix(here_.phase, static_cast<std::int64_t>(id));
    here_.grid_phase = here_.grid_phase == 0 ? 0 : here_.phase;
    wait(count && !traits.breaks && !traits.continues ? Wait::Kind::Repeat : Wait::Kind::Lost, id,
         count.value_or(0));
  }
  if (traits.breaks)
    stay_under(Flow::Break, unique());
  if (traits.returns)
    stay_under(Flow::Return, unique());
}

Flow Runner::run_while(OpId id, const Loop& node) {
  // A tree reduction halves up to ten times.
  const int limit = structure_[id].barrier ? 12 : is_brief_ ? 1 : loops_ > 2 ? 3 : 6;
  const Guard before = guards_[index_of(Flow::Break)];
  int undecided = 0;
  for (int iteration = 0; iteration < limit && undecided < 2; ++iteration) {
    if (const Flow flow = run_iteration(id, node, iteration); flow != Flow::Next)
      return flow;
    undecided += guards_[index_of(Flow::Break)].is_same(before) ? 0 : 1;
  }
  pass_over(id, std::nullopt);
  return Flow::Next;
}

/// The first few, the last, and those that the plan asks for.
std::set<std::int64_t> Runner::choose_iterations(OpId id, Loop::Sharing sharing,
                                                 std::int64_t count) const {
  const bool is_brief = is_brief_ && !structure_[id].barrier;
  const std::int64_t head = sharing == Loop::Sharing::Own ? 4 : is_brief ? 1 : loops_ == 1 ? 3 : 2;
  const auto wanted = plan_.iterations.find(id);
  std::set<std::int64_t> chosen =
      wanted == plan_.iterations.end() ? std::set<std::int64_t>() : wanted->second;
  const std::int64_t rank = log_.threads.back().rank;
  for (std::int64_t i = 0; i < head; ++i)
    chosen.insert(sharing == Loop::Sharing::Block ? rank + (i * block_size_) : i);
  if (!is_brief)
    chosen.insert(count - 1);
  // Which thread of a block gets which iteration is open. The last goes to one that surely runs.
  const auto owner = [&](std::int64_t i) {
    return i == count - 1 && i > 1 ? block_size_ - 1 : i % block_size_;
  };
  std::erase_if(chosen, [&](std::int64_t i) {
    return i < 0 || i >= count || (sharing == Loop::Sharing::Block && owner(i) != rank);
  });
  return chosen;
}

Flow Runner::run_counted(OpId id, const Loop& node) {
  const Scalar start = value(node.range->start);
  const Scalar stop = value(node.range->stop);
  const Scalar step = value(node.range->step);
  const Bound count = count_of(start, stop, step);
  const bool is_parallel = node.sharing != Loop::Sharing::None;
  const bool is_own = node.sharing == Loop::Sharing::Own && here_.own_loop == 0;
  // A parallel loop is there to have several iterations.
  if (!count && !is_parallel)
    stay_under(Flow::Break,
               as_guard(combined({0, static_cast<std::uint8_t>(start.marks & ~Scalar::Varies)},
                                 combined(stop, start, 0), 0)));
  const llvm::SaveAndRestore<bool> shared(
      is_in_shared_loop_,
      is_in_shared_loop_ || (node.sharing == Loop::Sharing::Block && block_size_ > 1));
  const llvm::SaveAndRestore<std::int64_t> instance(here_.own_loop,
                                                    is_own ? ++uniques_ : here_.own_loop);
  const llvm::SaveAndRestore<llvm::SmallVector<std::int64_t, 2>> counters(here_.counters);
  if (is_parallel)
    here_.counters.push_back(0);

  std::int64_t next = 0;
  for (const std::int64_t i : choose_iterations(
           id, is_own || node.sharing == Loop::Sharing::Block ? node.sharing : Loop::Sharing::None,
           count.value_or(2))) {
    if (is_parallel)
      forget(id);
    else if (i != next)
      pass_over(id, count);
    next = i + 1;
    const Bound number = start.is_known() && (i == 0 || step.is_known())
                             ? checked_add(start.number, checked_multiply(i, step.number))
                             : Bound();
    const auto marks = static_cast<std::uint8_t>(start.marks | (i == 0 ? 0 : step.marks) |
                                                 (is_parallel ? Scalar::Varies : 0));
    if (const auto symbol = node.range->counter.atom())
      symbols_[*symbol] = number ? Scalar{*number, marks} : unique();
    if (is_parallel)
      here_.counters.back() = number.value_or(i);
    here_.own_iteration = is_own ? i : here_.own_iteration;
    if (const Flow flow = run_iteration(id, node, i); flow != Flow::Next)
      return flow;
  }
  if (!is_parallel && next != count)
    pass_over(id, count);
  return Flow::Next;
}

} // namespace kernlint::analyses
