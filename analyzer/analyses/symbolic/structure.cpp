#include "analyzer/analyses/symbolic/structure.h"

#include "analyzer/analyses/symbolic/uses.h"
#include "analyzer/ir/walk.h"

#include <algorithm>
#include <deque>

namespace kernlint::analyses {
namespace {

using namespace ir;

/// The first pass: from the leaves up.
class Contents {
public:
  explicit Contents(Structure& into) : result_(into), body_(into.body) {}

  void add(const Block& block, Traits& outer) {
    for (const OpId id : block) {
      Traits& own = result_.traits[index_of(id)];
      for_each_operand(body_[id],
                       [&](OpId operand) { result_.traits[index_of(operand)].is_used = true; });
      std::visit([&](const auto& node) { note(id, node, own); }, body_[id].node);
      for_each_block(body_[id], [&](const Block& inner) { add(inner, own); });
      outer.written.insert(own.written.begin(), own.written.end());
      outer.barrier = outer.barrier ? outer.barrier : own.barrier;
      outer.breaks |= own.breaks && !body_[id].as<Loop>();
      outer.continues |= own.continues && !body_[id].as<Loop>();
      outer.returns |= own.returns && !body_[id].as<Call>();
    }
  }

private:
  template <typename Node>
  void note(OpId /*id*/, const Node& /*node*/, Traits& /*own*/) {}
  void note(OpId /*id*/, const Write& node, Traits& own) { own.written = {node.variable}; }
  void note(OpId /*id*/, const Atomic& node, Traits& /*own*/) {
    result_.written.insert(node.access.buffer);
  }

  void note(OpId id, const Barrier& node, Traits& own) {
    if (node.scope == Barrier::Scope::Block)
      own.barrier = id;
  }

  void note(OpId /*id*/, const Exit& node, Traits& own) {
    own.breaks = node.kind == Exit::Kind::Break;
    own.continues = node.kind == Exit::Kind::Continue;
    own.returns = node.kind == Exit::Kind::Return;
  }

  void note(OpId /*id*/, const Opaque& node, Traits& own) {
    result_.written.insert(node.buffers.begin(), node.buffers.end());
    result_.escaped.insert(node.buffers.begin(), node.buffers.end());
    own.returns = node.effect == Opaque::Effect::Control;
  }

  void note(OpId /*id*/, const Store& node, Traits& own) {
    result_.written.insert(node.access.buffer);
    own.updated = find_load(node.value, node.access.buffer);
  }

  void note(OpId id, const ParallelId& node, Traits& /*own*/) {
    result_.axes.push_back({node});
    result_.has_blocks |= node.level == ParallelId::Level::Block;
    result_.definitions[*node.symbol.atom()] = id;
  }

  void note(OpId id, const Loop& node, Traits& /*own*/) {
    result_.has_shared_loop |= node.sharing == Loop::Sharing::Block;
    if (const auto counter = node.range ? node.range->counter.atom() : std::nullopt)
      result_.definitions[*counter] = id;
  }

  /// The nearest load from `buffer` among the operands of `id`, and theirs.
  std::optional<OpId> find_load(OpId id, BufferId buffer) const {
    std::deque<OpId> pending{id};
    for (std::set<OpId> seen; !pending.empty(); pending.pop_front()) {
      const Operation& operation = body_[pending.front()];
      if (const auto* load = operation.as<Load>(); load && load->access.buffer == buffer)
        return pending.front();
      if (!operation.as<Load>() && seen.insert(pending.front()).second)
        for_each_operand(operation, [&](OpId operand) { pending.push_back(operand); });
    }
    return std::nullopt;
  }

  Structure& result_;
  const Body& body_;
};

/// Spreads `is_varying` until nothing changes.
class Uniformity {
public:
  explicit Uniformity(Structure& into)
      : result_(into), body_(into.body), variables_(into.varying_variables) {}

  void run() {
    do {
      has_changed_ = false;
      spread(body_.block, false);
    } while (has_changed_);
  }

private:
  /// Which kinds of jump only some threads take.
  struct Jumps {
    bool in_loop = false;
    bool in_call = false;
  };

  Jumps spread(const Block& block, bool is_partial) {
    Jumps jumps;
    for (const OpId id : block) {
      const Operation& operation = body_[id];
      Traits& own = result_.traits[index_of(id)];
      const bool has_value =
          !operation.as<Barrier>() && !operation.as<Write>() && !operation.as<Exit>();
      bool varies = is_source(operation) || (is_partial && !has_value);
      for_each_operand(operation, [&](OpId operand) { varies |= result_[operand].is_varying; });
      Jumps inner{varies && !has_value && (own.breaks || own.continues),
                  varies && own.returns && !operation.as<Call>()};
      for_each_block(operation, [&](const Block& part) {
        const Jumps found = spread(part, is_partial || varies || own.is_varying);
        inner = {inner.in_loop || found.in_loop, inner.in_call || found.in_call};
      });
      // A thread that leaves the kernel is waited for no more, so only a call's end joins again.
      varies |= (operation.as<Loop>() && inner.in_loop) || (operation.as<Call>() && inner.in_call);
      jumps.in_loop |= inner.in_loop && !operation.as<Loop>();
      jumps.in_call |= inner.in_call && !operation.as<Call>();
      if (const auto* write = operation.as<Write>(); write && varies)
        variables_[index_of(write->variable)] = true;
      has_changed_ |= varies && !own.is_varying;
      own.is_varying |= varies;
    }
    return jumps;
  }

  bool is_source(const Operation& operation) const {
    if (const auto* id = operation.as<ParallelId>())
      return id->level != ParallelId::Level::Block;
    if (const auto* read = operation.as<Read>())
      return variables_[index_of(read->variable)];
    if (const auto* load = operation.as<Load>())
      return !load->access.subscripts || result_.written.contains(load->access.buffer) ||
             body_[load->access.buffer].scope > Buffer::Scope::Block;
    if (const auto* integer = operation.as<Integer>()) {
      return std::ranges::any_of(symbols_of(integer->value), [&](AtomId symbol) {
        const auto definition = result_.definitions.find(symbol);
        return definition == result_.definitions.end() ? !result_.is_input(symbol)
                                                       : result_[definition->second].is_varying;
      });
    }
    if (const auto* loop = operation.as<Loop>())
      return loop->sharing != Loop::Sharing::None;
    const auto* opaque = operation.as<Opaque>();
    return operation.as<Atomic>() || (opaque && opaque->effect != Opaque::Effect::Pure);
  }

  Structure& result_;
  const Body& body_;
  std::vector<bool>& variables_;
  bool has_changed_ = false;
};

/// A barrier that not all threads reach separates nothing.
class Phases {
public:
  explicit Phases(Structure& into) : result_(into), body_(into.body) {}

  /// Gives the phases at the block's end, and adds those at its jumps to `jumped`.
  std::uint64_t flow(const Block& block, std::uint64_t phases, std::uint64_t& jumped) {
    constexpr std::size_t bits = 63;
    for (const OpId id : block) {
      const Operation& operation = body_[id];
      Traits& own = result_.traits[index_of(id)];
      own.phases |= phases;
      if (is_block_barrier(operation) && !own.is_varying)
        phases =
            std::uint64_t{2} << (numbers_.try_emplace(id, numbers_.size()).first->second % bits);
      else if (operation.as<Exit>())
        jumped |= phases;
      else if (const auto* branch = operation.as<Branch>())
        phases = flow(branch->then, phases, jumped) | flow(branch->otherwise, phases, jumped);
      else
        for_each_block(operation, [&](const Block& inner) {
          phases = flow_through(id, inner, phases, jumped);
        });
    }
    return phases;
  }

private:
  std::uint64_t flow_through(OpId id, const Block& block, std::uint64_t entry,
                             std::uint64_t& jumped) {
    const bool repeats = body_[id].as<Loop>() != nullptr;
    // What a loop's end brings back to its head is found once, however deep the loop stands.
    const auto [back, is_new] = back_edges_.try_emplace(id, 0);
    std::uint64_t inner = 0;
    std::uint64_t end = flow(block, entry | back->second, inner);
    if (repeats && is_new && result_[id].barrier) {
      back->second = end | inner;
      end = flow(block, entry | back->second, inner);
    }
    jumped |= inner;
    return end | inner | (repeats ? entry : 0);
  }

  Structure& result_;
  const Body& body_;
  std::map<OpId, std::size_t> numbers_;
  std::map<OpId, std::uint64_t> back_edges_;
};

} // namespace

Structure::Structure(const Body& of)
    : body(of), traits(of.operations.size()), varying_variables(of.variables.size()) {
  Traits whole;
  Contents(*this).add(body.block, whole);
  Uniformity(*this).run();
  find_sole_uses(*this);
  std::uint64_t jumped = 0;
  Phases(*this).flow(body.block, 1, jumped);
  Symbols named;
  walk(body, body.block, [&](OpId id) {
    if (const auto* integer = body[id].as<Integer>())
      add_symbols(integer->value, named);
  });
  for (Axis& axis : axes) {
    const AtomId symbol = *axis.id.symbol.atom();
    axis.is_used = named.contains(symbol) || (*this)[definitions.at(symbol)].is_used;
  }
}

bool is_block_barrier(const Operation& operation) {
  return operation.as<Barrier>() && operation.as<Barrier>()->scope == Barrier::Scope::Block;
}

} // namespace kernlint::analyses
