// Small random kernels in the IR, and their meaning by brute force: every thread, every iteration.
// It shares no code with the engine.
#pragma once

#include "analyzer/ir/kernel.h"

#include <random>

namespace kernlint::random_kernels {

using namespace ir;

/// Blocks of threads over one global and one shared buffer. The input `n` may be left symbolic.
class RandomKernel {
public:
  RandomKernel(unsigned seed, SizeTable& sizes) : chance_(seed), sizes_(sizes) {
    n = pick(0, 1) == 0 ? Size(pick(1, 6)) : sizes.symbol("n", {1});
    kernel.body.first_own_symbol = sizes.next_atom();
    kernel.launch.emplace();
    kernel.body.buffers = {
        {"global", dtypes::int32, Shape{(n * pick(0, 3)) + pick(1, 14)}, Buffer::Scope::Launch},
        {"shared", dtypes::int32, Shape{pick(1, 8)}, Buffer::Scope::Block}};
    kernel.body.variables = {"v"};
    for (const auto& [level, count] : {std::pair(ParallelId::Level::Block, blocks),
                                       std::pair(ParallelId::Level::Thread, threads)})
      atoms_.push_back(emit(ParallelId{level, 0, sizes.symbol("id", {0, count - 1}), 0, count}));
    emit(Write{VariableId{0}, atoms_[pick(0, 1)]});
    statements(2, false);
    kernel.body.block = std::move(block_);
  }

private:
  std::mt19937 chance_;
  int pick(int low, int high) { return low + static_cast<int>(chance_() % (high - low + 1)); }

public:
  const int blocks = pick(1, 3);
  const int threads = pick(1, 5);
  Size n;
  Kernel kernel;

private:
  OpId emit(Operation::Node node, DType type = dtypes::int32) {
    kernel.body.operations.push_back({std::move(node), type});
    return block_.emplace_back(static_cast<OpId>(kernel.body.operations.size() - 1));
  }
  OpId constant(int low, int high) { return emit(Integer{pick(low, high)}); }
  OpId apply(Operator op, OpId left, OpId right) { return emit(Compute{op, {left, right}}); }

  OpId number(int depth) {
    switch (pick(0, depth == 0 ? 5 : 12)) {
    case 0: return constant(0, 4);
    case 1: return pick(0, 1) == 0 ? emit(Integer{n}) : emit(Read{VariableId{0}});
    case 2:
    case 3:
    case 4:
    case 5: return atoms_[pick(0, static_cast<int>(atoms_.size()) - 1)];
    case 6:
      return apply(
          Operator::Add,
          apply(Operator::Multiply, atoms_[0], emit(Integer{pick(0, 1) == 0 ? n : threads})),
          atoms_[1]);
    default: break;
    }
    const OpId left = number(depth - 1);
    constexpr std::array any{Operator::Add, Operator::Add, Operator::Subtract, Operator::Min};
    constexpr std::array scaling{Operator::Multiply, Operator::TruncateDivide,
                                 Operator::TruncateModulo, Operator::FloorModulo};
    const bool scales = pick(0, 1) == 0;
    const OpId right = scales ? constant(1, 4) : number(depth - 1);
    return apply((scales ? scaling : any)[pick(0, 3)], left, right);
  }

  OpId condition() {
    constexpr std::array tests{Operator::Less, Operator::GreaterEqual, Operator::Equal,
                               Operator::NotEqual, Operator::LessEqual};
    const OpId left = number(1);
    const OpId right = number(0);
    const OpId test = emit(Compute{tests[pick(0, 4)], {left, right}}, dtypes::boolean);
    if (pick(0, 4) > 0)
      return test;
    const OpId other = condition();
    return emit(Compute{pick(0, 1) == 0 ? Operator::BitAnd : Operator::BitOr, {test, other}},
                dtypes::boolean);
  }

  Block nested(int depth, bool is_in_loop) {
    Block outer = std::exchange(block_, {});
    statements(depth - 1, is_in_loop);
    if (pick(0, 7) == 0)
      emit(Exit{!is_in_loop || pick(0, 2) == 0 ? Exit::Kind::Return
                : pick(0, 1) == 0              ? Exit::Kind::Break
                                               : Exit::Kind::Continue});
    return std::exchange(block_, std::move(outer));
  }

  void loop(int depth) {
    Loop::Range range{sizes_.symbol("i"), number(0)};
    range.stop = pick(0, 1) == 0 ? constant(1, 7) : number(0);
    range.step = constant(1, 3);
    Block outer = std::exchange(block_, {});
    atoms_.push_back(emit(Integer{range.counter}));
    std::ranges::copy(nested(depth, true), std::back_inserter(block_));
    atoms_.pop_back();
    Loop node{.range = range, .body = std::exchange(block_, std::move(outer))};
    emit(std::move(node));
  }

  void statements(int depth, bool is_in_loop) {
    for (int count = pick(1, 3); count > 0; --count) {
      const int kind = pick(0, depth == 0 ? 6 : 10);
      if (kind <= 3) {
        const Access access{static_cast<BufferId>(pick(0, 1)), std::vector<Subscript>{{number(2)}}};
        const OpId value =
            kind == 0 ? apply(Operator::Add, emit(Load{access}), constant(1, 1)) : number(1);
        kind == 1 ? emit(Opaque{"use", {emit(Load{access})}}) : emit(Store{access, value});
      } else if (kind == 4) {
        emit(Write{VariableId{0}, number(1)});
      } else if (kind <= 6) {
        emit(Barrier{});
      } else if (kind <= 8) {
        Branch branch{condition()};
        branch.then = nested(depth, is_in_loop);
        branch.otherwise = pick(0, 2) == 0 ? nested(depth, is_in_loop) : Block();
        emit(std::move(branch));
      } else {
        loop(depth);
      }
    }
  }

  SizeTable& sizes_;
  Block block_;
  /// The ids, and the counters in scope.
  std::vector<OpId> atoms_;
};

/// All that one thread does.
class BruteForce {
public:
  struct Touch {
    OpId op;
    BufferId buffer;
    std::int64_t index;
    bool writes;
    /// How many barriers came before it.
    std::size_t phase;
  };

  BruteForce(const Body& body, Size n, std::int64_t size, std::int64_t block, std::int64_t thread)
      : body_(body), ids_{block, thread}, values_(body.operations.size()) {
    if (n.atom())
      symbols_[*n.atom()] = size;
    has_returned = run(body.block).has_value();
  }

  std::int64_t value_of(Size size) const {
    return *substitute(size, [&](AtomId id) {
              return symbols_.contains(id) ? std::optional<Size>(symbols_.at(id)) : std::nullopt;
            }).constant();
  }
  bool is_outside(const Touch& touch) const {
    return touch.index < 0 || touch.index >= value_of(body_[touch.buffer].shape->front());
  }

  std::vector<Touch> touches;
  std::vector<OpId> barriers;
  bool has_returned = false;

private:
  std::int64_t& value(OpId id) { return values_[static_cast<std::size_t>(id)]; }

  static std::int64_t compute(Operator op, std::int64_t a, std::int64_t b) {
    switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::TruncateDivide: return a / b;
    case Operator::TruncateModulo: return a % b;
    case Operator::FloorModulo: return ((a % b) + b) % b;
    case Operator::Min: return std::min(a, b);
    case Operator::BitAnd: return a & b;
    case Operator::BitOr: return a | b;
    case Operator::Less: return a < b;
    case Operator::LessEqual: return a <= b;
    case Operator::GreaterEqual: return a >= b;
    case Operator::Equal: return a == b;
    default: return a != b;
    }
  }

  std::optional<Exit::Kind> run(const Loop& loop) {
    const std::int64_t stop = value(loop.range->stop);
    for (std::int64_t i = value(loop.range->start); i < stop; i += value(loop.range->step)) {
      symbols_[*loop.range->counter.atom()] = i;
      if (const auto exit = run(loop.body); exit && exit != Exit::Kind::Continue)
        return exit == Exit::Kind::Return ? exit : std::nullopt;
    }
    return std::nullopt;
  }

  std::optional<Exit::Kind> run(const Block& block) {
    for (const OpId id : block) {
      const Operation& operation = body_[id];
      const Access* access = operation.as<Load>()    ? &operation.as<Load>()->access
                             : operation.as<Store>() ? &operation.as<Store>()->access
                                                     : nullptr;
      std::optional<Exit::Kind> exit;
      if (access)
        touches.push_back({id, access->buffer, value(access->subscripts->front().start),
                           operation.as<Store>() != nullptr, barriers.size()});
      else if (const auto* integer = operation.as<Integer>())
        value(id) = value_of(integer->value);
      else if (const auto* parallel = operation.as<ParallelId>())
        value(id) = ids_[static_cast<std::size_t>(parallel->level)];
      else if (const auto* computed = operation.as<Compute>())
        value(id) = static_cast<std::int32_t>(
            compute(computed->op, value(computed->operands[0]), value(computed->operands[1])));
      else if (const auto* write = operation.as<Write>())
        variable_ = value(write->value);
      else if (operation.as<Read>())
        value(id) = variable_;
      else if (operation.as<Barrier>())
        barriers.push_back(id);
      else if (const auto* branch = operation.as<Branch>())
        exit = run(value(branch->condition) != 0 ? branch->then : branch->otherwise);
      else if (const auto* loop = operation.as<Loop>())
        exit = run(*loop);
      else if (const auto* jump = operation.as<Exit>())
        exit = jump->kind;
      if (exit)
        return exit;
    }
    return std::nullopt;
  }

  const Body& body_;
  std::array<std::int64_t, 2> ids_;
  std::vector<std::int64_t> values_;
  std::map<AtomId, std::int64_t> symbols_;
  std::int64_t variable_ = 0;
};

} // namespace kernlint::random_kernels
