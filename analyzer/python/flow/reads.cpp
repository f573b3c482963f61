#include "analyzer/python/flow/reads.h"

#include "analyzer/python/names/scope.h"
#include "analyzer/python/syntax/walk.h"

#include <algorithm>

namespace kernlint::python::flow {
namespace {

using namespace ast;

void add_reads(const Expr& expr, std::string_view name, std::vector<Span>& reads) {
  const auto* comprehension = expr.as<Comprehension>();
  const auto binds = [&](const Comprehension::Clause& clause) {
    return has_name(*clause.target, name);
  };
  if (is_name(expr, name))
    reads.push_back(expr.span);
  else if (const auto* walrus = expr.as<Walrus>())
    add_reads(*walrus->value, name, reads);
  else if (!comprehension || std::ranges::none_of(comprehension->clauses, binds))
    for_each_child(expr, [&](const Expr& child) { add_reads(child, name, reads); });
}

void add_target_reads(const Expr& target, std::string_view name, std::vector<Span>& reads) {
  if (target.as<Display>() || target.as<Starred>())
    for_each_child(target, [&](const Expr& item) { add_target_reads(item, name, reads); });
  else if (!target.as<Name>())
    add_reads(target, name, reads);
}

bool writes(const Step& step, std::string_view name) {
  bool found = false;
  if (step.kind != Step::Kind::Evaluate || !step.statement->as<For>())
    for_each_bound_name(*step.statement, [&](std::string_view bound) { found |= bound == name; });
  return found;
}

} // namespace

std::vector<Span> reads_in(const Step& step, std::string_view name) {
  std::vector<Span> reads;
  const auto* assignment = step.statement->as<Assign>();
  if (step.kind == Step::Kind::Evaluate) {
    add_reads(*step.expression, name, reads);
  } else if (assignment && assignment->value) {
    add_reads(*assignment->value, name, reads);
    for (const Expr* target : assignment->targets)
      add_target_reads(*target, name, reads);
  } else if (step.kind == Step::Kind::Statement && !assignment) {
    for_each_expression(*step.statement, [&](const Expr& expr) { add_reads(expr, name, reads); });
  }
  return reads;
}

BlockUses uses_in(const BasicBlock& block) {
  BlockUses uses;
  Names assigned;
  const auto read = [&](const Expr& root) {
    walk(root, [&](const Expr& expr) {
      if (const auto* name = expr.as<Name>(); name && !assigned.contains(name->id))
        uses.reads.insert(name->id);
      const auto* comprehension = expr.as<Comprehension>();
      uses.has_closure |=
          expr.as<Lambda>() || (comprehension && comprehension->kind == Collection::Generator);
    });
  };
  const auto assign = [&](const Expr& target) {
    if (const auto* name = target.as<Name>())
      assigned.insert(name->id);
    else
      read(target);
  };
  for (const Step& step : block.steps) {
    const Stmt& stmt = *step.statement;
    uses.has_closure |= stmt.as<FunctionDef>() || stmt.as<ClassDef>();
    for_each_bound_name(stmt, [&](std::string_view name) { uses.writes.insert(name); });
    if (const auto* assignment = stmt.as<Assign>(); assignment && assignment->value) {
      read(*assignment->value);
      for (const Expr* target : assignment->targets)
        assign(*target);
    } else if (step.kind == Step::Kind::Evaluate) {
      read(*step.expression);
    } else if (step.kind == Step::Kind::Advance) {
      read(*stmt.as<For>()->iterable);
      assign(*stmt.as<For>()->target);
    } else {
      for_each_expression(stmt, read);
    }
  }
  // A write that may not happen leaves the old value.
  for (const std::string_view name : uses.writes) {
    if (!assigned.contains(name))
      uses.reads.insert(name);
  }
  return uses;
}

Span find_read(const Graph& graph, std::size_t from, std::string_view name,
               llvm::function_ref<bool(std::size_t)> may_enter) {
  std::set<std::size_t> pending{from};
  std::set<std::size_t> seen{from};
  while (!pending.empty()) {
    const BasicBlock& block = graph[pending.extract(pending.begin()).value()];
    bool is_dead = false;
    for (const Step& step : block.steps) {
      if (const std::vector<Span> reads = reads_in(step, name); !reads.empty())
        return reads.front();
      if (is_dead = writes(step, name); is_dead)
        break;
    }
    for (const std::size_t next : block.successors) {
      if (!is_dead && may_enter(next) && seen.insert(next).second)
        pending.insert(next);
    }
  }
  return {};
}

} // namespace kernlint::python::flow
