#include "analyzer/index/outline.h"

#include "analyzer/python/syntax/layout.h"
#include "analyzer/support/name_table.h"
#include "analyzer/support/text.h"

#include <algorithm>

namespace kernlint::python {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<const Token>;

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(NameTable::hash(name));
}

class Outliner {
public:
  Outliner(std::string_view text, Tokens tokens) : text_(text), tokens_(tokens) {}

  Outline run(std::vector<ImportReference> imports) && {
    const Layout layout = lay_out(text_, tokens_);
    outline_.is_broken = layout.too_deep || std::ranges::any_of(layout.statements, [](auto& one) {
                           return one.error.has_value();
                         });
    outline_.imports = std::move(imports);
    for (const ImportReference& reference : outline_.imports) {
      has_star_import_ |= reference.is_star;
      for (const std::string& variable : reference.variables)
        globals_.add(variable);
    }
    for (const TopLevelStatement& statement : layout.statements)
      add_definitions(statement.tokens, outline_.statements.emplace_back());
    auto reference = outline_.imports.begin();
    for (std::size_t i = 0; i < layout.statements.size(); ++i) {
      const Tokens tokens = layout.statements[i].tokens;
      add_parts(tokens, outline_.statements[i]);
      for (; reference != outline_.imports.end() && reference->offset < tokens.back().end;
           ++reference) {
        if (reference->variables.empty() && !reference->is_star)
          outline_.statements[i].loads.push_back(reference->module);
      }
    }
    return std::move(outline_);
  }

private:
  std::string_view word(const Token& token) const {
    return token.kind == Kind::StringText ? "" : text_of(token, text_);
  }

  /// Takes the first logical line off `tokens`, without its end.
  static Tokens take_line(Tokens& tokens) {
    const auto end = std::ranges::find(tokens, Kind::Newline, &Token::kind);
    const Tokens line(tokens.begin(), end);
    tokens = tokens.subspan(std::min(line.size() + 1, tokens.size()));
    return line;
  }

  bool is_import(Tokens line) const { return is_one_of(word(line.front()), "import from"); }

  /// Whether the token is a name, and no attribute or keyword.
  bool is_variable(Tokens line, std::size_t at) const {
    return line[at].kind == Kind::Name && (at == 0 || word(line[at - 1]) != ".");
  }

  void define(const Token& name, Outline::Statement& statement) {
    if (name.kind == Kind::Name && !is_keyword(word(name)))
      statement.defines.emplace_back(globals_.intern(word(name)));
  }

  /// The targets of an assignment or a loop, and the `x` of `x.append(...)`.
  void add_targets(Tokens line, Outline::Statement& statement) {
    std::size_t targets = line.size() > 1 && word(line[1]) == "." ? 1 : 0;
    for (std::size_t at = 1; at < line.size(); ++at) {
      const std::string_view next = word(line[at]);
      if (line[at].depth == 0 && is_one_of(next, "= += |= in"))
        targets = at;
      else if (next == ":=")
        define(line[at - 1], statement);
      else if (is_one_of(word(line[at - 1]), "as def class"))
        define(line[at], statement);
    }
    for (std::size_t at = 0; at < targets; ++at) {
      if (is_variable(line, at))
        define(line[at], statement);
    }
  }

  void add_definitions(Tokens tokens, Outline::Statement& statement) {
    while (!tokens.empty()) {
      Tokens line = take_line(tokens);
      if (!line.empty() && word(line.front()) == "async")
        line = line.subspan(1);
      if (line.size() < 2 || word(line.front()) == "@" ||
          (is_import(line) &&
           std::ranges::none_of(line, [&](auto& one) { return word(one) == ";"; })))
        continue;
      if (!is_one_of(word(line.front()), "def class")) {
        add_targets(line, statement);
        continue;
      }
      define(line[1], statement);
      // A body binds no global that evaluation trusts.
      const std::uint32_t outer = indentation(text_, line.front().begin);
      while (!tokens.empty() && indentation(text_, tokens.front().begin) > outer)
        take_line(tokens);
    }
  }

  /// Where the dotted name that starts at `at` ends.
  std::uint32_t end_of_name(Tokens line, std::size_t at) const {
    constexpr std::size_t max_parts = 12;
    for (std::size_t parts = 1; parts < max_parts && at + 2 < line.size(); ++parts, at += 2) {
      if (word(line[at + 1]) != "." || line[at + 2].kind != Kind::Name ||
          line[at + 2].begin != line[at].end + 1)
        break;
    }
    return line[at].end;
  }

  /// The last token of the annotation that the token at `at` introduces, or else `at`. A class that
  /// is only named in an annotation is never called.
  std::size_t skip_annotation(Tokens line, std::size_t at) const {
    const std::string_view mark = word(line[at]);
    if (line[at].kind != Kind::Punctuation || (mark != ":" && mark != "->"))
      return at;
    const std::uint32_t depth = line[at].depth;
    const bool is_in_header = is_one_of(word(line.front()), "def async");
    const bool follows_parameter =
        is_in_header && depth == 1 && at >= 2 && is_one_of(word(line[at - 2]), "( , * **");
    const bool follows_variable = at == 1 && !is_keyword(word(line.front()));
    if (mark == ":" && !follows_parameter && !follows_variable)
      return at;
    while (at + 1 < line.size() && line[at + 1].depth >= depth &&
           (line[at + 1].depth > depth || !is_one_of(word(line[at + 1]), ", = : ;")))
      ++at;
    return at;
  }

  /// Takes a definition with its decorators and its body off `tokens`, and gives the line of its
  /// keyword. If another statement stands first, it takes one line and gives none.
  Tokens take_definition(Tokens& tokens) const {
    Tokens line = take_line(tokens);
    while (!line.empty() && word(line.front()) == "@" && !tokens.empty())
      line = take_line(tokens);
    const std::uint32_t outer = line.empty() ? 0 : indentation(text_, line.front().begin);
    if (!line.empty() && word(line.front()) == "async")
      line = line.subspan(1);
    if (line.size() < 2 || word(line.front()) != "def")
      return {};
    while (!tokens.empty() && indentation(text_, tokens.front().begin) > outer)
      take_line(tokens);
    return line;
  }

  void add_parts(Tokens tokens, Outline::Statement& statement) {
    using PartKind = Outline::Part::Kind;
    Tokens rest = tokens;
    Tokens head = take_line(rest);
    while (!head.empty() && word(head.front()) == "@" && !rest.empty())
      head = take_line(rest);
    const std::string_view keyword = head.empty() ? "" : word(head.front());
    statement.kind = keyword == "class"                ? PartKind::Class
                     : is_one_of(keyword, "def async") ? PartKind::Function
                                                       : PartKind::Other;
    if (statement.kind != PartKind::Class)
      return add_mentions(tokens, statement);
    add_mentions(tokens.first(tokens.size() - rest.size()), statement);
    while (!rest.empty()) {
      const Tokens before = rest;
      const Tokens line = take_definition(rest);
      if (!line.empty())
        statement.methods.push_back({PartKind::Method, std::string(word(line[1]))});
      add_mentions(before.first(before.size() - rest.size()),
                   line.empty() ? statement : statement.methods.back());
    }
  }

  void add_mentions(Tokens tokens, Outline::Part& part) {
    NameTable mentions;
    while (!tokens.empty()) {
      Tokens line = take_line(tokens);
      if (!line.empty() && is_import(line))
        line = {std::ranges::find(line, ";", [&](auto& one) { return word(one); }), line.end()};
      for (std::size_t at = 0; at < line.size(); ++at) {
        at = skip_annotation(line, at);
        const std::string_view name = word(line[at]);
        if (line[at].kind != Kind::Name)
          part.calls_subscript |= name == "(" && at > 0 && word(line[at - 1]) == "]";
        else if (!is_variable(line, at))
          part.attributes.push_back(hash_of(name));
        else if (has_star_import_ || globals_.contains(name))
          mentions.add(text_.substr(line[at].begin, end_of_name(line, at) - line[at].begin));
      }
    }
    part.mentions.insert(part.mentions.end(), mentions.names().begin(), mentions.names().end());
    outline_.calls_subscript |= part.calls_subscript;
  }

  std::string_view text_;
  Tokens tokens_;
  Outline outline_;
  NameTable globals_;
  bool has_star_import_ = false;
};

} // namespace

bool Outline::Part::has_attribute(std::string_view attribute) const {
  return std::ranges::find(attributes, hash_of(attribute)) != attributes.end();
}

Outline outline_of(std::string_view text, const std::vector<Token>& tokens,
                   std::vector<ImportReference> imports) {
  return Outliner(text, tokens).run(std::move(imports));
}

} // namespace kernlint::python
