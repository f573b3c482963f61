// One symbolic walk over the body. A variable that differs between the ways to a place gets a new
// symbol there, and one that a loop writes gets a new symbol at the loop's head.
#include "analyzer/analyses/symbolic/summary.h"

#include "analyzer/analyses/symbolic/terms.h"
#include "analyzer/domain/interval.h"
#include "analyzer/ir/walk.h"

#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::analyses {
namespace {

using namespace ir;
using Local = Summary::Local;

class Walker {
public:
  explicit Walker(Summary& into)
      : result_(into), structure_(into.structure), body_(into.kernel.body),
        terms_(body_.operations.size(), Term{.is_opaque = true}),
        variables_(body_.variables.size(), Term{.is_opaque = true}),
        reads_(body_.variables.size()) {
    for (const Operation& operation : body_.operations) {
      if (const auto* read = operation.as<Read>())
        ++reads_[index_of(read->variable)];
    }
  }

  void run(const Block& block) {
    for (const OpId id : block) {
      if (is_reachable_)
        std::visit([&](const auto& node) { visit(id, node); }, body_[id].node);
    }
  }

private:
  using Variables = std::map<VariableId, Term>;

  Size new_local(Local local, Interval range = {}) {
    const Size symbol = result_.sizes.symbol("?", range);
    if (!levels_.empty())
      local.loop = levels_.back().loop;
    result_.locals[*symbol.atom()] = std::move(local);
    return symbol;
  }

  /// A value that is used as a number gets a symbol, if it has no size.
  const Term& number(OpId id) {
    Term& term = terms_[index_of(id)];
    if (term.number.is_unknown() && !body_[id].type.is_inexact()) {
      Local local{.is_uniform = !structure_[id].is_varying, .is_opaque = term.is_opaque};
      for_each_operand(body_[id], [&](OpId operand) {
        add_symbols(terms_[index_of(operand)].number, local.sources);
      });
      if (body_[id].as<Load>())
        local.load = id;
      else if (const auto* cast = body_[id].as<Compute>();
               cast && cast->op == Operator::Cast &&
               body_[cast->operands.front()].type.is_inexact())
        local.rounding = id;
      const Interval range = term.is_flag ? Interval{0, 1}
                             : local.load ? range_of_type(body_[id].type)
                                          : Interval();
      term.number = new_local(std::move(local), range);
    }
    return term;
  }

  Operand operand(OpId id) {
    const Term& term = number(id);
    return {term, body_[id].type.kind == DType::Kind::Unsigned && may_be_negative(term.number)};
  }

  /// An input that is converted to an unsigned type is taken to be a size.
  static bool may_be_negative(Size size) {
    return !size.is_unknown() && !is_at_least(range_of(size), 0) &&
           (size.offset() < 0 ||
            std::ranges::any_of(size.terms(), [](const auto& term) { return term.second < 0; }));
  }

  Term term_of(Size size) {
    Term term{.is_opaque = size.is_unknown()};
    term.number = substitute(size, [&](AtomId id) -> std::optional<Size> {
      if (const auto counter = counters_.find(id); counter != counters_.end())
        return counter->second;
      if (result_.sizes.atom(id).kind != Atom::Kind::Symbol || structure_.is_input(id) ||
          result_.locals.contains(id))
        return std::nullopt;
      term.is_opaque = true;
      return new_local({.is_opaque = true}, result_.sizes.atom(id).range);
    });
    return term;
  }

  void require(const Formula& formula, Span span) {
    is_reachable_ &= !formula.is_false();
    if (formula.kind() != Formula::Kind::All)
      path_.push_back({formula, span});
    else
      std::ranges::for_each(formula.parts(), [&](const Formula& part) { require(part, span); });
  }

  void assume(const Formula& formula) {
    if (depth_ == 0 && std::ranges::all_of(symbols_of(formula),
                                           [&](AtomId id) { return structure_.is_input(id); }))
      result_.assumptions.push_back(formula);
  }

  void add_access(OpId id, const Access& access) {
    Summary::Access entry{id, access.buffer, std::nullopt, path_, levels_};
    if (access.subscripts)
      entry.index.emplace();
    for (const Subscript& subscript : access.subscripts.value_or(std::vector<Subscript>())) {
      Size position = number(subscript.start).number;
      if (subscript.length) {
        const Size offset = new_local({}, {.low = 0});
        entry.path.push_back({Formula::at_most(offset + 1, term_of(*subscript.length).number)});
        position = position + (offset * term_of(subscript.step).number);
      }
      entry.index->push_back(position);
    }
    result_.accesses.push_back(std::move(entry));
  }

  template <typename Node>
  void visit(OpId id, const Node& node) {
    if constexpr (requires { node.access; })
      add_access(id, node.access);
  }
  void visit(OpId id, const Integer& node) { terms_[index_of(id)] = term_of(node.value); }
  void visit(OpId id, const Argument& node) { terms_[index_of(id)] = {node.value}; }
  void visit(OpId id, const Real& /*node*/) { terms_[index_of(id)] = {}; }
  void visit(OpId id, const Read& node) {
    terms_[index_of(id)] = convert(variables_[index_of(node.variable)], body_[id].type);
  }
  void visit(OpId /*id*/, const Write& node) {
    variables_[index_of(node.variable)] =
        body_[node.value].type.is_integer() ? number(node.value) : terms_[index_of(node.value)];
  }

  void visit(OpId id, const ParallelId& node) {
    const bool is_thread = node.level == ParallelId::Level::Thread;
    result_.locals[*node.symbol.atom()] = {
        .kind = is_thread ? Local::Kind::ThreadId : Local::Kind::BlockId, .is_uniform = !is_thread};
    terms_[index_of(id)] = {node.symbol};
    require(Formula::within(node.symbol, term_of(node.start).number, term_of(node.stop).number),
            {});
  }

  void visit(OpId id, const Compute& node) {
    const bool is_opaque = std::ranges::any_of(
        node.operands, [&](OpId each) { return terms_[index_of(each)].is_opaque; });
    if (body_[id].type.is_inexact() || node.operands.empty())
      terms_[index_of(id)] = {.is_opaque = is_opaque};
    else
      terms_[index_of(id)] = compute(node.op, body_[id].type, operand(node.operands.front()),
                                     operand(node.operands.back()));
    if (const Size value = terms_[index_of(id)].number;
        node.op == Operator::Multiply && !value.is_unknown() && !value.constant())
      result_.products.emplace_back(id, value);
    else if ((node.op == Operator::Less && value == 1) ||
             (node.op == Operator::GreaterEqual && value == 0))
      result_.idle_tests.push_back(
          {id, number(node.operands.front()).number, number(node.operands.back()).number});
  }

  void visit(OpId /*id*/, const Barrier& node) {
    if (node.scope == Barrier::Scope::Block && !levels_.empty() && depth_ == loop_depth_)
      ++levels_.back().segment;
  }

  void visit(OpId id, const Assume& node) {
    assume(when(terms_[index_of(node.condition)], true));
    require(when(terms_[index_of(node.condition)], true), body_[id].span);
  }

  void visit(OpId /*id*/, const Exit& node) {
    has_raised_ = node.kind == Exit::Kind::Raise;
    is_reachable_ = false;
    if (node.kind == Exit::Kind::Return && results_)
      returns_.push_back(values_of(*results_));
  }

  Variables values_of(const std::set<VariableId>& variables) const {
    Variables values;
    for (const VariableId variable : variables)
      values[variable] = variables_[index_of(variable)];
    return values;
  }

  void restore(const Variables& values) {
    for (const auto& [variable, term] : values)
      variables_[index_of(variable)] = term;
  }

  /// `first` where `choice` is true, and `second` where it is false.
  Term merge(const Term& choice, const Term& first, const Term& second) {
    if (first.number == second.number && !first.number.is_unknown())
      return first;
    const Formula yes = when(choice, true);
    const Formula no = when(choice, false);
    const auto either = [&](bool truth) {
      return (yes && when(first, truth)) || (no && when(second, truth));
    };
    Term both{.is_opaque = choice.is_opaque || first.is_opaque || second.is_opaque};
    if (first.is_flag || second.is_flag) {
      const auto is_flag = [](const Term& term) {
        return term.is_flag || term.number == 0 || term.number == 1;
      };
      if (is_flag(first) && is_flag(second))
        return {Size::unknown(), either(true), either(false), both.is_opaque, true};
    }
    if (first.number.is_unknown() || second.number.is_unknown())
      return both;
    both.number = new_local({.is_opaque = both.is_opaque},
                            {std::min(range_of(first.number).low, range_of(second.number).low)});
    Local& local = result_.locals.at(*both.number.atom());
    local.definition = (yes && Formula::equal(both.number, first.number)) ||
                       (no && Formula::equal(both.number, second.number));
    add_symbols(first.number, local.sources);
    add_symbols(second.number, local.sources);
    add_symbols(yes, local.sources);
    return both;
  }

  void visit(OpId id, const Branch& node) {
    struct Arm {
      bool goes_on;
      bool has_raised;
      Variables values;
      std::vector<Summary::Guard> path;
    };
    const Term choice = terms_[index_of(node.condition)];
    const Variables before = values_of(structure_[id].written);
    const auto run_arm = [&](const Block& block, bool truth) {
      const llvm::SaveAndRestore<std::vector<Summary::Guard>> outer(path_);
      const llvm::SaveAndRestore<int> nesting(depth_, depth_ + 1);
      restore(before);
      is_reachable_ = true;
      has_raised_ = false;
      const Span span = body_[node.condition].span.or_else(body_[id].span);
      require(when(choice, truth), span);
      if (when(choice, true).is_true() && when(choice, false).is_true())
        path_.push_back({{}, span, choice.is_opaque});
      run(block);
      return Arm{is_reachable_, has_raised_ && !structure_[id].returns,
                 values_of(structure_[id].written), path_};
    };
    const Arm then = run_arm(node.then, true);
    const Arm otherwise = run_arm(node.otherwise, false);
    is_reachable_ = then.goes_on || otherwise.goes_on;
    has_raised_ = false;
    if (then.goes_on && otherwise.goes_on) {
      for (const auto& [variable, term] : then.values)
        variables_[index_of(variable)] = merge(choice, term, otherwise.values.at(variable));
      return;
    }
    if ((then.goes_on ? otherwise : then).has_raised && !has_left_)
      assume(when(choice, then.goes_on));
    has_left_ |= structure_[id].returns;
    restore((then.goes_on ? then : otherwise).values);
    path_ = (then.goes_on ? then : otherwise).path;
  }

  /// The variables that a call writes, without its own locals.
  std::set<VariableId> results_of(OpId id, const Call& call) const {
    std::set<VariableId> results = structure_[id].written;
    llvm::DenseMap<std::size_t, int> inside;
    walk(body_, call.body, [&](OpId each) {
      if (const auto* read = body_[each].as<Read>())
        ++inside[index_of(read->variable)];
    });
    std::erase_if(results, [&](VariableId one) {
      return inside.lookup(index_of(one)) == reads_[index_of(one)];
    });
    return results;
  }

  void visit(OpId id, const Call& node) {
    const llvm::SaveAndRestore<std::vector<Variables>> outer(returns_, {});
    const std::set<VariableId> results = results_of(id, node);
    const llvm::SaveAndRestore running(results_, &results);
    const llvm::SaveAndRestore<std::vector<Summary::Guard>> path(path_);
    const bool leaves_early = std::ranges::any_of(node.body, [&](OpId each) {
      return structure_[each].returns && !body_[each].as<Exit>() && !body_[each].as<Call>();
    });
    const llvm::SaveAndRestore<int> nesting(depth_, depth_ + (leaves_early ? 1 : 0));
    run(node.body);
    if (is_reachable_)
      returns_.push_back(values_of(results));
    is_reachable_ = !returns_.empty();
    for (const auto& [variable, first] : is_reachable_ ? returns_.front() : Variables()) {
      Term& term = variables_[index_of(variable)] = first;
      for (const Variables& other : std::span(returns_).subspan(1))
        term = merge({}, term, other.at(variable));
    }
  }

  /// Gives each variable that the loop writes a symbol, and lists these in `symbols`.
  void generalize(OpId loop, std::map<VariableId, std::vector<AtomId>>& symbols) {
    for (const VariableId variable : structure_[loop].written) {
      Term& term = variables_[index_of(variable)];
      if (!term.number.is_unknown() || (!term.is_opaque && !term.is_flag)) {
        term.number = new_local({.is_uniform = !structure_.varying_variables[index_of(variable)],
                                 .is_opaque = term.is_opaque,
                                 .sources = symbols_of(term.number)});
        symbols[variable].push_back(*term.number.atom());
      }
      term = {.number = term.number, .is_opaque = term.is_opaque || term.number.is_unknown()};
    }
  }

  void enter_range(OpId id, const Loop::Range& range, const std::array<Term, 3>& bounds) {
    const auto& [start, stop, step] = bounds;
    const Size iteration = new_local(
        {.kind = Local::Kind::Iteration, .is_uniform = !structure_[id].is_varying}, {.low = 0});
    const Size counter = start.number + (iteration * step.number);
    levels_.back().iteration = iteration;
    result_.ranges[id] = {start.number, stop.number, step.number, iteration};
    if (range.counter.atom())
      counters_[*range.counter.atom()] = counter;
    const Formula rises =
        Formula::at_most(1, step.number) && Formula::within(counter, start.number, stop.number);
    const Formula falls = Formula::at_most(step.number, -1) &&
                          Formula::within(counter, stop.number + 1, start.number + 1);
    require(rises || falls, body_[id].span);
  }

  void visit(OpId id, const Loop& node) {
    std::array<Term, 3> bounds;
    if (node.range)
      bounds = {number(node.range->start), number(node.range->stop), number(node.range->step)};
    std::map<VariableId, std::vector<AtomId>> carried;
    const Variables before = values_of(structure_[id].written);
    {
      const llvm::SaveAndRestore<std::vector<Summary::Guard>> path(path_);
      const llvm::SaveAndRestore<int> nesting(depth_, depth_ + 1);
      const llvm::SaveAndRestore<int> head(loop_depth_, depth_);
      levels_.push_back({id, Size::unknown()});
      generalize(id, carried);
      if (node.range)
        enter_range(id, *node.range, bounds);
      run(node.body);
      result_.segments[id] =
          structure_[id].continues || structure_[id].is_varying ? 0 : levels_.back().segment;
      levels_.pop_back();
    }
    if (node.range && node.range->counter.atom())
      counters_.erase(*node.range->counter.atom());
    const Variables after = values_of(structure_[id].written);
    restore(before);
    generalize(id, carried);
    for (const auto& [variable, symbols] : carried) {
      for (const AtomId symbol : symbols) {
        add_symbols(after.at(variable).number, result_.locals.at(symbol).sources);
        result_.locals.at(symbol).is_opaque |= after.at(variable).is_opaque;
      }
    }
    is_reachable_ = true;
  }

  Summary& result_;
  const Structure& structure_;
  const Body& body_;
  std::vector<Term> terms_;
  std::vector<Term> variables_;
  /// How many operations read each variable.
  std::vector<int> reads_;
  std::map<AtomId, Size> counters_;
  std::vector<Summary::Guard> path_;
  std::vector<Summary::Level> levels_;
  /// The results of the running call, and their values at each of its returns.
  const std::set<VariableId>* results_ = nullptr;
  std::vector<Variables> returns_;
  /// How many conditions stand around this place, and around the innermost loop's body.
  int depth_ = 0;
  int loop_depth_ = 0;
  bool is_reachable_ = true;
  bool has_raised_ = false;
  /// Some threads may have returned.
  bool has_left_ = false;
};

} // namespace

Summary::Summary(const Kernel& of, const Structure& with, SizeTable& table)
    : kernel(of), structure(with), sizes(table) {
  for (const Size assumed : kernel.assumptions)
    assumptions.push_back(Formula::at_most(0, assumed));
  Walker(*this).run(kernel.body.block);
}

Symbols Summary::closure(Symbols symbols) const {
  for (std::vector<AtomId> pending(symbols.begin(), symbols.end()); !pending.empty();) {
    const auto local = locals.find(pending.back());
    pending.pop_back();
    if (local != locals.end())
      std::ranges::copy_if(local->second.sources, std::back_inserter(pending),
                           [&](AtomId source) { return symbols.insert(source).second; });
  }
  return symbols;
}

Symbols Summary::index_symbols(const Access& access) const {
  Symbols symbols;
  for (const Size size : access.index.value_or(std::vector<Size>()))
    add_symbols(size, symbols);
  return symbols;
}

bool Summary::has_known_index(const Access& access) const {
  return access.index && std::ranges::none_of(*access.index, &Size::is_unknown) &&
         std::ranges::none_of(closure(index_symbols(access)), [&](AtomId id) {
           return locals.contains(id) && locals.at(id).is_opaque;
         });
}

const Summary::Access* Summary::access_at(OpId op) const {
  const auto access = std::ranges::find(accesses, op, &Access::op);
  return access == accesses.end() ? nullptr : &*access;
}

std::vector<Formula> Summary::premises(const Access& access) const {
  std::vector<Formula> formulas;
  Symbols symbols = index_symbols(access);
  for (const Guard& guard : access.path) {
    formulas.push_back(guard.formula);
    add_symbols(guard.formula, symbols);
  }
  for (const Formula& assumed : assumptions) {
    if (std::ranges::any_of(symbols_of(assumed), [&](AtomId id) { return symbols.contains(id); }))
      formulas.push_back(assumed);
  }
  for (const AtomId symbol : symbols) {
    if (const auto local = locals.find(symbol); local != locals.end())
      formulas.push_back(local->second.definition);
  }
  return formulas;
}

} // namespace kernlint::analyses
