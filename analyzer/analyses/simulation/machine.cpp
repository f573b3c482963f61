#include "analyzer/analyses/simulation/runner.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace kernlint::analyses {

using namespace ir;

namespace {

bool is_global(const Structure::Axis& axis) { return axis.id.level == ParallelId::Level::Global; }

} // namespace

Runner::Runner(const Summary& summary, const Probe& probe, const Plan& plan, Log& log,
               bool is_brief)
    : structure_(summary.structure), body_(summary.kernel.body), probe_(probe), plan_(plan),
      log_(log), is_brief_(is_brief) {
  for (const auto& [axis, range] : llvm::zip(structure_.axes, plan.ranges))
    block_size_ *= axis.id.level == ParallelId::Level::Thread ? range.count : 1;
}

std::int64_t Runner::run_thread(const std::vector<std::int64_t>& offsets) {
  Thread& thread = log_.threads.emplace_back();
  symbols_.clear();
  std::int64_t stride = 1;
  for (const auto& [axis, range, offset] : llvm::zip(structure_.axes, plan_.ranges, offsets)) {
    thread.ids.push_back(range.start + offset);
    symbols_[*axis.id.symbol.atom()] = {thread.ids.back(), Scalar::Varies};
    if (axis.id.level == ParallelId::Level::Thread)
      thread.rank += offset * std::exchange(stride, stride * range.count);
    else
      thread.block = mix(thread.block, offset);
  }
  thread.warp = thread.rank / body_.warp.size;
  thread.lane = thread.rank % body_.warp.size;
  for (auto [scalars, count] : {std::pair(&values_, body_.operations.size()),
                                std::pair(&variables_, body_.variables.size())}) {
    scalars->resize(count);
    std::ranges::generate(*scalars, [&] { return unique(); });
  }
  here_ = {.thread = log_.threads.size() - 1};
  guards_ = {};
  steps_ = 0;
  const Flow flow = run(body_.block);
  wait(flow == Flow::Next     ? Wait::Kind::End
       : flow == Flow::Return ? Wait::Kind::Return
                              : Wait::Kind::Lost);
  return steps_ + (std::ssize(values_) / 4);
}

Scalar Runner::unique(unsigned marks) {
  return {mix(++uniques_, 1), static_cast<std::uint8_t>(marks | Scalar::Unknown)};
}

Scalar Runner::value_of(Size size) {
  std::uint8_t marks = 0;
  const auto number = evaluate(size, [&](AtomId id) -> std::optional<std::int64_t> {
    if (const auto bound = symbols_.find(id); bound != symbols_.end()) {
      marks |= bound->second.marks;
      return bound->second.is_known() ? std::optional(bound->second.number) : std::nullopt;
    }
    marks |= Scalar::Sized;
    const auto input = probe_.inputs.find(id);
    return input == probe_.inputs.end() ? std::nullopt : std::optional(input->second);
  });
  return number ? Scalar{*number, static_cast<std::uint8_t>(marks & ~Scalar::Overflowed)}
                : unique();
}

void Runner::wait(Wait::Kind kind, OpId op, std::int64_t number) {
  const bool is_branched =
      std::ranges::all_of(std::span(guards_).subspan(index_of(Flow::Break)), &Guard::is_known);
  log_.threads.back().waits.push_back({kind, op, number, guard(), is_branched});
}

/// With no ids there are no locks either: only loops run side by side.
void Runner::lose_order() {
  here_.may_be_ordered = here_.may_be_ordered_in_block = !structure_.axes.empty();
}

Scalar Runner::address_of(const Access& access) {
  const bool is_per_block = body_[access.buffer].scope == Buffer::Scope::Block;
  Scalar address{
      mix(static_cast<std::int64_t>(access.buffer), is_per_block ? log_.threads.back().block : 0)};
  if (!access.subscripts)
    return unique();
  for (const Subscript& subscript : *access.subscripts)
    address = combined(address, value(subscript.start), 0);
  return address;
}

/// Logs an access. Null if the search does not watch it, or if no rule could be about it.
Touch* Runner::touch(OpId id, const Access& access) {
  if (plan_.slice[index_of(id)] != Role::Logged)
    return nullptr;
  const Buffer& buffer = body_[access.buffer];
  const bool is_shared = structure_.is_shared_and_written(access.buffer);
  const auto has_overflowed = [&](const Subscript& subscript) {
    return value(subscript.start).has(Scalar::Overflowed);
  };
  if (!access.subscripts
          ? !buffer.is_dynamic
          : !plan_.logs_all && !buffer.shape && !is_shared && !structure_.has_blocks &&
                std::ranges::none_of(*access.subscripts, has_overflowed))
    return nullptr;
  // Most accesses are to a thread's own arrays, where only one out of bounds is of interest.
  const auto is_inside = [&](const auto& axis) {
    const auto& [subscript, extent] = axis;
    const Scalar& index = value(subscript.start);
    return index.is_known() && !has_overflowed(subscript) && !subscript.length &&
           index.number >= 0 && index.number < extent.constant();
  };
  if (buffer.scope == Buffer::Scope::Thread && access.subscripts && buffer.shape &&
      llvm::all_of(llvm::zip(*access.subscripts, *buffer.shape), is_inside))
    return nullptr;
  Touch& entry = log_.touches.emplace_back(here_);
  entry.op = id;
  entry.guard = guard();
  entry.is_branched = entry.guard.is_same(guards_[0]);
  if (!access.subscripts)
    entry.index = {unique()};
  for (std::size_t axis = 0; access.subscripts && axis < access.subscripts->size(); ++axis) {
    const Subscript& subscript = (*access.subscripts)[axis];
    const Scalar length = value_of(subscript.length.value_or(1));
    entry.index.push_back(length.is_known() && length.number <= 0 ? unique()
                                                                  : value(subscript.start));
  }
  return &entry;
}

Scalar Runner::execute(OpId id, const Load& node) {
  touch(id, node.access);
  const Scalar place = address_of(node.access);
  const std::int64_t address = addresses_[id] = place.number;
  if (const auto given = plan_.data.find(id); given != plan_.data.end())
    return {given->second, Scalar::Data};
  if (node.access.is_volatile)
    return unique(Scalar::Opaque | Scalar::Synchronised);
  if (body_[node.access.buffer].scope > Buffer::Scope::Block)
    return unique();
  // What the kernel itself has put there need not be just any data.
  if (structure_.written.contains(node.access.buffer))
    return {mix(address, here_.phase),
            Scalar::Unknown | Scalar::Data | Scalar::Opaque,
            {},
            body_[node.access.buffer].scope == Buffer::Scope::Block ? 0 : place.lineage()};
  return {address, Scalar::Unknown | Scalar::Data};
}

Scalar Runner::execute(OpId id, const Store& node) {
  if (Touch* entry = touch(id, node.access)) {
    const std::optional<OpId> load = structure_[id].updated;
    entry->value = value(node.value);
    entry->is_update = load && addresses_.lookup(*load) == address_of(node.access).number;
  }
  return {};
}

Scalar Runner::execute(OpId id, const Compute& node) {
  if (node.operands.empty())
    return unique();
  const auto is_unsigned = [&](OpId operand) {
    return body_[operand].type.kind == DType::Kind::Unsigned;
  };
  const Scalar& left = value(node.operands.front());
  const Scalar& right = value(node.operands.back());
  if (const auto given = plan_.data.find(id);
      given != plan_.data.end() && left.has(Scalar::Data) && !left.has(Scalar::Opaque))
    return {given->second, Scalar::Data};
  const Scalar result = compute(
      node.op, left, right,
      {body_[id].type, std::ranges::any_of(node.operands, is_unsigned), probe_.is_wide, id});
  if (result.has(Scalar::Overflowed) && result.origin == id)
    log_.overflows[id] = compute(node.op, left, right, {dtypes::int64}).number;
  return result;
}

Scalar Runner::execute(OpId id, const Barrier& node) {
  if (node.scope == Barrier::Scope::Warp) {
    here_.warp_phase = mix(here_.warp_phase, 1);
    const Scalar mask = node.mask ? value(*node.mask) : unique();
    wait(Wait::Kind::Warp, id,
         mask.has(Scalar::Unknown | Scalar::Sized)
             ? 0
             : static_cast<std::int64_t>(mask.number & llvm::maxUIntN(body_.warp.size)));
    return {};
  }
  here_.phase = mix(here_.phase, static_cast<std::int64_t>(id));
  here_.warp_phase = 0;
  if (node.is_for_grid)
    here_.grid_phase = here_.phase;
  here_.last_barrier = id;
  here_.may_be_ordered_in_block = false;
  wait(is_in_shared_loop_ ? Wait::Kind::InSharedLoop : Wait::Kind::Block, id);
  return {};
}

Scalar Runner::execute(OpId id, const Opaque& node) {
  // With no barriers to wait at, a function whose value is used orders threads only by a branch on
  // it.
  const bool may_synchronise = node.effect == Opaque::Effect::Order && structure_[id].is_used &&
                               node.buffers.empty() &&
                               std::ranges::all_of(structure_.axes, is_global);
  if (node.effect >= Opaque::Effect::Order && !may_synchronise) {
    lose_order();
    wait(Wait::Kind::Lost, id);
  }
  if (node.effect == Opaque::Effect::Control)
    stay_under(Flow::Stop, unique());
  Scalar made{static_cast<std::int64_t>(id)};
  for (const OpId operand : node.operands)
    made = combined(made, value(operand), 0);
  if (node.effect == Opaque::Effect::Pure && !node.operands.empty())
    return made;
  Scalar result = unique(Scalar::Opaque | (may_synchronise ? Scalar::Synchronised : 0));
  result.ingredients = made.lineage();
  return result;
}

Scalar Runner::execute(OpId id) {
  const Operation& operation = body_[id];
  return std::visit(
      [&]<typename Node>(const Node& node) -> Scalar {
        if constexpr (std::is_same_v<Node, Integer>) {
          return node.value.constant() ? Scalar{node.value.offset()} : value_of(node.value);
        } else if constexpr (std::is_same_v<Node, Real>) {
          return {std::bit_cast<std::int64_t>(node.value), Scalar::Unknown};
        } else if constexpr (std::is_same_v<Node, Argument>) {
          return node.value.is_unknown()
                     ? Scalar{mix(static_cast<std::int64_t>(id), 2), Scalar::Unknown | Scalar::Data}
                     : value_of(node.value);
        } else if constexpr (std::is_same_v<Node, ParallelId>) {
          return value_of(node.symbol);
        } else if constexpr (std::is_same_v<Node, Read>) {
          return convert(variables_[index_of(node.variable)], operation.type, probe_.is_wide);
        } else if constexpr (std::is_same_v<Node, Write>) {
          return variables_[index_of(node.variable)] = value(node.value);
        } else if constexpr (std::is_same_v<Node, Atomic>) {
          touch(id, node.access);
          return unique(Scalar::Opaque | Scalar::Synchronised);
        } else if constexpr (requires { execute(id, node); }) {
          return execute(id, node);
        } else {
          return {};
        }
      },
      operation.node);
}

// All threads of a run choose their iterations alike, or their barriers could not be compared.
Log run(const Summary& summary, const Probe& probe, const Plan& plan) {
  constexpr std::int64_t max_run_steps = 5'000'000;
  for (const bool is_brief : {false, true}) {
    Log log;
    Runner runner(summary, probe, plan, log, is_brief);
    std::int64_t steps = 0;
    bool is_cut = false;
    for (std::size_t i = 0; i < plan.threads.size() && !log.is_refused && !is_cut; ++i) {
      steps += runner.run_thread(plan.threads[i]);
      // Touches are large, and most threads make as many as the first.
      if (i == 0)
        log.touches.reserve(
            std::min<std::size_t>(log.touches.size() * plan.threads.size(), 1U << 18U));
      is_cut = exceeds(runner.is_spent() && !is_brief, Budget::ThreadSteps) ||
               exceeds(steps > max_run_steps && i + 1 < plan.threads.size(), Budget::ThreadSteps);
    }
    if (!is_cut || is_brief)
      return log;
  }
  return {};
}

} // namespace kernlint::analyses
