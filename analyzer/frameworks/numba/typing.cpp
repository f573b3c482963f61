// Types by a fixpoint over the control-flow graph. The evaluator runs each block on values that
// stand for any of their type, and types are unified where blocks join.
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/recorder.h"

#include <llvm/Support/SaveAndRestore.h>

#include <list>

namespace kernlint::numba {
namespace {

using flow::Step;

constexpr int max_sweeps = 12;

struct Cache {
  std::map<const ast::Function*, flow::Graph> graphs;
  std::map<const Function*, std::list<Typing>> typings;
};

class Inference final : public Compiled {
public:
  Inference(Context& cx, const Function& function, Typing& typing)
      : cx_(cx), syntax_(*function.syntax), graph_(graph_for(cx, syntax_)), typing_(typing),
        frame_(open_frame(cx, function)), entries_(graph_.size()), is_stale_(graph_.size()) {}

  void run() {
    Types& start = entries_.front().emplace();
    for (std::size_t i = 0; i < syntax_.parameters.size(); ++i)
      start[syntax_.parameters[i].name] = typing_.arguments[i];
    is_stale_.front() = true;
    const bool settled =
        flow::sweep(graph_, max_sweeps, [&](std::size_t block) { return visit(block); });
    for (std::size_t block = 0; block < graph_.size(); ++block) {
      typing_.reached.push_back(entries_[block].has_value());
      if (settled && graph_[block].loop && entries_[block])
        typing_.loops[graph_[block].loop] = *entries_[block];
    }
    typing_.result = settled ? result_.value_or(Type()) : Type();
  }

private:
  bool visit(std::size_t index) {
    if (!is_stale_[index])
      return false;
    is_stale_[index] = false;
    const flow::BasicBlock& block = graph_[index];
    Activation activation;
    const llvm::SaveAndRestore<Control> outer(cx_);
    cx_.frame = &frame_;
    cx_.activation = &activation;
    cx_.dialect = this;
    cx_.tracer = nullptr;
    cx_.muted = true;
    load(*entries_[index]);
    Truth test = Truth::Maybe;
    for (const Step& step : block.steps) {
      // Whether a statement raises says nothing about the types after it.
      keeping_path(cx_, [&] { test = run_step(step); });
    }
    const Types exit = current_types();
    for (std::size_t i = 0; i < block.successors.size(); ++i) {
      if (!block.test || test != (i == 0 ? Truth::No : Truth::Yes))
        flow_into(block.successors[i], exit);
    }
    const ast::Stmt* last = block.steps.empty() ? nullptr : block.steps.back().statement;
    if (block.successors.empty() && !(last && (last->as<ast::Return>() || last->as<ast::Raise>())))
      add_result({Type::Kind::None});
    return true;
  }

  /// Gives the truth of a test, if the step is one.
  Truth run_step(const Step& step) {
    const ast::Stmt& stmt = *step.statement;
    if (step.kind == Step::Kind::Evaluate) {
      const Value value = evaluate(cx_, *step.expression);
      iterables_[&stmt] = value;
      return stmt.as<ast::If>() ? decide(cx_, is_true(cx_, value)) : Truth::Maybe;
    }
    if (step.kind == Step::Kind::Advance) {
      const ast::Expr& target = *stmt.as<ast::For>()->target;
      assign(cx_, target, element_of(cx_, iterables_.at(&stmt), target.span), target.span);
    } else if (step.kind == Step::Kind::Enter) {
      for_each_bound_name(
          stmt, [&](std::string_view name) { assign_variable(cx_, name, unknown(cx_), {}); });
    } else if (const auto* returned = stmt.as<ast::Return>()) {
      add_result(returned->value ? type_of(cx_, evaluate(cx_, *returned->value))
                                 : Type{Type::Kind::None});
    } else {
      execute(cx_, stmt);
    }
    return Truth::Maybe;
  }

  void load(const Types& types) {
    for (auto& variable : frame_.variables)
      variable.second.value = {};
    for (const auto& [name, type] : types)
      frame_.variables[name] = {value_of(cx_, type, "", syntax_.name_span), frame_.home};
  }

  Types current_types() {
    Types types;
    for (const auto& [name, cell] : frame_.variables) {
      if (cell.value)
        types[name] = type_of(cx_, cell.value);
    }
    return types;
  }

  void flow_into(std::size_t block, const Types& types) {
    is_stale_[block] = is_stale_[block] || !entries_[block];
    Types& entry = entries_[block] ? *entries_[block] : entries_[block].emplace();
    for (const auto& [name, type] : types) {
      const auto [known, is_new] = entry.try_emplace(name, type);
      const Type joined = unify(known->second, type);
      is_stale_[block] = is_stale_[block] || is_new || joined != known->second;
      known->second = joined;
    }
  }

  void add_result(const Type& type) { result_ = result_ ? unify(*result_, type) : type; }

  Context& cx_;
  const ast::Function& syntax_;
  const flow::Graph& graph_;
  Typing& typing_;
  Frame& frame_;
  std::vector<std::optional<Types>> entries_;
  std::vector<bool> is_stale_;
  std::map<const ast::Stmt*, Value> iterables_;
  std::optional<Type> result_;
};

} // namespace

const flow::Graph& graph_for(Context& cx, const ast::Function& function) {
  const auto [entry, is_new] = state_of<Cache>(cx).graphs.try_emplace(&function);
  if (is_new)
    entry->second = flow::build_graph(function.body);
  return entry->second;
}

const Typing& infer_types(Context& cx, const Function& function,
                          const std::vector<Type>& arguments) {
  std::list<Typing>& typings = state_of<Cache>(cx).typings[&function];
  const auto known = std::ranges::find(typings, arguments, &Typing::arguments);
  if (known != typings.end())
    return *known;
  Typing& typing = typings.emplace_back(Typing{arguments});
  cx.stack.push_back(function.syntax);
  Inference(cx, function, typing).run();
  cx.stack.pop_back();
  // What a root that was given up has found is no use to the next.
  if (cx.root->exhausted)
    typing = {.arguments = arguments};
  return typing;
}

void record_typed(Context& cx, Span place, std::any fact, std::string detail) {
  record(cx, {place, std::move(detail), cx.path}, std::move(fact));
}

bool is_inferring(const Context& cx) {
  return dynamic_cast<const Inference*>(cx.dialect) != nullptr;
}

} // namespace kernlint::numba
