// What code that we do not follow may have changed.
#include "analyzer/python/evaluator/constructs/classes.h"
#include "analyzer/python/evaluator/evaluate.h"
#include "analyzer/python/evaluator/values/containers.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/SaveAndRestore.h>

namespace kernlint::python {
namespace {

/// What `x`, `x.y` or `x[k]` may be, found without running anything. For `x[k]` that is `x`.
void for_each_referent(Context& cx, const ast::Expr& expr, llvm::function_ref<void(Value)> visit) {
  const auto visit_cell = [&](const Cell* cell) {
    if (const auto* choice = cell ? cell->value.as<Choice>() : nullptr) {
      for (const Alternative& alternative : choice->alternatives)
        visit(alternative.value);
    } else if (cell && cell->value) {
      visit(cell->value);
    }
  };
  if (const auto* name = expr.as<ast::Name>()) {
    visit_cell(find_variable(cx, name->id));
  } else if (const auto* item = expr.as<ast::Subscript>()) {
    for_each_referent(cx, *item->object, [&](Value whole) {
      if (whole.as<Container>() || whole.as<Tuple>())
        escape(cx, whole);
    });
  } else if (const auto* member = expr.as<ast::Attribute>()) {
    for_each_referent(cx, *member->object, [&](Value object) {
      auto* instance = object.as<Instance>();
      if (instance && instance->attributes.contains(member->name))
        visit_cell(&instance->attributes.at(member->name));
    });
  }
}

class Escape {
public:
  Escape(Context& cx, bool mutates) : cx_(cx), mutates_(mutates) {}

  void run(Value first) {
    add(first);
    while (!pending_.empty()) {
      const Value value = pending_.back();
      pending_.pop_back();
      ValueKinds::visit(*value.data, [&](auto& node) { visit(node); });
    }
  }

private:
  void add(Value value) {
    const bool holds_nothing = !value || value.as<Unknown>() || value.as<Number>() ||
                               value.as<Array>() || value.as<Bool>() || value.as<String>() ||
                               value.as<None>();
    if (!holds_nothing && seen_.insert(value.data).second)
      pending_.push_back(value);
  }
  void add(const Values& values) {
    for (const Value value : values)
      add(value);
  }
  void release(Cell& cell) {
    add(cell.value);
    if (mutates_ && !cell.value.as<Unknown>())
      forget(cx_, cell);
  }

  template <typename Immutable>
  void visit(Immutable& /*node*/) {}
  void visit(Container& held) {
    release(held.contents);
    add(held.views);
  }
  void visit(Tuple& items) {
    add(items.items);
    add(items.later);
  }
  void visit(Mapping& mapping) {
    for (const auto& entry : mapping.entries)
      add(entry.second);
  }
  void visit(Choice& choice) {
    for (const Alternative& alternative : choice.alternatives)
      add(alternative.value);
  }
  void visit(Partial& partial) {
    add(partial.callee);
    if (partial.is_method && !mutates_)
      escape(cx_, partial.positional.front());
    add(partial.positional);
    for (const Keyword& keyword : partial.keywords)
      add(keyword.value);
  }
  void visit(Instance& instance) {
    const Class& type = *instance.type.as<Class>();
    if (!mutates_ || type.is_frozen || type.kind == Class::Kind::Enum)
      return;
    write(cx_, instance.opened, none(cx_));
    for (auto& attribute : instance.attributes)
      release(attribute.second);
  }
  void visit(Function& function) {
    // What the functions of a module change was forgotten when it had run.
    if (function.closure->kind != Frame::Kind::Module)
      forget_changes(cx_, *function.syntax, *function.closure);
  }

  Context& cx_;
  bool mutates_;
  llvm::SmallVector<Value, 8> pending_;
  llvm::SmallPtrSet<const Data*, 16> seen_;
};

void forget_all(Context& cx, const Changes& changes) {
  for (const ast::Expr* changed : changes.containers) {
    for_each_referent(cx, *changed, [&](Value value) {
      if (auto* held = value.as<Container>())
        forget(cx, held->contents);
    });
  }
  for (const ast::Expr* changed : changes.attributes) {
    const auto& member = *changed->as<ast::Attribute>();
    for_each_referent(cx, *member.object, [&](Value object) {
      if (object.as<Instance>() || object.as<Unknown>())
        set_attribute(cx, object, member.name, unknown(cx, changed->span));
    });
  }
  for (const std::string_view name : changes.outer_variables) {
    if (Cell* cell = find_variable(cx, name))
      forget(cx, *cell);
  }
}

} // namespace

void escape(Context& cx, Value value) { Escape(cx, true).run(value); }

void escape_functions(Context& cx, Value value) { Escape(cx, false).run(value); }

void forget_changes(Context& cx, const ast::Function& function, Frame& closure) {
  if (std::ranges::find(cx.stack, &function) != cx.stack.end())
    return;
  Frame inside{.kind = Frame::Kind::Function,
               .parent = &closure,
               .module = closure.module,
               .scope = &scope_of(function)};
  const llvm::SaveAndRestore frame(cx.frame, &inside);
  cx.stack.push_back(&function);
  forget_all(cx, changes_in(function));
  cx.stack.pop_back();
}

void forget_changes(Context& cx, const ast::Block& block) {
  const auto [entry, is_new] = cx.changes.try_emplace(&block);
  if (is_new)
    entry->second = changes_in(block);
  forget_all(cx, entry->second);
}

} // namespace kernlint::python
