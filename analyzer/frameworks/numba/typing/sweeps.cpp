// When each value gets its type. Numba sweeps a function's statements in source order until nothing
// changes. An empty container has no type until a statement puts something into it, and whatever
// is computed from it waits too. This pass follows those sweeps, and needs no actual types.
//
// It errs on the side of silence: a statement types a container even in a branch that Numba may
// prune, and so does any use that we cannot see through.
#include "analyzer/frameworks/numba/facts.h"
#include "analyzer/frameworks/numba/numba.h"
#include "analyzer/python/evaluator/roots/recorder.h"
#include "analyzer/python/syntax/walk.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::numba {
namespace {

using ast::Collection;
using Fate = EmptyContainer::Fate;
using flow::Step;
/// Placeholders, by where they start in the file.
using Ids = std::set<std::uint32_t>;

constexpr int max_numba_sweeps = 32;

/// What is known of a value at one point of one sweep.
struct Status {
  /// The placeholders that it may be.
  Ids is;
  /// The placeholders whose types it needs.
  Ids needs;

  bool operator==(const Status&) const = default;
};
using Statuses = std::map<std::string_view, Status>;

class Sweeper {
public:
  Sweeper(Context& cx, const ast::Function& function, const Typing& typing)
      : cx_(cx), function_(function), graph_(structure_of(cx, function).graph), typing_(typing),
        exits_(graph_.size()) {}

  void run() {
    if (exceeds(
            !flow::sweep(graph_, max_numba_sweeps, [&](std::size_t block) { return visit(block); }),
            Budget::Sweeps))
      return;
    for (const auto& [id, state] : placeholders_) {
      if (state.is_reached && state.fact.container.kind != Placeholder::Kind::None)
        record(cx_, {.place = state.fact.container.span, .is_textual = true},
               final_fate(id, state));
    }
    for (const auto& [span, early] : early_calls_) {
      EarlyMethodCall fact{span, early.method, {}};
      for (const std::uint32_t id : early.needs)
        fact.waits_for.push_back(placeholders_.at(id).fact.container);
      if (early.is_settled)
        record(cx_, {.place = span, .is_textual = true}, std::move(fact));
    }
  }

private:
  struct State {
    EmptyContainer fact;
    bool is_reached = false;
    /// What the values that go into it need.
    Ids fed_from;
  };
  struct EarlyCall {
    std::string_view method;
    Ids needs;
    bool is_settled = false;
  };

  /// One cause gives one finding: a container that only waits for another is not at fault.
  EmptyContainer final_fate(std::uint32_t id, const State& state) const {
    EmptyContainer fact = state.fact;
    if (fact.fate != Fate::Typed && !state.fed_from.empty())
      fact.fate = state.fed_from == Ids{id} ? Fate::Circular : Fate::Typed;
    return fact;
  }

  bool visit(std::size_t block) {
    if (block == 0)
      ++sweep_;
    const bool has_no_containers = sweep_ > 1 && placeholders_.size() == 1;
    if (has_no_containers || (block != 0 && graph_[block].predecessors.empty()))
      return false;
    is_reached_ = block < typing_.reached.size() && typing_.reached[block];
    changed_ = false;
    variables_ = entry_of(block);
    for (const Step& step : graph_[block].steps)
      run_step(step);
    changed_ |= exits_[block] != variables_;
    exits_[block] = std::move(variables_);
    return changed_;
  }

  Statuses entry_of(std::size_t block) {
    Statuses entry;
    for (const ast::Parameter& parameter : function_.parameters) {
      if (block == 0)
        entry[parameter.name] = {};
    }
    for (const std::size_t from : graph_[block].predecessors) {
      if (!exits_[from])
        continue;
      if (entry.empty()) {
        entry = *exits_[from];
        continue;
      }
      for (const auto& [name, status] : *exits_[from]) {
        const auto [known, is_new] = entry.try_emplace(name, status);
        if (!is_new)
          known->second = join(known->second, status);
      }
    }
    return entry;
  }

  bool is_none(std::uint32_t id) const {
    return placeholders_.at(id).fact.container.kind == Placeholder::Kind::None;
  }

  /// What an operation on the value has to wait for.
  Ids waits(const Status& status) const {
    Ids ids = status.needs;
    for (const std::uint32_t id : status.is) {
      if (placeholders_.at(id).fact.fate == Fate::Typed)
        return {};
      ids.insert(id);
    }
    return ids;
  }

  /// A join has a type as soon as one of its definitions has one.
  Status join(Status left, const Status& right) const {
    const bool is_typed = waits(left).empty() || waits(right).empty();
    left.is.insert(right.is.begin(), right.is.end());
    left.needs.insert(right.needs.begin(), right.needs.end());
    if (is_typed) {
      left.needs.clear();
      std::erase_if(left.is, [&](std::uint32_t id) { return is_none(id); });
      left.is.insert(typed_id_);
    }
    return left;
  }

  void run_step(const Step& step) {
    const ast::Stmt& stmt = *step.statement;
    statement_ = stmt.span;
    if (interpreted_.contains(stmt.span))
      return for_each_bound_name(stmt, [&](std::string_view name) { variables_[name] = {}; });
    if (step.kind == Step::Kind::Evaluate) {
      iterables_[&stmt] = {{}, waits(visit(*step.expression))};
    } else if (step.kind == Step::Kind::Advance) {
      assign(*stmt.as<ast::For>()->target, iterables_[&stmt]);
    } else if (const auto* assignment = stmt.as<ast::Assign>()) {
      run_assignment(*assignment);
    } else if (const auto* update = stmt.as<ast::AugmentedAssign>()) {
      run_update(*update);
    } else if (const auto* definition = stmt.as<ast::FunctionDef>()) {
      capture(*definition->function);
    } else if (!stmt.as<ast::Raise>()) {
      // The body of `with objmode` is plain Python.
      if (stmt.as<ast::With>())
        interpreted_ = stmt.span;
      else
        ast::for_each_expression(stmt, [&](const ast::Expr& expr) { visit(expr); });
      for_each_bound_name(stmt, [&](std::string_view name) { variables_.try_emplace(name); });
    }
  }

  void run_assignment(const ast::Assign& node) {
    if (!node.value)
      return;
    const auto* values = node.value->as<ast::Display>();
    const auto* targets = node.targets.front()->as<ast::Display>();
    if (node.targets.size() == 1 && values && targets &&
        values->items.size() == targets->items.size()) {
      std::vector<Status> parts;
      for (const ast::Expr* value : values->items)
        parts.push_back(visit(*value));
      for (std::size_t i = 0; i < parts.size(); ++i)
        assign(*targets->items[i], parts[i]);
      return;
    }
    const Status status = visit(*node.value);
    for (const ast::Expr* target : node.targets)
      assign(*target, status);
  }

  void run_update(const ast::AugmentedAssign& node) {
    const Status old = visit(*node.target);
    Status result{old.is, waits(visit(*node.value))};
    result.needs.merge(waits(old));
    note_use(old, Fate::FilledByOperator, statement_);
    assign(*node.target, result);
  }

  void assign(const ast::Expr& target, const Status& status) {
    if (const auto* name = target.as<ast::Name>()) {
      variables_[name->id] = status;
      for (const std::uint32_t id : status.is) {
        std::string_view& variable = placeholders_.at(id).fact.container.variable;
        variable = variable.empty() ? name->id : variable;
      }
    } else if (const auto* item = target.as<ast::Subscript>()) {
      Ids needs = waits(status);
      needs.merge(waits(visit(*item->index)));
      note_use(status, Fate::Nested, statement_);
      fill(visit(*item->object), needs, statement_, true);
    } else if (target.as<ast::Attribute>()) {
      fill(status, {}, statement_);
    } else {
      ast::for_each_child(target,
                          [&](const ast::Expr& part) { assign(part, {{}, waits(status)}); });
    }
  }

  /// Something that needs `needs` goes into `container`. An item store types only a dict.
  void fill(const Status& container, const Ids& needs, Span where, bool only_dicts = false) {
    for (const std::uint32_t id : container.is) {
      State& state = placeholders_.at(id);
      const Placeholder::Kind kind = state.fact.container.kind;
      if (state.fact.fate == Fate::Typed || is_none(id) ||
          (only_dicts && kind != Placeholder::Kind::Dict))
        continue;
      state.fact.use = where;
      // `None` has a type, if not the last one.
      if (std::ranges::all_of(needs, [&](std::uint32_t other) { return is_none(other); })) {
        state.fact.fate = Fate::Typed;
        state.fact.container.typed_at = where;
        changed_ = true;
      } else {
        state.fed_from = needs;
      }
    }
  }

  void note_use(const Status& status, Fate fate, Span where) {
    for (const std::uint32_t id : status.is) {
      EmptyContainer& fact = placeholders_.at(id).fact;
      if (fact.fate == Fate::Unfilled) {
        fact.fate = fate;
        fact.use = where;
      }
    }
  }

  /// An inner function is inlined, so whatever it names may be filled.
  void capture(const ast::Function& inner) {
    ast::walk_all(inner.body, [&](const ast::Expr& expr) {
      const auto* name = expr.as<ast::Name>();
      if (name)
        captured_.insert(name->id);
      if (name && variables_.contains(name->id))
        fill(variables_[name->id], {}, inner.name_span);
    });
  }

  Status placeholder(const ast::Expr& expr, Placeholder::Kind kind) {
    const auto [entry, is_new] = placeholders_.try_emplace(expr.span.begin);
    if (is_new)
      entry->second = {{{kind, expr.span}, Fate::Unfilled}, is_reached_};
    return {{expr.span.begin}, {}};
  }

  /// The value of a global such as `np.sum`, or null if the expression is no such thing.
  Value global(const ast::Expr& expr) {
    const ast::Expr* base = &expr;
    while (const auto* member = base->as<ast::Attribute>())
      base = member->object;
    const auto* name = base->as<ast::Name>();
    if (!name || variables_.contains(name->id) || cx_.frame->scope->locals.contains(name->id))
      return {};
    Value value;
    keeping_path(cx_, [&] { value = evaluate(cx_, expr); });
    return value;
  }

  Status visit(const ast::Expr& expr) {
    if (const auto* name = expr.as<ast::Name>()) {
      const auto variable = variables_.find(name->id);
      if (variable == variables_.end())
        return {};
      if (captured_.contains(name->id))
        fill(variable->second, {}, expr.span);
      return variable->second;
    }
    if (expr.as<ast::NoneLiteral>())
      return placeholder(expr, Placeholder::Kind::None);
    if (const auto* list = expr.as<ast::Display>();
        list && list->kind == Collection::List && list->items.empty())
      return placeholder(expr, Placeholder::Kind::List);
    if (const auto* dict = expr.as<ast::DictDisplay>(); dict && dict->items.empty())
      return placeholder(expr, Placeholder::Kind::Dict);
    if (const auto* call = expr.as<ast::Call>())
      return visit_call(expr, *call);
    if (const auto* choice = expr.as<ast::Conditional>()) {
      visit(*choice->test);
      const Status then = visit(*choice->then);
      return join(then, visit(*choice->otherwise));
    }
    if (const auto* loop = expr.as<ast::Comprehension>())
      return visit_comprehension(*loop);
    return visit_other(expr);
  }

  Status visit_other(const ast::Expr& expr) {
    if (const auto* walrus = expr.as<ast::Walrus>()) {
      Status status = visit(*walrus->value);
      assign(*walrus->target, status);
      return status;
    }
    if (const auto* lambda = expr.as<ast::Lambda>())
      capture(*lambda->function);
    // `p = d.append` may be called later, and `x in []` never builds a list.
    const auto* member = expr.as<ast::Attribute>();
    const auto* test = expr.as<ast::Comparison>();
    const bool is_identity = test && test->steps.front().op >= ast::CompareOp::Is;
    Status result;
    ast::for_each_child(expr, [&](const ast::Expr& child) {
      const Status status = visit(child);
      if (member || (is_identity && child.as<ast::Display>()))
        fill(status, {}, expr.span);
      if (expr.as<ast::Display>() || expr.as<ast::DictDisplay>())
        note_use(status, Fate::Nested, {});
      const auto* item = expr.as<ast::Subscript>();
      const bool is_receiver =
          member || (item && &child == item->object) || expr.as<ast::Arithmetic>();
      result.needs.merge(is_receiver ? waits(status) : waits_for_containers(status));
    });
    return result;
  }

  /// As an argument, an index or an item, `None` is a type like any other.
  Ids waits_for_containers(const Status& status) const {
    Ids ids = waits(status);
    std::erase_if(ids, [&](std::uint32_t id) { return is_none(id) && status.is.contains(id); });
    return ids;
  }

  Status visit_comprehension(const ast::Comprehension& node) {
    const llvm::SaveAndRestore outer(variables_);
    for (const ast::Comprehension::Clause& clause : node.clauses) {
      assign(*clause.target, {{}, waits(visit(*clause.iterable))});
      for (const ast::Expr* condition : clause.conditions)
        visit(*condition);
    }
    const Status element = visit(*node.element);
    note_use(element, Fate::Nested, {});
    Status result{{}, waits_for_containers(element)};
    if (node.key)
      result.needs.merge(waits_for_containers(visit(*node.key)));
    return result;
  }

  Status visit_call(const ast::Expr& expr, const ast::Call& call) {
    const Value callee = global(*call.callee);
    const std::string_view name = external_name(callee);
    if (call.arguments.empty() && call.keywords.empty()) {
      if (is_one_of(name, "builtins.list numba.typed.List"))
        return placeholder(expr, Placeholder::Kind::List);
      if (is_one_of(name, "builtins.dict numba.typed.Dict"))
        return placeholder(expr, Placeholder::Kind::Dict);
      if (name == "builtins.set")
        return placeholder(expr, Placeholder::Kind::Set);
    }
    const auto* method = callee ? nullptr : call.callee->as<ast::Attribute>();
    const Status receiver = method ? visit(*method->object) : Status();
    const Jitted* jitted = jitted_of(callee);
    const Options* options = jitted ? &jitted->options : nullptr;
    const bool is_opaque = options
                               ? options->may_inline
                               : !method && !is_one_of(name.substr(0, name.find('.')),
                                                       "builtins numpy heapq math random numba");
    Ids needs;
    const auto pass = [&](const ast::Expr& argument) {
      const Status status = visit(argument);
      if (is_opaque)
        fill(status, {}, expr.span);
      else if (options || name.starts_with("heapq."))
        note_use(status, Fate::FilledByCallee, expr.span);
      else if (method && method->name == "append")
        note_use(status, Fate::Nested, expr.span);
      needs.merge(waits_for_containers(status));
    };
    for (const ast::Expr* argument : call.arguments)
      pass(*argument);
    for (const ast::Keyword& keyword : call.keywords)
      pass(*keyword.value);
    if (method)
      call_method(expr.span, method->name, receiver, needs);
    needs.merge(waits(receiver));
    return {{}, std::move(needs)};
  }

  void call_method(Span call, std::string_view method, const Status& receiver, const Ids& needs) {
    const auto is_set = [&](std::uint32_t id) {
      return placeholders_.at(id).fact.container.kind == Placeholder::Kind::Set;
    };
    if (is_one_of(method, "append insert extend add") ||
        (method == "update" && std::ranges::any_of(receiver.is, is_set)))
      fill(receiver, needs, call);
    else if (is_one_of(method, "setdefault update"))
      note_use(receiver, Fate::FilledByOtherMethod, call);
    // A method of the container itself is found without its element type.
    const bool is_container =
        !std::ranges::all_of(receiver.is, [&](std::uint32_t id) { return is_none(id); });
    const Ids missing = is_container ? Ids() : waits(receiver);
    if (sweep_ == 1 && is_reached_ && !missing.empty())
      early_calls_[call] = {method, missing};
    if (const auto early = early_calls_.find(call); early != early_calls_.end())
      early->second.is_settled = missing.empty();
  }

  Context& cx_;
  const ast::Function& function_;
  const flow::Graph& graph_;
  const Typing& typing_;
  /// Stands, in a join, for a definition that has a type. No expression starts there.
  const std::uint32_t typed_id_ = function_.name_span.begin;
  std::map<std::uint32_t, State> placeholders_{{typed_id_, {}}};
  std::map<Span, EarlyCall> early_calls_;
  std::vector<std::optional<Statuses>> exits_;
  std::map<const ast::Stmt*, Status> iterables_;
  Names captured_;
  Statuses variables_;
  Span statement_;
  Span interpreted_;
  int sweep_ = 0;
  bool is_reached_ = false;
  bool changed_ = false;
};

} // namespace

void record_late_types(Context& cx, const Function& function, const Typing& typing) {
  const llvm::SaveAndRestore frame(cx.frame, &open_frame(cx, function));
  Sweeper(cx, *function.syntax, typing).run();
}

} // namespace kernlint::numba
