#include "analyzer/support/toml.h"

#include "analyzer/driver/configuration/items.h"
#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/Support/FormatVariadic.h>

#include <memory>

namespace kernlint::driver::items {
namespace {

/// Empty for a list, a table or a date.
std::string scalar_text(const toml::node& node) {
  if (node.is_boolean())
    return node.value_or(false) ? "true" : "false";
  if (node.is_integer())
    return concat(node.value_or(std::int64_t{0}));
  if (node.is_floating_point())
    return llvm::formatv("{0:e17}", node.value_or(0.0)).str();
  return node.value_or(std::string());
}

Item toml_item(std::string name, const toml::node& node,
               const std::shared_ptr<const toml::table>& document) {
  Item item{std::move(name), node.source().begin.line, Item::Kind::Scalar, scalar_text(node)};
  // TOML has no null, so this string stands for Python's `None`.
  item.is_quoted = node.is_string() && item.text != "None";
  item.is_respelled = node.is_floating_point();
  if (const toml::table* table = node.as_table()) {
    item.kind = Item::Kind::Table;
    item.children = [table, document] {
      std::vector<Item> entries;
      for (const auto& [key, value] : *table)
        entries.push_back(toml_item(std::string(key.str()), value, document));
      return entries;
    };
  } else if (const toml::array* array = node.as_array()) {
    item.kind = Item::Kind::List;
    item.children = [array, document, key = item.name] {
      std::vector<Item> elements;
      for (const toml::node& value : *array)
        elements.push_back(toml_item(key, value, document));
      return elements;
    };
  }
  return item;
}

} // namespace

std::optional<Item> load_pyproject(std::string_view text) {
  try {
    const auto document = std::make_shared<const toml::table>(parse_toml(text));
    const toml::node* own = (*document)["tool"]["kernlint"].node();
    return own ? std::optional(toml_item("tool.kernlint", *own, document)) : std::nullopt;
  } catch (const toml::parse_error& error) {
    // A broken file that is not meant for kernlint, such as a template, must not stop a check.
    if (!contains_text(text, "tool.kernlint"))
      return std::nullopt;
    throw Mistake{{concat("it is not TOML: ", error.description()), error.source().begin.line}};
  }
}

} // namespace kernlint::driver::items
