#include "analyzer/python/syntax/concrete_tree.h"

#include <algorithm>
#include <memory>

extern "C" const TSLanguage* tree_sitter_python();

namespace kernlint::python {
namespace {

TSParser* thread_parser() {
  thread_local const std::unique_ptr<TSParser, void (*)(TSParser*)> parser = [] {
    TSParser* made = ts_parser_new();
    ts_parser_set_language(made, tree_sitter_python());
    return std::unique_ptr<TSParser, void (*)(TSParser*)>(made, ts_parser_delete);
  }();
  return parser.get();
}

} // namespace

std::vector<Node> Node::children() const {
  std::vector<Node> children;
  children.reserve(ts_node_child_count(node_));
  TSTreeCursor cursor = ts_tree_cursor_new(node_);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor))
    children.emplace_back(ts_tree_cursor_current_node(&cursor), base_);
  ts_tree_cursor_delete(&cursor);
  return children;
}

std::vector<Node> Node::named_children() const {
  std::vector<Node> named = children();
  std::erase_if(named, [](const Node& child) { return !child.is_named(); });
  return named;
}

Node Node::field(std::string_view name) const {
  return {ts_node_child_by_field_name(node_, name.data(), static_cast<std::uint32_t>(name.size())),
          base_};
}

ConcreteTree::ConcreteTree(std::string_view text)
    : tree_(ts_parser_parse_string(thread_parser(), nullptr, text.data(),
                                   static_cast<std::uint32_t>(text.size()))) {}

std::optional<std::uint32_t> ConcreteTree::first_error(std::uint32_t base) const {
  Node node = root(base);
  if (!node.has_error())
    return std::nullopt;
  for (;;) {
    const std::vector<Node> children = node.children();
    const auto broken = std::find_if(children.begin(), children.end(),
                                     [](const Node& child) { return child.has_error(); });
    if (broken == children.end())
      return node.begin();
    node = *broken;
  }
}

} // namespace kernlint::python
