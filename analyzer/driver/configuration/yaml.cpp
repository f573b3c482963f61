#include "analyzer/driver/configuration/yaml.h"

#include "analyzer/support/spelling.h"

#include <llvm/ADT/STLExtras.h>
#include <yaml-cpp/eventhandler.h>

#include <sstream>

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

/// At a stray `,` yaml-cpp starts one empty document after another, until memory runs out.
class Progress final : public YAML::EventHandler {
public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(last_, mark.pos) == mark.pos)
      throw YAML::ParserException(mark, "nothing can start with this character");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
  void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
  void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t,
                const std::string&) override {}
  void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}

private:
  int last_ = -1;
};

std::vector<YAML::Node> load_documents(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  for (Progress progress; parser.HandleNextDocument(progress);) {
  }
  return YAML::LoadAll(text);
}

} // namespace

Item load(std::string text) {
  even_out(text);
  try {
    std::vector<YAML::Node> documents = load_documents(text);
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
