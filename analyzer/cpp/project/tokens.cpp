#include "analyzer/cpp/project/tokens.h"

#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::cpp {
namespace {

class Lexer {
public:
  Lexer(std::string_view text, std::vector<std::string_view>* comments)
      : rest_(text), comments_(comments) {}

  std::vector<Token> run() && {
    while (!rest_.empty())
      next();
    return std::move(tokens_);
  }

private:
  void next() {
    const char letter = rest_.front();
    if (rest_.consume_front("\\\r\n") || rest_.consume_front("\\\n"))
      return;
    if (llvm::isSpace(letter)) {
      is_in_directive_ = is_in_directive_ && letter != '\n' && letter != '\r';
      take(1);
    } else if (rest_.starts_with("//") || rest_.starts_with("/*")) {
      read_comment();
    } else if (letter == '"' || letter == '\'') {
      skip_quoted(letter);
    } else if (llvm::isDigit(letter)) {
      rest_ = rest_.drop_while([](char each) { return is_name_letter(each) || each == '\''; });
    } else if (is_name_letter(letter)) {
      read_name();
    } else {
      const bool starts_directive = letter == '#' && !std::exchange(is_in_directive_, true);
      add(Token::Kind::Symbol, take(rest_.starts_with("<<<") ? 3 : 1));
      tokens_.back().starts_directive = starts_directive;
    }
  }

  void read_comment() {
    const std::size_t end = rest_[1] == '/' ? rest_.find_first_of("\r\n")
                                            : std::min(rest_.find("*/", 2), rest_.size()) + 2;
    const std::string_view comment = take(end);
    if (comments_)
      comments_->push_back(comment);
  }

  void read_name() {
    const std::string_view name = take(rest_.find_if_not(is_name_letter));
    if (is_one_of(name, "R LR uR UR u8R") && rest_.consume_front("\""))
      return skip_past(concat(')', take(rest_.find('(')), '"'));
    if (name != "include" || tokens_.empty() || tokens_.back().text != "#")
      return add(Token::Kind::Name, name);
    rest_ = rest_.ltrim(" \t");
    const bool is_quoted = rest_.consume_front("\"");
    if (is_quoted || rest_.consume_front("<")) {
      add(is_quoted ? Token::Kind::QuotedInclude : Token::Kind::AngledInclude,
          take(rest_.find_first_of("\">\r\n")));
      rest_.consume_front("\"");
    }
  }

  /// An apostrophe in `#error don't` ends with its line.
  void skip_quoted(char quote) {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != quote && rest_[end] != '\n')
      end += rest_[end] == '\\' ? 2 : 1;
    take(end < rest_.size() && rest_[end] == quote ? end + 1 : end);
  }

  void skip_past(std::string_view end) {
    take(rest_.find(end));
    take(end.size());
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.take_front(count);
    rest_ = rest_.drop_front(taken.size());
    return taken;
  }

  void add(Token::Kind kind, std::string_view text) {
    tokens_.push_back({kind, is_in_directive_, text});
  }

  llvm::StringRef rest_;
  std::vector<std::string_view>* comments_;
  bool is_in_directive_ = false;
  std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokenize(std::string_view text, std::vector<std::string_view>* comments) {
  return Lexer(text, comments).run();
}

Span span_of(const SourceFile& file, std::string_view token) {
  const auto begin = static_cast<std::uint32_t>(token.data() - file.text().data());
  return {&file, begin, begin + static_cast<std::uint32_t>(token.size())};
}

Span find_word(Span code, std::string_view word, std::size_t count) {
  const std::string_view text = code.text();
  std::size_t at = text.find(word);
  for (; count > 0 && at != std::string_view::npos; --count)
    at = text.find(word, at + 1);
  at = std::min(at, text.size() - 1);
  return code.part(at, at + 1);
}

bool has_name(std::string_view text, std::string_view names) {
  return contains_any(text, names) && llvm::any_of(tokenize(text), [&](const Token& token) {
           return token.kind == Token::Kind::Name && is_one_of(token.text, names);
         });
}

} // namespace kernlint::cpp
