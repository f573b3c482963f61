// A thin wrapper over tree-sitter, which no type of tree-sitter leaves but through `builder.h`.
#pragma once

#include <tree_sitter/api.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kernlint::python {

class Node {
public:
  Node() = default;
  Node(TSNode node, std::uint32_t base) : node_(node), base_(base) {}

  explicit operator bool() const { return !ts_node_is_null(node_); }
  /// The name of its rule in the grammar, or the text of a keyword or operator.
  std::string_view type() const { return ts_node_type(node_); }
  std::uint32_t begin() const { return base_ + ts_node_start_byte(node_); }
  std::uint32_t end() const { return base_ + ts_node_end_byte(node_); }
  bool is_named() const { return ts_node_is_named(node_); }
  bool has_error() const { return ts_node_has_error(node_); }

  /// With keywords and punctuation.
  std::vector<Node> children() const;
  std::vector<Node> named_children() const;
  Node first_named() const { return {ts_node_named_child(node_, 0), base_}; }
  Node field(std::string_view name) const;

private:
  TSNode node_{};
  std::uint32_t base_ = 0;
};

/// The parse of a piece of a file. `base` is where the piece starts.
class ConcreteTree {
public:
  explicit ConcreteTree(std::string_view text);
  ConcreteTree(const ConcreteTree&) = delete;
  ConcreteTree& operator=(const ConcreteTree&) = delete;
  ~ConcreteTree() { ts_tree_delete(tree_); }

  Node root(std::uint32_t base) const { return {ts_tree_root_node(tree_), base}; }
  std::optional<std::uint32_t> first_error(std::uint32_t base) const;

private:
  TSTree* tree_;
};

} // namespace kernlint::python
