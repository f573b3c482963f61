#include "analyzer/models/jax/pytree.h"

#include "analyzer/models/models.h"
#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>

namespace kernlint::python {
namespace {

using ast::Collection;
using Kind = TreeNode::Kind;

Tree tree_of_items(Value value, const Tuple& items) {
  Tree tree{{value.as<Container>() ? Kind::List : Kind::Tuple}, items.items, items.later, value};
  tree.node.complete = !items.is_open;
  const auto* type = value.as<Tuple>() ? items.type.as<Class>() : nullptr;
  if (type) {
    tree.node.kind = Kind::Record;
    tree.node.type_name = type->name;
  }
  for (std::size_t i = 0; i < items.items.size(); ++i)
    tree.node.steps.push_back(type ? concat('.', type->fields[i].name) : concat('[', i, ']'));
  return tree;
}

Tree tree_of_entries(Value value, const Mapping& mapping) {
  std::map<std::string, Value> sorted;
  for (const auto& [key, child] : mapping.entries) {
    const auto text = constant_text(key);
    if (!text)
      return {.value = value};
    sorted[concat('[', *text, ']')] = child;
  }
  Tree tree{.node = {.kind = Kind::Dict, .complete = !mapping.is_open}, .value = value};
  for (const auto& [step, child] : sorted) {
    tree.node.steps.push_back(step);
    tree.children.push_back(child);
  }
  return tree;
}

Value rebuild(Context& cx, const Tree& tree, Values children) {
  const Span origin = tree.value.origin;
  if (tree.node.kind == Kind::List)
    return list(cx, std::move(children), origin);
  if (tree.node.kind != Kind::Dict) {
    const auto* items = tree.value.as<Tuple>();
    return make(cx, Tuple{.items = std::move(children), .type = items ? items->type : Value()},
                origin);
  }
  return with_entries(cx, tree.value, [&](Mapping mapping) {
    for (auto& [key, child] : mapping.entries) {
      const auto step =
          std::ranges::find(tree.node.steps, concat('[', constant_text(key).value_or(""), ']'));
      child =
          step == tree.node.steps.end() ? unknown(cx) : children[step - tree.node.steps.begin()];
    }
    // JAX sorts the keys.
    stable_sort_by(mapping.entries, [](const auto& entry) {
      const auto* number = entry.first.template as<Number>();
      const auto* text = entry.first.template as<String>();
      return std::pair(number ? number->integer.offset() : 0, text ? text->text : "");
    });
    return container(cx, Collection::Dict, make(cx, std::move(mapping)), origin);
  });
}

Value child_at(Context& cx, Value value, const std::string& step) {
  const Value child = with_tree(cx, value, [&](const Tree& tree) {
    const auto found = std::ranges::find(tree.node.steps, step);
    return found == tree.node.steps.end() ? Value()
                                          : tree.children[found - tree.node.steps.begin()];
  });
  return child ? child : unknown(cx, value.origin);
}

Value tree_map(Context& cx, const Call& call) {
  if (call.positional.size() < 2 || call.is_open() || !is_absent(call.keyword("is_leaf")))
    return {};
  const auto apply = [&](const Values& leaves) {
    return call_with(cx, call.argument(0), leaves, call.span);
  };
  return map_trees(cx, call.after(1).positional, apply,
                   [&](const Values& /*trees*/) { return unknown(cx, call.span); });
}

Value leaves_of(Context& cx, Value value, Span span) {
  const Value leaves = with_tree(cx, value, [&](const Tree& tree) {
    if (tree.node.kind == Kind::Leaf)
      return tuple(cx, {tree.value});
    if (tree.node.kind == Kind::Unknown || !tree.node.complete)
      return make(cx, Tuple{.is_open = true});
    Value all = tuple(cx, {});
    for (const Value child : tree.children)
      all = binary(cx, ast::BinaryOp::Add, all, leaves_of(cx, child, span), span);
    return all;
  });
  return leaves ? leaves : unknown(cx, span);
}

} // namespace

Value with_tree(Context& cx, Value value, llvm::function_ref<Value(const Tree&)> use) {
  // A list can hold itself.
  constexpr std::uint32_t cost = 100;
  const llvm::SaveAndRestore depth(cx.depth, cx.depth + cost);
  if (exceeds(cx.depth > max_evaluation_depth, Budget::ContainerSize) || !step(cx))
    return use({.value = unknown(cx, value.origin)});
  return split(cx, value, [&](Value one) {
    if (is_sequence(one))
      return with_items(cx, one,
                        [&](const Tuple& items) { return use(tree_of_items(one, items)); });
    if (is_container(one, Collection::Dict))
      return with_entries(cx, one,
                          [&](const Mapping& all) { return use(tree_of_entries(one, all)); });
    const auto as = [&](Kind kind) { return use({.node = {kind}, .value = one}); };
    if (const auto* opaque = one.as<Unknown>();
        opaque && (opaque->is_none || opaque->is_optional)) {
      // A default of `None` is a call that anyone may make.
      const Condition is_absent = opaque->is_optional ? test_for_none(cx, one) : *opaque->is_none;
      Value absent;
      const auto if_none = [&] {
        return absent = use({{Kind::None}, {}, {}, none(cx, one.origin)});
      };
      Value present;
      const Value either =
          fork(cx, is_absent, {}, if_none, [&] { return present = as(Kind::Unknown); });
      return absent || present ? either : Value();
    }
    if (one.as<None>())
      return as(Kind::None);
    const bool is_leaf = one.as<Array>() || one.as<Number>() || one.as<Bool>() ||
                         one.as<Record>() || (one.as<Native>() && is_array(one));
    return as(is_leaf ? Kind::Leaf : Kind::Unknown);
  });
}

Value map_trees(Context& cx, const Values& trees, llvm::function_ref<Value(const Values&)> replace,
                llvm::function_ref<Value(const Values&)> on_unknown) {
  const Value mapped = with_tree(cx, trees.front(), [&](const Tree& tree) {
    Values here = trees;
    here.front() = tree.value;
    if (tree.node.kind == Kind::None)
      return tree.value;
    if (tree.node.kind == Kind::Leaf)
      return replace(here);
    if (tree.node.kind == Kind::Unknown)
      return on_unknown(here);
    if (!tree.node.complete)
      return something(cx, tree.value.origin);
    Values children;
    for (std::size_t i = 0; i < tree.children.size(); ++i) {
      here.front() = tree.children[i];
      for (std::size_t other = 1; other < trees.size(); ++other)
        here[other] = child_at(cx, trees[other], tree.node.steps[i]);
      children.push_back(map_trees(cx, here, replace, on_unknown));
    }
    return rebuild(cx, tree, std::move(children));
  });
  return mapped ? mapped : unknown(cx, trees.front().origin);
}

Value map_leaves(Context& cx, Value value, llvm::function_ref<Value(Value)> replace) {
  const auto on_unknown = [&](const Values& trees) {
    const auto* opaque = trees.front().as<Unknown>();
    if (opaque && opaque->is_array)
      return replace(trees.front());
    // Where it may be `None`, that path has been split off.
    return opaque && !opaque->is_none ? unknown(cx, value.origin) : something(cx, value.origin);
  };
  return map_trees(
      cx, {value}, [&](const Values& leaves) { return replace(leaves.front()); }, on_unknown);
}

void add_pytrees(Library& library) {
  library.add("jax.tree", "map", tree_map);
  library.add("jax jax.tree_util", "tree_map", tree_map);
  const auto leaves = [](Context& cx, const Call& call) {
    if (call.positional.size() != 1 || !call.keywords.empty())
      return Value();
    return collect(cx, Collection::List, leaves_of(cx, call.argument(0), call.span), call.span);
  };
  library.add("jax.tree", "leaves", leaves);
  library.add("jax.tree_util", "tree_leaves", leaves);
  library.add("jax.tree_util", "register_pytree_node_class register_dataclass register_static",
              pass_through);
}

} // namespace kernlint::python
