// Macros and array bounds leave no trace in the typed tree, so this goes by tokens. A name stands
// for every definition that has it, which may show a finding too many and hides none.
#include "analyzer/driver/cpp/header_uses.h"

#include "analyzer/cpp/project/tokens.h"
#include "analyzer/support/text.h"

#include <deque>
#include <map>

namespace kernlint::driver {
namespace {

using cpp::Token;
using Tokens = std::span<const Token>;

constexpr std::string_view keywords =
    "alignas auto bool char const constexpr decltype double float int long noexcept operator "
    "override private protected public short sizeof static_assert unsigned void";

/// A macro, or a declaration in a namespace.
struct Definition {
  Span extent;
  /// The names that it uses, and those that the `#if`s of its file test.
  std::set<std::string_view> uses;
};

class Definitions {
public:
  void add_file(const SourceFile& file) {
    const std::vector<Token> all = cpp::tokenize(file.text());
    const std::size_t first = definitions_.size();
    std::vector<Token> code;
    std::set<std::string_view> tested;
    for (Tokens rest = all; !rest.empty();) {
      const Tokens line = rest.first(rest.front().is_in_directive ? directive_length(rest) : 1);
      rest = rest.subspan(line.size());
      if (!line.front().is_in_directive)
        code.push_back(line.front());
      else if (line.size() > 2 && line[1].text == "define")
        add(file, line.subspan(2), {&line[2]});
      else if (line.size() > 2 && is_one_of(line[1].text, "if ifdef ifndef elif"))
        tested.merge(names_in(line));
    }
    for (Tokens rest = code; !rest.empty();)
      rest = rest.subspan(add_declaration(file, rest));
    for (std::size_t i = first; i < definitions_.size(); ++i)
      definitions_[i].uses.insert(tested.begin(), tested.end());
  }

  /// The name of the nearest definition in a checked file that the code at `places` leads to.
  Span find_checked(const std::vector<Span>& places, const std::set<std::string>& checked) const {
    std::deque<const Definition*> pending;
    for (const Definition& definition : definitions_) {
      if (std::ranges::any_of(places,
                              [&](Span place) { return definition.extent.contains(place); }))
        pending.push_back(&definition);
    }
    for (std::set<std::string_view> seen; !pending.empty(); pending.pop_front()) {
      for (const std::string_view name : pending.front()->uses) {
        if (!seen.insert(name).second)
          continue;
        for (auto [entry, end] = names_.equal_range(name); entry != end; ++entry) {
          if (checked.contains(entry->second.first.file->path()))
            return entry->second.first;
          pending.push_back(entry->second.second);
        }
      }
    }
    return {};
  }

private:
  static std::size_t directive_length(Tokens tokens) {
    std::size_t length = 1;
    while (length < tokens.size() && tokens[length].is_in_directive &&
           !tokens[length].starts_directive)
      ++length;
    return length;
  }

  static std::set<std::string_view> names_in(Tokens tokens) {
    std::set<std::string_view> names;
    for (const Token& token : tokens) {
      if (token.kind == Token::Kind::Name)
        names.insert(token.text);
    }
    return names;
  }

  void add(const SourceFile& file, Tokens tokens, const std::vector<const Token*>& names) {
    const Span last = cpp::span_of(file, tokens.back().text);
    const Definition& added = definitions_.emplace_back(Definition{
        {&file, cpp::span_of(file, tokens.front().text).begin, last.end}, names_in(tokens)});
    for (const Token* name : names)
      names_.emplace(name->text, std::pair(cpp::span_of(file, name->text), &added));
  }

  /// Adds the declaration that `tokens` start with, and gives its length. The braces of a namespace
  /// end a declaration, and hold none.
  std::size_t add_declaration(const SourceFile& file, Tokens tokens) {
    std::vector<const Token*> names;
    int brackets = 0;
    int braces = 0;
    bool is_function = false;
    bool is_namespace = false;
    bool is_value = false;
    std::size_t length = 0;
    while (length < tokens.size()) {
      const Token& token = tokens[length++];
      const std::string_view next = length < tokens.size() ? tokens[length].text : "";
      is_namespace |=
          braces == 0 && (token.text == "namespace" || (token.text == "extern" && next == "{"));
      is_function |= braces == 0 && !is_value && token.text == "(";
      if (brackets == 0 && is_one_of(token.text, "= , ; }"))
        is_value = token.text == "=";
      if (token.kind == Token::Kind::Name && brackets == 0 && !is_value &&
          braces <= (is_function ? 0 : 1) && is_one_of(next, "= ( { [ ; , } :") &&
          !is_one_of(token.text, keywords))
        names.push_back(&token);
      brackets += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
      braces += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
      if ((is_namespace && is_one_of(token.text, "{ ;")) || braces < 0)
        return length;
      if (braces == 0 && (token.text == ";" || (token.text == "}" && is_function && next != ",")))
        break;
    }
    add(file, tokens.first(length), names);
    return length;
  }

  std::deque<Definition> definitions_;
  /// With the place of the name.
  std::multimap<std::string_view, std::pair<Span, const Definition*>> names_;
};

} // namespace

void label_checked_definitions(std::vector<Finding>& findings,
                               std::span<const SourceFile* const> files,
                               const std::set<std::string>& checked) {
  if (findings.empty())
    return;
  Definitions definitions;
  for (const SourceFile* file : files)
    definitions.add_file(*file);
  for (Finding& finding : findings) {
    std::vector<Span> places{finding.primary.span};
    for (const Label& label : finding.labels)
      places.push_back(label.span);
    if (std::ranges::any_of(
            places, [&](Span place) { return place && checked.contains(place.file->path()); }))
      continue;
    if (const Span name = definitions.find_checked(places, checked))
      finding.labels.push_back({name, concat("this code depends on `", name.text(), '`')});
  }
}

} // namespace kernlint::driver
