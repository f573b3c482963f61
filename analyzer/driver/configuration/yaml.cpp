#include "analyzer/driver/configuration/items.h"

#include <llvm/ADT/StringRef.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace kernlint::driver::items {
namespace {

std::uint32_t line_of(const YAML::Mark& mark) { return static_cast<std::uint32_t>(mark.line + 1); }

/// yaml-cpp misreads a lone CR, a form feed and an indenting tab without a word.
void normalize_whitespace(std::string& text) {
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
class StallDetector final : public YAML::EventHandler {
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
  for (StallDetector detector; parser.HandleNextDocument(detector);) {
  }
  return YAML::LoadAll(text);
}

Item yaml_item(std::string name, const YAML::Node& node, std::uint32_t line) {
  Item item{std::move(name), line};
  if (node.IsScalar()) {
    item.kind = Item::Kind::Scalar;
    item.text = node.Scalar();
    item.is_quoted = node.Tag() != "?";
  } else if (node.IsMap()) {
    item.kind = Item::Kind::Table;
    item.children = [node] {
      std::vector<Item> entries;
      for (const auto& entry : node)
        entries.push_back(
            yaml_item(entry.first.Scalar(), entry.second, line_of(entry.first.Mark())));
      return entries;
    };
  } else if (node.IsSequence()) {
    item.kind = Item::Kind::List;
    item.children = [node, key = item.name, line] {
      std::vector<Item> elements;
      for (const YAML::Node& value : node)
        elements.push_back(yaml_item(key, value, value.IsNull() ? line : line_of(value.Mark())));
      return elements;
    };
  }
  return item;
}

} // namespace

Item load_yaml(std::string text) {
  normalize_whitespace(text);
  try {
    std::vector<YAML::Node> documents = load_documents(text);
    while (!documents.empty() && documents.back().IsNull())
      documents.pop_back();
    if (documents.size() > 1)
      throw Mistake{{"it holds a second YAML document", line_of(documents[1].Mark())}};
    return yaml_item("", documents.empty() ? YAML::Node() : documents.front(), 1);
  } catch (const YAML::Exception& error) {
    throw Mistake{{"it is not YAML: " + error.msg, line_of(error.mark)}};
  }
}

} // namespace kernlint::driver::items
