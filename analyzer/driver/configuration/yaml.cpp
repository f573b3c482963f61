#include "analyzer/driver/configuration/yaml.h"

#include "analyzer/source/spelling.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver::yaml {
namespace {

std::uint32_t line_of(const YAML::Mark& mark) { return static_cast<std::uint32_t>(mark.line + 1); }

/// yaml-cpp misreads a lone CR, a form feed and an indenting tab without a word.
void even_out(std::string& text) {
  std::uint32_t line = 1;
  bool is_indentation = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char& letter = text[at];
    letter = letter == '\r' && text[at + 1] != '\n' ? '\n' : letter;
    if (letter == '\f')
      letter = is_indentation ? '\n' : ' ';
    const std::size_t next = letter == '\t' ? text.find_first_not_of(" \t", at) : std::string::npos;
    if (is_indentation && next != std::string::npos &&
        !llvm::StringRef("#\r\n").contains(text[next]))
      throw Mistake{{"YAML is indented with spaces, and this line has a tab", line}};
    letter = letter == '\t' ? ' ' : letter;
    line += letter == '\n' ? 1 : 0;
    is_indentation = letter == '\n' || (is_indentation && letter == ' ');
  }
}

} // namespace

Item load(std::string text) {
  even_out(text);
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(text);
    while (!documents.empty() && documents.back().IsNull())
      documents.pop_back();
    if (documents.size() > 1)
      throw Mistake{{"it holds a second YAML document", line_of(documents[1].Mark())}};
    return {"", documents.empty() ? YAML::Node() : documents.front(), 1};
  } catch (const YAML::Exception& error) {
    throw Mistake{{"it is not YAML: " + error.msg, line_of(error.mark)}};
  }
}

std::string text_of(const Item& item) {
  if (!item.node.IsScalar() || item.node.Scalar().empty())
    item.reject(concat('`', item.name, "` needs a text here"));
  return item.node.Scalar();
}

std::vector<Item> list_of(const Item& item) {
  if (item.node.IsScalar())
    return {item};
  if (item.node.IsMap())
    item.reject(concat('`', item.name, "` takes a list, as in `[a, b]`"));
  std::vector<Item> items;
  for (const YAML::Node& node : item.node)
    items.push_back({item.name, node, node.IsNull() ? item.line : line_of(node.Mark())});
  return items;
}

std::vector<Item> entries_of(const Item& item) {
  if (!item.node.IsMap() && !item.node.IsNull())
    item.reject(concat(item.name.empty() ? "it" : concat('`', item.name, '`'),
                       " must hold keys with values, as in `key: value`"));
  std::vector<Item> entries;
  for (const auto& entry : item.node) {
    const Item next{entry.first.Scalar(), entry.second, line_of(entry.first.Mark())};
    if (std::ranges::count(entries, next.name, &Item::name) > 0)
      next.reject(concat('`', next.name, "` is given twice"));
    entries.push_back(next);
  }
  return entries;
}

void read_keys(const Item& item, const std::map<std::string, Visit>& visitors) {
  const auto keys = llvm::make_first_range(visitors);
  for (const Item& entry : entries_of(item)) {
    check_choice(entry, entry.name, {keys.begin(), keys.end()}, "key");
    visitors.at(entry.name)(entry);
  }
}

void check_choice(const Item& item, const std::string& word,
                  const std::vector<std::string>& choices, std::string_view what) {
  if (std::ranges::count(choices, word) == 0)
    item.reject(concat("unknown ", what, " `", word, "`; ",
                       did_you_mean(word, choices, "the choices are " + quoted_list(choices))));
}

} // namespace kernlint::driver::yaml
