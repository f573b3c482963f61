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

std::optional<std::set<std::string_view>> names_in(const BasicBlock& block) {
  std::set<std::string_view> names;
  bool has_closure = false;
  const auto add = [&](const Expr& expr) {
    if (const auto* name = expr.as<Name>())
      names.insert(name->id);
    const auto* comprehension = expr.as<Comprehension>();
    has_closure |=
        expr.as<Lambda>() || (comprehension && comprehension->kind == Collection::Generator);
  };
  for (const Step& step : block.steps) {
    has_closure |= step.statement->as<FunctionDef>() || step.statement->as<ClassDef>();
    for_each_bound_name(*step.statement, [&](std::string_view name) { names.insert(name); });
    for_each_expression(*step.statement, [&](const Expr& expr) { walk(expr, add); });
  }
  return has_closure ? std::nullopt : std::optional(std::move(names));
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
