#include "analyzer/python/syntax/builder.h"
#include "analyzer/support/text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace kernlint::python {
namespace {

using namespace ast;
using Statement = decltype(Stmt::node);

const Expr* field(Builder& builder, Node node, std::string_view name) {
  return build_expression(builder, node.field(name));
}

/// The block that ends a clause, if the clause is there.
Block body_of(Builder& builder, Node clause) {
  return clause ? build_block(builder, clause.children().back()) : Block();
}

Statement assignment(Builder& builder, Node node) {
  Assign result{.annotation = field(builder, node, "type")};
  for (; node && node.type() == "assignment"; node = node.field("right"))
    result.targets.push_back(field(builder, node, "left"));
  result.value = build_expression(builder, node);
  return result;
}

Statement expression_statement(Builder& builder, Node node) {
  const std::vector<Node> parts = node.children();
  const Node first = parts.front();
  if (first.type() == "assignment")
    return assignment(builder, first);
  if (first.type() != "augmented_assignment")
    return ExprStatement{build_elements(builder, parts)};
  std::string_view op = first.field("operator").type();
  op.remove_suffix(1);
  return AugmentedAssign{field(builder, first, "left"), binary_operator(op),
                         field(builder, first, "right")};
}

Statement return_statement(Builder& builder, Node node) {
  return Return{build_expression(builder, node.first_named())};
}

Statement raise_statement(Builder& builder, Node node) {
  return Raise{build_expression(builder, node.first_named()), field(builder, node, "cause")};
}

Statement assert_statement(Builder& builder, Node node) {
  std::vector<Node> parts = node.named_children();
  parts.resize(2);
  return Assert{build_expression(builder, parts[0]), build_expression(builder, parts[1])};
}

Statement delete_statement(Builder& builder, Node node) {
  const Expr* target = build_expression(builder, node.first_named());
  const auto* several = target->as<Display>();
  return Delete{several && node.first_named().type() == "expression_list" ? several->items
                                                                          : Exprs{target}};
}

template <typename Kind>
Statement keyword_statement(Builder& /*builder*/, Node /*node*/) {
  return Kind{};
}

Statement declaration(Builder& builder, Node node) {
  Declaration result{node.type() == "global_statement", {}};
  for (const Node name : node.named_children())
    result.names.push_back(builder.text(name));
  return result;
}

std::string dotted_name(const Builder& builder, Node node) {
  return join(node.named_children(), ".", [&](Node part) { return builder.text(part); });
}

std::vector<ImportedName> imported_names(const Builder& builder, Node node) {
  std::vector<ImportedName> names;
  bool after_keyword = false;
  for (const Node part : node.children()) {
    if (!after_keyword) {
      after_keyword = part.type() == "import";
    } else if (part.type() == "wildcard_import") {
      names.push_back({.name = "*"});
    } else if (part.type() == "dotted_name") {
      names.push_back({dotted_name(builder, part), "", builder.text(part.first_named())});
    } else if (part.type() == "aliased_import") {
      const std::string_view alias = builder.text(part.field("alias"));
      names.push_back({dotted_name(builder, part.field("name")), alias, alias});
    }
  }
  return names;
}

Statement import_statement(Builder& builder, Node node) {
  return Import{imported_names(builder, node)};
}

Statement import_from(Builder& builder, Node node) {
  ImportFrom result{0, "__future__", imported_names(builder, node)};
  const Node module = node.field("module_name");
  if (module && module.type() == "relative_import") {
    const std::vector<Node> parts = module.named_children();
    const std::string_view dots = builder.text(parts.front());
    result.level = static_cast<int>(std::count(dots.begin(), dots.end(), '.'));
    result.module = parts.size() == 2 ? dotted_name(builder, parts.back()) : "";
  } else if (module) {
    result.module = dotted_name(builder, module);
  }
  return result;
}

Statement if_statement(Builder& builder, Node node) {
  If result;
  const auto add_arm = [&](Node arm) {
    result.arms.push_back(
        {field(builder, arm, "condition"), build_block(builder, arm.field("consequence"))});
  };
  add_arm(node);
  for (const Node clause : node.named_children()) {
    if (clause.type() == "elif_clause")
      add_arm(clause);
    else if (clause.type() == "else_clause")
      result.otherwise = body_of(builder, clause);
  }
  return result;
}

Statement while_statement(Builder& builder, Node node) {
  return While{field(builder, node, "condition"), build_block(builder, node.field("body")),
               body_of(builder, node.field("alternative"))};
}

Statement for_statement(Builder& builder, Node node) {
  return For{field(builder, node, "left"), field(builder, node, "right"),
             build_block(builder, node.field("body")), body_of(builder, node.field("alternative"))};
}

Try::Handler handler(Builder& builder, Node clause) {
  const std::vector<Node> parts = clause.children();
  const auto first =
      std::find_if(parts.begin(), parts.end(), [](Node part) { return part.is_named(); });
  const auto stop = std::find_if(parts.begin(), parts.end(), [](Node part) {
    return part.type() == ":" || part.type() == "as";
  });
  Try::Handler result{};
  // `except* E` lost its star in `normalize`, which does not make `E` a starred expression.
  if (first < stop)
    result.type = first + 1 == stop ? build_expression(builder, *first)
                                    : build_elements(builder, {first, stop});
  if (const Expr* alias = std::exchange(builder.alias, nullptr))
    result.name = alias->span.text();
  else if (const Node name = clause.field("alias"))
    result.name = builder.text(name);
  result.body = body_of(builder, clause);
  return result;
}

Statement try_statement(Builder& builder, Node node) {
  Try result{.body = build_block(builder, node.field("body"))};
  for (const Node clause : node.named_children()) {
    if (clause.type() == "except_clause")
      result.handlers.push_back(handler(builder, clause));
    else if (clause.type() == "else_clause")
      result.otherwise = body_of(builder, clause);
    else if (clause.type() == "finally_clause")
      result.finally = body_of(builder, clause);
  }
  if (result.handlers.empty() && result.finally.empty())
    builder.refuse(node);
  return result;
}

Statement with_statement(Builder& builder, Node node) {
  std::vector<Node> items;
  for (const Node item : node.first_named().named_children())
    items.push_back(item.first_named());
  if (items.size() == 1 && items.front().type() == "tuple" && items.front().first_named())
    items = items.front().named_children();
  With result;
  for (const Node item : items) {
    const Expr* context = build_expression(builder, item);
    result.items.push_back({context, std::exchange(builder.alias, nullptr)});
  }
  result.body = build_block(builder, node.field("body"));
  return result;
}

Statement match_statement(Builder& builder, Node node) { return build_match(builder, node); }

Statement type_alias(Builder& builder, Node node) {
  return TypeAlias{builder.text(node.field("left")), field(builder, node, "right")};
}

Statement definition(Builder& builder, Node node) {
  Exprs decorators;
  if (node.type() == "decorated_definition") {
    for (const Node part : node.named_children()) {
      if (part.type() == "decorator")
        decorators.push_back(build_expression(builder, part.first_named()));
    }
    node = node.field("definition");
  }
  const Node name = node.field("name");
  if (node.type() == "class_definition") {
    ClassDef result{.name = builder.text(name), .decorators = std::move(decorators)};
    if (const Node bases = node.field("superclasses"))
      build_arguments(builder, bases, result.bases, result.keywords);
    result.body = build_block(builder, node.field("body"));
    return result;
  }
  Function function{.name = builder.text(name),
                    .name_span = builder.span(name),
                    .span = builder.span(node),
                    .parameters = build_parameters(builder, node.field("parameters")),
                    .returns = field(builder, node, "return_type"),
                    .decorators = std::move(decorators),
                    .body = build_block(builder, node.field("body")),
                    .is_async = builder.text(node).starts_with("async")};
  return FunctionDef{&builder.module.functions.emplace_back(std::move(function))};
}

const std::unordered_map<std::string_view, Statement (*)(Builder&, Node)>& builders() {
  static const std::unordered_map<std::string_view, Statement (*)(Builder&, Node)> table{
      {"expression_statement", expression_statement},
      {"return_statement", return_statement},
      {"raise_statement", raise_statement},
      {"assert_statement", assert_statement},
      {"delete_statement", delete_statement},
      {"pass_statement", keyword_statement<Pass>},
      {"break_statement", keyword_statement<Break>},
      {"continue_statement", keyword_statement<Continue>},
      {"global_statement", declaration},
      {"nonlocal_statement", declaration},
      {"import_statement", import_statement},
      {"import_from_statement", import_from},
      {"future_import_statement", import_from},
      {"if_statement", if_statement},
      {"while_statement", while_statement},
      {"for_statement", for_statement},
      {"try_statement", try_statement},
      {"with_statement", with_statement},
      {"match_statement", match_statement},
      {"type_alias_statement", type_alias},
      {"function_definition", definition},
      {"class_definition", definition},
      {"decorated_definition", definition},
  };
  return table;
}

} // namespace

Block build_block(Builder& builder, Node node) {
  Block block;
  for (const Node child : node.named_children()) {
    const auto build = builders().find(child.type());
    if (build != builders().end())
      block.push_back(builder.statement(builder.span(child), build->second(builder, child)));
    // An `as` that no `with` or `except` took stood where Python allows none.
    if (build == builders().end() || std::exchange(builder.alias, nullptr))
      builder.refuse(child);
  }
  return block;
}

} // namespace kernlint::python
