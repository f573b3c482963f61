#include "analyzer/frameworks/numba/checks/checks.h"
#include "analyzer/python/flow/reads.h"
#include "analyzer/python/syntax/walk.h"

namespace kernlint::numba {
namespace {

Names array_parameters_of(const ast::Function& function) {
  Names with_shape;
  Names others;
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    const auto* member = expr.as<ast::Attribute>();
    const auto* test = expr.as<ast::Comparison>();
    const auto* name = member ? member->object->as<ast::Name>()
                       : test ? test->first->as<ast::Name>()
                              : nullptr;
    if (!name || std::ranges::count(function.parameters, name->id, &ast::Parameter::name) == 0)
      return;
    if (member && is_one_of(member->name, "shape size ndim"))
      with_shape.insert(name->id);
    else if (member ? !is_array_attribute(member->name)
                    : test->steps.front().operand->as<ast::NoneLiteral>() != nullptr)
      others.insert(name->id);
  });
  std::erase_if(with_shape, [&](std::string_view name) { return others.contains(name); });
  return with_shape;
}

std::vector<Structure::Uses> uses_by_block(const flow::Graph& graph, const Scope& scope) {
  const auto slots_of = [&](const Names& names) {
    std::vector<std::uint32_t> slots;
    for (const std::string_view name : names) {
      if (const std::uint32_t slot = scope.slots.find(name); slot != NameTable::absent)
        slots.push_back(slot);
    }
    return slots;
  };
  std::vector<Structure::Uses> all;
  bool has_closure = false;
  for (const flow::BasicBlock& block : graph) {
    const flow::BlockUses uses = flow::uses_in(block);
    has_closure |= uses.has_closure;
    all.push_back({slots_of(uses.reads), slots_of(uses.writes),
                   slots_of(block.loop ? bound_names({block.loop}) : Names())});
  }
  // A closure may read or write any variable, wherever it is called.
  for (Structure::Uses& uses : std::span(all).first(has_closure ? all.size() : 0))
    uses.reads = uses.writes = slots_of(scope.locals);
  return all;
}

Structure find_structure(const ast::Function& function) {
  Structure structure{.graph = flow::build_graph(function.body),
                      .array_parameters = array_parameters_of(function)};
  structure.uses = uses_by_block(structure.graph, scope_of(function));
  for (const ast::Parameter& parameter : function.parameters)
    ++structure.assignments[parameter.name];
  ast::walk(function.body, [&](const ast::Stmt& stmt) {
    for_each_bound_name(stmt, [&](std::string_view name) { ++structure.assignments[name]; });
    const auto* assignment = stmt.as<ast::Assign>();
    if (assignment && assignment->value && assignment->targets.front()->as<ast::Name>())
      structure.definitions.emplace_back(assignment->targets.front()->as<ast::Name>()->id,
                                         assignment->value);
    if (const auto* with = stmt.as<ast::With>())
      ast::walk(with->body, [&](const ast::Stmt& inner) { structure.interpreted.insert(&inner); });
  });
  std::erase_if(structure.definitions,
                [&](const auto& one) { return !structure.is_assigned_once(one.first); });
  ast::walk_all(function.body, [&](const ast::Expr& expr) {
    structure.has_slices |= expr.as<ast::Slice>() != nullptr;
    structure.has_subscript |=
        expr.as<ast::Subscript>() && expr.as<ast::Subscript>()->object->as<ast::Name>();
  });
  return structure;
}

} // namespace

const Structure& structure_of(Context& cx, const ast::Function& function) {
  struct Structures : std::unordered_map<const ast::Function*, Structure> {};
  const auto [entry, is_new] = state_of<Structures>(cx).try_emplace(&function);
  if (is_new)
    entry->second = find_structure(function);
  return entry->second;
}

} // namespace kernlint::numba
