#include "analyzer/index/import_scan.h"

#include "analyzer/python/names/bindings.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace kernlint::python {
namespace {

class Scanner {
public:
  Scanner(std::string_view text, const std::vector<Token>& tokens) : text_(text), tokens_(tokens) {}

  std::vector<ImportReference> scan() {
    std::vector<ImportReference> found;
    while (at_ < tokens_.size()) {
      const std::uint32_t offset = tokens_[at_].begin;
      if (!at_kind(Token::Kind::Name)) {
        ++at_;
        continue;
      }
      if (take("import")) {
        for (auto& [module, alias] : name_list()) {
          const std::string variable = alias.empty() ? module.substr(0, module.find('.')) : alias;
          found.push_back({.module = std::move(module),
                           .variables = {variable},
                           .has_alias = !alias.empty(),
                           .offset = offset});
        }
      } else if (take("from")) {
        if (ImportReference reference{.offset = offset}; take_from_import(reference))
          found.push_back(std::move(reference));
      } else if (std::string module = imported_by_call(); !module.empty()) {
        found.push_back({.module = std::move(module), .offset = offset});
      } else {
        ++at_;
      }
    }
    return found;
  }

private:
  bool at_kind(Token::Kind kind) const { return at_ < tokens_.size() && tokens_[at_].kind == kind; }

  std::string_view peek() const {
    const bool is_code = at_kind(Token::Kind::Name) || at_kind(Token::Kind::Punctuation);
    return is_code ? text_of(tokens_[at_], text_) : "";
  }

  bool take(std::string_view word) {
    const bool matches = peek() == word;
    at_ += matches ? 1 : 0;
    return matches;
  }

  /// Takes what follows `from`. False if that is no import, as in `yield from`.
  bool take_from_import(ImportReference& reference) {
    for (; peek().starts_with('.'); ++at_)
      reference.level += static_cast<int>(peek().size());
    reference.module = dotted_name();
    if (!take("import"))
      return false;
    take("(");
    reference.is_star = take("*");
    for (auto& [name, alias] : name_list()) {
      reference.variables.push_back(alias.empty() ? name : alias);
      reference.names.push_back(std::move(name));
    }
    return true;
  }

  /// Takes `import_module("a.b")`, and gives the first absolute name among its arguments.
  std::string imported_by_call() {
    if (at_ + 1 >= tokens_.size() || text_of(tokens_[at_ + 1], text_) != "(" ||
        !is_one_of(peek(), import_functions))
      return {};
    const std::uint32_t depth = tokens_[at_].depth;
    for (std::size_t at = at_ + 2; at < tokens_.size() && tokens_[at].depth > depth; ++at) {
      if (tokens_[at].kind == Token::Kind::StringText && text_[tokens_[at].begin] != '.')
        return std::string(text_of(tokens_[at_ = at], text_));
    }
    return {};
  }

  std::string dotted_name() {
    std::string name;
    while (at_kind(Token::Kind::Name) && peek() != "import") {
      name += text_of(tokens_[at_++], text_);
      if (!take("."))
        break;
      name += '.';
    }
    return name;
  }

  /// Each name with its alias, which may be empty.
  std::vector<std::pair<std::string, std::string>> name_list() {
    std::vector<std::pair<std::string, std::string>> names;
    do {
      std::string name = dotted_name();
      std::string alias = take("as") ? dotted_name() : "";
      if (!name.empty())
        names.emplace_back(std::move(name), std::move(alias));
    } while (take(","));
    return names;
  }

  std::string_view text_;
  const std::vector<Token>& tokens_;
  std::size_t at_ = 0;
};

} // namespace

std::vector<ImportReference> scan_imports(std::string_view text, const std::vector<Token>& tokens) {
  return Scanner(text, tokens).scan();
}

std::string import_lines(std::string_view source) {
  const llvm::StringRef text = source;
  std::string lines;
  for (std::size_t at = 0; (at = find_text(text, "import", at)) != llvm::StringRef::npos;) {
    // With no line before it, this wraps around to 0.
    std::size_t begin = text.find_last_of("\r\n", at) + 1;
    while (text.take_front(begin).rtrim("\r\n").ends_with("\\"))
      begin = text.find_last_of("\r\n", text.take_front(begin).rtrim("\r\n").size()) + 1;
    std::ptrdiff_t open = 0;
    for (bool goes_on = true; goes_on && at < text.size();) {
      const llvm::StringRef line = text.slice(at, text.find_first_of("\r\n", at));
      const llvm::StringRef code = line.split('#').first;
      open += llvm::count(code, '(') - llvm::count(code, ')');
      goes_on = open > 0 || code.ends_with("\\");
      at = text.find_first_not_of("\r\n", at + line.size());
    }
    lines += text.slice(begin, at);
  }
  return lines;
}

} // namespace kernlint::python
