#include "analyzer/python/syntax/tokens.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace kernlint::python {
namespace {

using Kind = Token::Kind;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

constexpr std::array<bool, 256> name_bytes = [] {
  std::array<bool, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte)
    table[byte] = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
                  (byte >= '0' && byte <= '9') || byte >= 0x80;
  return table;
}();
bool is_name_byte(char byte) { return name_bytes[static_cast<unsigned char>(byte)]; }

class Scanner {
public:
  explicit Scanner(std::string_view text) : text_(text) { tokens_.reserve(text.size() / 6); }

  std::vector<Token> run(std::span<const std::uint32_t> stops) && {
    const std::string_view whole = text_;
    for (const std::uint32_t stop : stops)
      scan_to_end_of(whole.substr(0, stop));
    scan_to_end_of(whole);
    return std::move(tokens_);
  }

private:
  /// A bracket, a string, or a replacement field of an f-string.
  struct Open {
    std::uint32_t begin = 0;
    /// The closing quotes of a string, or of the string around a field.
    std::string_view quotes;
    bool formatted = false;
    bool raw = false;
    bool is_field = false;
    /// In a string, or in the format specification of a field.
    bool reads_text = false;
  };

  void scan_to_end_of(std::string_view text) {
    for (text_ = text; at_ < text_.size();) {
      if (!open_.empty() && open_.back().reads_text)
        scan_text();
      else
        scan_code();
    }
    end_line();
  }

  char peek(std::uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  /// With the position in a local, the loop stays in registers.
  void skip_while(auto is_wanted) {
    const std::string_view text = text_;
    std::uint32_t at = at_;
    while (at < text.size() && is_wanted(text[at]))
      ++at;
    at_ = at;
  }

  void emit(Kind kind, std::uint32_t begin) {
    at_ = std::min(at_, static_cast<std::uint32_t>(text_.size()));
    tokens_.push_back({kind, begin, at_, static_cast<std::uint32_t>(open_.size())});
  }

  void end_line() {
    if (!open_.empty()) {
      const std::uint32_t opening = open_.back().begin;
      tokens_.push_back({Kind::Unclosed, opening, opening + 1, 0});
      open_.clear();
    }
    if (!tokens_.empty() && tokens_.back().kind != Kind::Newline)
      emit(Kind::Newline, at_);
  }

  /// Whether the next line can only begin a statement, so that an open bracket was never closed.
  bool statement_follows() const {
    std::size_t begin = at_ + 1;
    while (begin < text_.size() && (text_[begin] == ' ' || text_[begin] == '\t'))
      ++begin;
    std::size_t end = begin;
    while (end < text_.size() && is_name_byte(text_[end]))
      ++end;
    if (begin == at_ + 1 && peek(1) == '@' && is_name_byte(peek(2)))
      return true;
    return end > begin && end - begin <= std::strlen("return") &&
           is_one_of(text_.substr(begin, end - begin), "def class return while try raise with");
  }

  void scan_code() {
    const char byte = peek();
    if (byte == ' ' || byte == '\t' || byte == '\f') {
      ++at_;
      skip_while([](char next) { return next == ' '; });
    } else if (is_line_end(byte)) {
      if (open_.empty() || statement_follows())
        end_line();
      ++at_;
    } else if (byte == '#') {
      skip_while([](char next) { return !is_line_end(next); });
    } else if (byte == '\\' && is_line_end(peek(1))) {
      at_ += peek(1) == '\r' && peek(2) == '\n' ? 3 : 2;
    } else if (is_digit(byte) || (byte == '.' && is_digit(peek(1)))) {
      scan_number();
    } else if (is_name_byte(byte) || byte == '"' || byte == '\'') {
      scan_name_or_string();
    } else {
      scan_punctuation();
    }
  }

  void scan_number() {
    const std::uint32_t begin = at_;
    const auto accept = [&](std::string_view bytes) {
      return bytes.find(peek()) != std::string_view::npos && (++at_, true);
    };
    const auto skip_digits = [&](bool (*is_wanted)(char)) {
      while (is_wanted(peek()) || peek() == '_')
        ++at_;
    };
    if (accept("0") && accept("xXoObB")) {
      skip_digits(llvm::isHexDigit);
      return emit(Kind::Number, begin);
    }
    skip_digits(is_digit);
    if (accept("."))
      skip_digits(is_digit);
    // In `1else` the `e` begins a keyword.
    if (is_digit(peek(peek(1) == '+' || peek(1) == '-' ? 2 : 1)) && accept("eE")) {
      accept("+-");
      skip_digits(is_digit);
    }
    accept("jJ");
    emit(Kind::Number, begin);
  }

  void scan_name_or_string() {
    const std::uint32_t begin = at_;
    skip_while([](char next) { return is_name_byte(next); });
    const std::string_view prefix = text_.substr(begin, at_ - begin);
    const auto has = [&](const char* letters) {
      return prefix.find_first_of(letters) != std::string_view::npos;
    };
    if ((peek() != '"' && peek() != '\'') || prefix.size() > 2 ||
        prefix.find_first_not_of("rRbBuUfFtT") != std::string_view::npos)
      return emit(Kind::Name, begin);
    const std::uint32_t length = peek(1) == peek() && peek(2) == peek() ? 3 : 1;
    const Open string{.begin = begin,
                      .quotes = text_.substr(at_, length),
                      .formatted = has("fFtT"),
                      .raw = has("rR"),
                      .reads_text = true};
    at_ += length;
    emit(Kind::StringStart, begin);
    open_.push_back(string);
  }

  void scan_punctuation() {
    const std::uint32_t begin = at_;
    const char byte = text_[at_++];
    if (byte == '(' || byte == '[' || byte == '{') {
      emit(Kind::Punctuation, begin);
      open_.push_back({.begin = begin});
      return;
    }
    if (byte == ')' || byte == ']' || byte == '}') {
      if (!open_.empty())
        open_.pop_back();
    } else if (byte == ':' && !open_.empty() && open_.back().is_field) {
      open_.back().reads_text = true;
    } else if (byte == '.' && peek() == '.' && peek(1) == '.') {
      at_ += 2;
    } else if (byte != ',' && byte != '.' && byte != ';') {
      const bool doubles = byte == '*' || byte == '/' || byte == '<' || byte == '>';
      if ((doubles && peek() == byte) || (byte == '-' && peek() == '>'))
        ++at_;
      if (peek() == '=')
        ++at_;
    }
    emit(Kind::Punctuation, begin);
  }

  void skip_escape(const Open& string) {
    if (string.formatted && !string.raw && peek(1) == 'N' && peek(2) == '{') {
      while (at_ < text_.size() && peek() != '}' && peek() != string.quotes[0])
        ++at_;
      at_ += peek() == '}' ? 1 : 0;
    } else if (string.formatted && (peek(1) == '{' || peek(1) == '}')) {
      ++at_;
    } else {
      at_ += peek(1) == '\r' && peek(2) == '\n' ? 3 : 2;
    }
  }

  /// Moves to the next quote, brace or line end that matters in this string.
  void skip_text(const Open& string) {
    while (at_ < text_.size()) {
      const char byte = text_[at_];
      if (byte == '\\') {
        skip_escape(string);
      } else if (string.formatted && (byte == '{' || byte == '}')) {
        if (string.is_field || peek(1) != byte)
          return;
        at_ += 2;
      } else if ((byte == string.quotes[0] && text_.substr(at_).starts_with(string.quotes)) ||
                 (is_line_end(byte) && string.quotes.size() == 1 && !string.is_field)) {
        return;
      } else {
        ++at_;
        skip_while([](char next) { return next == ' ' || is_name_byte(next); });
      }
    }
  }

  void scan_text() {
    const Open string = open_.back();
    const std::uint32_t text_begin = at_;
    skip_text(string);
    if (at_ > text_begin)
      emit(Kind::StringText, text_begin);
    const std::uint32_t begin = at_;
    if (peek() == '{') {
      ++at_;
      emit(Kind::Punctuation, begin);
      open_.push_back({begin, string.quotes, true, string.raw, /*is_field=*/true});
    } else if (peek() == '}') {
      ++at_;
      if (string.is_field)
        open_.pop_back();
      emit(Kind::Punctuation, begin);
    } else if (peek() == string.quotes[0] && !string.is_field) {
      at_ += static_cast<std::uint32_t>(string.quotes.size());
      open_.pop_back();
      emit(Kind::StringEnd, begin);
    } else {
      end_line();
    }
  }

  std::string_view text_;
  std::uint32_t at_ = 0;
  std::vector<Open> open_;
  std::vector<Token> tokens_;
};

} // namespace

std::vector<Token> tokenize(std::string_view text, std::span<const std::uint32_t> stops) {
  return Scanner(text).run(stops);
}

bool is_keyword(std::string_view word) { return is_one_of(word, python_keywords); }

} // namespace kernlint::python
