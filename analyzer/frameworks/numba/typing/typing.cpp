// Types by a fixpoint over the control-flow graph. The evaluator runs each block on values that
// stand for any of their type, and types are unified where blocks join. What a block notes on its
// last run holds of the final types.
#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/frameworks/numba/typing/arrivals.h"
#include "analyzer/frameworks/numba/typing/pruning.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/flow/reads.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::numba {
namespace {

using flow::Step;

constexpr int max_sweeps = 12;

struct State {
  Types types;
  Guards guards;

  bool operator==(const State&) const = default;
};

/// The body of `with objmode` is plain Python.
bool is_interpreted(const ast::Function& function, const ast::Stmt& stmt) {
  bool found = false;
  ast::walk(function.body, [&](const ast::Stmt& other) {
    found |= other.as<ast::With>() && &other != &stmt && other.span.contains(stmt.span);
  });
  return found;
}

bool has_with(const flow::Graph& graph) {
  return std::ranges::any_of(graph, [](const flow::BasicBlock& block) {
    return std::ranges::any_of(block.steps,
                               [](const Step& step) { return step.statement->as<ast::With>(); });
  });
}

class Inference final : public Compiled {
public:
  Inference(Context& cx, Typing& typing)
      : cx_(cx), typing_(typing), jitted_(*typing.jitted), syntax_(jitted_.syntax()),
        graph_(graph_for(cx, syntax_)), frame_(open_frame(cx, jitted_.function)),
        pruning_(syntax_, frame_.scope->locals, typing.arguments), blocks_(graph_.size()) {
    for (std::size_t block = 0; block < graph_.size() && !has_closure_; ++block) {
      auto names = flow::names_in(graph_[block]);
      has_closure_ = !names;
      blocks_[block].names = std::move(names).value_or(std::set<std::string_view>());
    }
  }

  void run() {
    blocks_.front().is_stale = true;
    const bool settled =
        flow::sweep(graph_, max_sweeps, [&](std::size_t block) { return visit(block); });
    if (!settled)
      note_spent(Budget::Sweeps);
    for (const Visit& block : blocks_) {
      typing_.reached.push_back(block.entry.has_value());
      typing_.doubts.push_back(block.entry ? doubt_of(block.entry->guards) : Doubt::None);
    }
    for (std::size_t block = 0; settled && block < graph_.size(); ++block)
      collect(block);
    if (settled)
      collect_result();
  }

  void note(Span place, std::any fact, bool needs_launch) {
    current_->notes.push_back({place, std::move(fact), doubt_here(), needs_launch});
  }

  void note(const Typing& callee, Span call) {
    current_->callees.push_back({&callee, call, doubt_here()});
  }

  void observe(Context& cx, const Event& event) override {
    const bool is_cuda = jitted_.options.kind == Options::Kind::Cuda;
    if (event.call && event.call->name == "numba.prange")
      prange_ = event.result;
    check_indices(cx, event);
    check_globals(cx, event);
    if (!is_cuda || !check_allocation(cx, event, jitted_))
      check_numpy(cx, event, is_cuda);
  }

  Value assigned(Context& cx, std::string_view name, const ast::Expr* /*annotation*/,
                 Value value) override {
    const auto declared = jitted_.options.locals.find(name);
    if (declared != jitted_.options.locals.end())
      return value_of(cx, declared->second, "", value.origin);
    return jitted_.options.has_unknown_locals && value.as<Number>() ? unknown(cx, value.origin)
                                                                    : value;
  }

  Value outer_variable(Context& cx, const Frame& owner, std::string_view name, Value value,
                       Span span) override {
    for (const Frame* inner = &owner; inner; inner = inner->parent) {
      if (inner == &frame_)
        return value;
    }
    if (span.text() == name)
      typing_.outer_names.emplace(name, span);
    return frozen(cx, jitted_, name, value, span);
  }

private:
  /// What is known of one block from its last run.
  struct Visit {
    bool is_stale = false;
    /// The variables that it touches. The others pass through it with their types.
    std::set<std::string_view> names;
    std::optional<State> entry;
    Types exit;
    /// By the successor, for those that are not pruned.
    std::map<std::size_t, Guards> edges;
    std::optional<Type> result;
    std::vector<Typing::Note> notes;
    std::vector<Typing::Callee> callees;
    std::map<std::string_view, Typing::Note> clashes;
  };

  Doubt doubt_here() const {
    // The arms of `a if test else b` are no blocks, so we do not know which may be pruned.
    const bool is_in_arm = !cx_.conditions.implies(
        cx_.conditions.both(step_path_, cx_.conditions.both(cx_.live, cx_.presumed)), cx_.path);
    return std::max(doubt_of(current_->entry->guards),
                    is_in_arm ? Doubt::ByArguments : Doubt::None);
  }

  State start() const {
    State state;
    for (std::size_t i = 0; i < syntax_.parameters.size(); ++i) {
      const ast::Parameter& parameter = syntax_.parameters[i];
      Type& type = state.types[parameter.name] = typing_.arguments[i];
      const bool is_open =
          type.kind == Type::Kind::Unknown || (type.kind == Type::Kind::Array && !type.has_axes);
      if (is_open && pruning_.is_fixed(parameter.name) &&
          is_used_as_array(syntax_, parameter.name)) {
        type.kind = Type::Kind::Array;
        type.has_axes = true;
      }
      type.origin = {parameter.span};
    }
    return state;
  }

  State join(std::size_t index) {
    if (const std::vector<std::size_t>& only = graph_[index].predecessors; only.size() == 1)
      return {blocks_[only.front()].exit, blocks_[only.front()].edges.at(index)};
    std::optional<Guards> common;
    std::map<std::string_view, Arrivals> arrivals;
    for (const std::size_t from : graph_[index].predecessors) {
      const auto edge = blocks_[from].edges.find(index);
      if (edge == blocks_[from].edges.end())
        continue;
      common = common.value_or(edge->second);
      std::erase_if(*common,
                    [&](const auto& guard) { return !edge->second.contains(guard.first); });
      for (const auto& [name, type] : blocks_[from].exit)
        arrivals[name].push_back({&type, &edge->second});
    }
    // A clash at a loop's head makes the types in the loop unknown, and would not show again.
    if (!graph_[index].loop)
      blocks_[index].clashes.clear();
    State state{.guards = common.value_or(Guards())};
    for (const auto& [name, all] : arrivals) {
      state.types.emplace_hint(state.types.end(), name, meet(all));
      if (auto found = find_clash(all, name))
        blocks_[index].clashes.emplace(name, std::move(*found));
    }
    return state;
  }

  bool visit(std::size_t index) {
    Visit& block = blocks_[index];
    if (!std::exchange(block.is_stale, false))
      return false;
    State entry = index == 0 ? start() : join(index);
    if (entry == block.entry)
      return false;
    block.entry = std::move(entry);
    block.notes.clear();
    block.callees.clear();
    current_ = &block;

    Activation activation;
    const llvm::SaveAndRestore<Control> outer(cx_);
    cx_.frame = &frame_;
    cx_.activation = &activation;
    cx_.dialect = this;
    cx_.tracer = nullptr;
    cx_.muted = true;
    load(block);
    Truth test = Truth::Maybe;
    for (const Step& step : graph_[index].steps) {
      const Condition live = cx_.live;
      step_path_ = cx_.path;
      test = run_step(step);
      if (cx_.interest.lists_locals)
        note_assignments(*step.statement);
      // That a statement raises says nothing about the types after it.
      if (!is_reachable(cx_)) {
        cx_.path = step_path_;
        cx_.live = live;
      }
    }
    leave(index, test);
    return true;
  }

  void note_assignments(const ast::Stmt& stmt) {
    for_each_bound_name(stmt, [&](std::string_view name) {
      if (const Cell* cell = find_variable(cx_, name); cell && stmt.span.contains(cell->assigned))
        typing_.assignments[cell->assigned] = type_of(cx_, cell->value);
    });
  }

  /// The arms of `a if test else b` meet as those of a statement do.
  void check_arms(const ast::Expr* expr, Value value) {
    const auto* choice = expr ? expr->as<ast::Conditional>() : nullptr;
    const auto* arms = choice ? narrow(cx_, value).as<Choice>() : nullptr;
    if (!arms || arms->alternatives.size() != 2 || pruning_.judge(*choice->test) != Doubt::None)
      return;
    const auto type = [&](std::size_t arm) { return type_of(cx_, arms->alternatives[arm].value); };
    if (clash(type(0), type(1)))
      note(expr->span,
           TypeClash{expr->span.text(),
                     {to_string(type(0)), choice->then->span},
                     {to_string(type(1)), choice->otherwise->span}},
           false);
  }

  void leave(std::size_t index, Truth test) {
    const flow::BasicBlock& node = graph_[index];
    Visit& block = blocks_[index];
    block.exit = block.entry->types;
    for (const auto& [name, cell] : frame_.variables) {
      if (cell.value)
        (block.exit[name] = type_of(cx_, cell.value)).origin = {cell.assigned};
      else if (touches(block, name))
        block.exit.erase(name);
    }
    const Doubt doubt = node.test ? pruning_.judge(*node.test) : Doubt::None;
    for (std::size_t i = 0; i < node.successors.size(); ++i) {
      if (doubt != Doubt::None && test == (i == 0 ? Truth::No : Truth::Yes))
        continue;
      Guards& guards = block.edges[node.successors[i]] = block.entry->guards;
      if (doubt != Doubt::None && test == Truth::Maybe)
        guards[{index, i}] = doubt;
      blocks_[node.successors[i]].is_stale = true;
    }
    const ast::Stmt* last = node.steps.empty() ? nullptr : node.steps.back().statement;
    if (node.successors.empty() && !(last && (last->as<ast::Return>() || last->as<ast::Raise>())))
      block.result = {Type::Kind::None};
  }

  /// Gives the truth of a test, if the step is one.
  Truth run_step(const Step& step) {
    const ast::Stmt& stmt = *step.statement;
    if (step.kind == Step::Kind::Enter || (has_with_ && is_interpreted(syntax_, stmt))) {
      for_each_bound_name(
          stmt, [&](std::string_view name) { assign_variable(cx_, name, unknown(cx_), {}); });
    } else if (step.kind == Step::Kind::Evaluate) {
      const Value value = iterables_[&stmt] = evaluate(cx_, *step.expression);
      const auto holds_it = [&](const ast::Stmt* loop) { return loop->span.contains(stmt.span); };
      if (stmt.as<ast::For>() && value.data == prange_.data &&
          std::ranges::none_of(typing_.pranges, holds_it))
        typing_.pranges.push_back(&stmt);
      return stmt.as<ast::If>() ? decide(cx_, is_true(cx_, value)) : Truth::Maybe;
    } else if (step.kind == Step::Kind::Advance) {
      const ast::Expr& target = *stmt.as<ast::For>()->target;
      assign(cx_, target, next_element(stmt), target.span);
    } else if (const auto* returned = stmt.as<ast::Return>()) {
      const Value value = returned->value ? evaluate(cx_, *returned->value) : none(cx_);
      check_arms(returned->value, value);
      Type type = type_of(cx_, value);
      type.origin = {stmt.span};
      check_return(cx_, typing_, type, stmt);
      current_->result = std::move(type);
    } else {
      execute(cx_, stmt);
      const auto* assignment = stmt.as<ast::Assign>();
      if (const Cell* cell =
              assignment ? find_variable(cx_, assignment->targets.front()->span.text()) : nullptr)
        check_arms(assignment->value, cell->value);
    }
    return Truth::Maybe;
  }

  /// The index of a parallel `prange(n)` is unsigned.
  Value next_element(const ast::Stmt& loop) {
    const ast::For& node = *loop.as<ast::For>();
    const auto* call = node.iterable->as<ast::Call>();
    if (jitted_.options.is_parallel && std::ranges::count(typing_.pranges, &loop) > 0 && call &&
        call->arguments.size() == 1 && !early_exit(loop))
      return scalar(cx_, dtypes::uint64, Backend::NumPy, node.target->span);
    return element_of(cx_, iterables_.at(&loop), node.target->span);
  }

  bool touches(const Visit& block, std::string_view name) const {
    return has_closure_ || block.names.contains(name);
  }

  void load(const Visit& block) {
    for (auto& variable : frame_.variables)
      variable.second.value = {};
    for (const auto& [name, type] : block.entry->types) {
      if (touches(block, name))
        frame_.variables[name] = {value_of(cx_, type, "", type.origin.span), frame_.home,
                                  type.origin.span};
    }
  }

  void collect(std::size_t index) {
    Visit& block = blocks_[index];
    if (graph_[index].loop && block.entry)
      typing_.loops[graph_[index].loop] = block.entry->types;
    std::ranges::move(block.notes, std::back_inserter(typing_.notes));
    std::ranges::move(block.callees, std::back_inserter(typing_.callees));
    for (auto& [name, found] : block.clashes) {
      const Span read = flow::find_read(graph_, index, name, [&](std::size_t next) {
        return typing_.reached[next] && typing_.doubts[next] <= found.doubt;
      });
      std::any_cast<TypeClash&>(found.fact).read = read;
      if (read)
        typing_.notes.push_back(std::move(found));
    }
  }

  void collect_result() {
    Arrivals returns;
    for (const Visit& block : blocks_) {
      if (block.result)
        returns.push_back({&*block.result, &block.entry->guards});
    }
    if (returns.empty() || frame_.scope->is_generator)
      return;
    typing_.result = meet(returns);
    // A signature converts each result by itself.
    if (auto found = jitted_.options.signatures.empty() ? find_clash(returns, "") : std::nullopt)
      typing_.notes.push_back(std::move(*found));
  }

  Context& cx_;
  Typing& typing_;
  const Jitted& jitted_;
  const ast::Function& syntax_;
  const flow::Graph& graph_;
  Frame& frame_;
  const Pruning pruning_;
  const bool has_with_ = has_with(graph_);
  std::vector<Visit> blocks_;
  bool has_closure_ = false;
  Visit* current_ = nullptr;
  Condition step_path_ = Condition::True;
  std::map<const ast::Stmt*, Value> iterables_;
  Value prange_;
};

} // namespace

bool is_used_as_array(const ast::Function& function, std::string_view name) {
  bool has_shape = false;
  bool is_other = false;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    if (const auto* member = expr.as<ast::Attribute>(); member && is_name(*member->object, name)) {
      has_shape |= is_one_of(member->name, "shape size ndim");
      is_other |= !is_array_attribute(member->name);
    } else if (const auto* test = expr.as<ast::Comparison>(); test && is_name(*test->first, name)) {
      is_other |= test->steps.front().operand->as<ast::NoneLiteral>() != nullptr;
    }
  });
  return has_shape && !is_other;
}

const flow::Graph& graph_for(Context& cx, const ast::Function& function) {
  struct Graphs : std::map<const ast::Function*, flow::Graph> {};
  const auto [entry, is_new] = state_of<Graphs>(cx).try_emplace(&function);
  if (is_new)
    entry->second = flow::build_graph(function.body);
  return entry->second;
}

const Typing& infer_types(Context& cx, Jitted& jitted, const std::vector<Type>& arguments) {
  const auto known = std::ranges::find(jitted.typings, arguments, &Typing::arguments);
  if (known != jitted.typings.end())
    return *known;
  Typing& typing = jitted.typings.emplace_back(Typing{&jitted, arguments});
  cx.stack.push_back(&jitted.syntax());
  Inference(cx, typing).run();
  cx.stack.pop_back();
  // What a root that was given up has found is no use to the next.
  if (cx.root->exhausted)
    typing = {&jitted, arguments};
  return typing;
}

bool is_inferring(const Context& cx) {
  return dynamic_cast<const Inference*>(cx.dialect) != nullptr;
}

void note_fault(Context& cx, Span place, std::any fact, bool needs_launch) {
  if (auto* inference = dynamic_cast<Inference*>(cx.dialect); inference && is_reachable(cx))
    inference->note(place, std::move(fact), needs_launch);
  else if (!cx.dialect)
    record(cx, {place}, std::move(fact));
}

void note_callee(Context& cx, const Typing& callee, Span call) {
  if (auto* inference = dynamic_cast<Inference*>(cx.dialect))
    inference->note(callee, call);
}

void for_each_step(Context& cx, const Typing& typing, llvm::function_ref<void(const Step&)> visit) {
  const flow::Graph& graph = graph_for(cx, typing.jitted->syntax());
  const bool may_be_interpreted = has_with(graph);
  for (std::size_t block = 0; block < typing.reached.size(); ++block) {
    for (const Step& step : graph[block].steps) {
      if (typing.reached[block] && typing.doubts[block] != Doubt::ByGlobals &&
          !(may_be_interpreted && is_interpreted(typing.jitted->syntax(), *step.statement)))
        visit(step);
    }
  }
}

} // namespace kernlint::numba
