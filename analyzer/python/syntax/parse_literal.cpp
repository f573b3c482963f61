// Numbers, strings and f-strings.
#include "analyzer/python/syntax/parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <array>
#include <charconv>
#include <cstdlib>

namespace kernlint::python {
namespace {

using namespace ast;

struct Prefix {
  bool raw;
  bool bytes;
  bool formatted;
};

Prefix read_prefix(std::string_view start) {
  const auto has = [&](const char* letters) {
    return start.find_first_of(letters) != std::string_view::npos;
  };
  return {has("rR"), has("bB"), has("fFtT")};
}

void append_character(std::string& out, unsigned code) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> buffer{};
  char* end = buffer.data();
  if (llvm::ConvertCodePointToUTF8(code, end))
    out.append(buffer.data(), end);
  else
    out += "\uFFFD";
}

/// Reads up to `length` digits off the front of `text`, and appends the character they number.
void append_numbered(std::string& out, std::string_view& text, std::size_t length, int base,
                     Prefix prefix) {
  unsigned code = 0;
  const std::string_view digits = text.substr(0, length);
  const char* stop = std::from_chars(digits.begin(), digits.end(), code, base).ptr;
  text.remove_prefix(static_cast<std::size_t>(stop - digits.begin()));
  if (prefix.bytes)
    out += static_cast<char>(code);
  else
    append_character(out, code);
}

/// `text` begins after a backslash.
void append_escape(std::string& out, std::string_view& text, Prefix prefix) {
  constexpr std::string_view letters = "\\'\"abfnrtv";
  constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
  const char letter = text.front();
  if (letter == '\n' || letter == '\r') {
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  } else if (const std::size_t at = letters.find(letter); at != std::string_view::npos) {
    out += meanings[at];
    text.remove_prefix(1);
  } else if (letter >= '0' && letter <= '7') {
    append_numbered(out, text, 3, 8, prefix);
  } else if (letter == 'x') {
    text.remove_prefix(1);
    append_numbered(out, text, 2, 16, prefix);
  } else if ((letter == 'u' || letter == 'U') && !prefix.bytes) {
    text.remove_prefix(1);
    append_numbered(out, text, letter == 'u' ? 4 : 8, 16, prefix);
  } else if (const std::size_t end = text.find('}');
             text.starts_with("N{") && !prefix.bytes && end != std::string_view::npos) {
    const auto named = llvm::sys::unicode::nameToCodepointLooseMatching(text.substr(2, end - 2));
    append_character(out, named ? named->CodePoint : U'\uFFFD');
    text.remove_prefix(end + 1);
  } else {
    out += '\\';
  }
}

void append_decoded(std::string& out, std::string_view text, Prefix prefix) {
  while (!text.empty()) {
    const char byte = text.front();
    text.remove_prefix(1);
    if (byte == '\\' && !prefix.raw && !text.empty()) {
      append_escape(out, text, prefix);
      continue;
    }
    out += byte == '\r' ? '\n' : byte;
    const bool doubled = prefix.formatted && (byte == '{' || byte == '}') && text.starts_with(byte);
    if (doubled || (byte == '\r' && text.starts_with('\n')))
      text.remove_prefix(1);
  }
}

/// From after the `{` of a replacement field to its `}`.
FormattedString::Part finish_field(Parser& parser, std::uint32_t opening) {
  FormattedString::Part field{.value = parse_value(parser)};
  field.plain = parser.at("}");
  if (parser.accept("="))
    field.text = parser.text().substr(opening + 1, parser.offset() - opening - 1);
  if (parser.accept("!"))
    parser.identifier();
  for (const bool has_format = parser.accept(":"); has_format && !parser.at("}");) {
    const std::uint32_t begin = parser.offset();
    if (!parser.accept("{")) {
      parser.advance();
      continue;
    }
    const FormattedString::Part inner = finish_field(parser, begin);
    field.nested.push_back(inner.value);
    field.nested.insert(field.nested.end(), inner.nested.begin(), inner.nested.end());
  }
  parser.expect("}");
  return field;
}

/// Reads up to the closing quotes. The last part of `string` is the text that has no field yet.
void append_contents(Parser& parser, Prefix prefix, FormattedString& string) {
  while (parser.kind() != Token::Kind::StringEnd) {
    FormattedString::Part& last = string.parts.back();
    if (parser.kind() == Token::Kind::StringText) {
      append_decoded(last.text, text_of(parser.token(), parser.text()), prefix);
      parser.advance();
      continue;
    }
    const std::uint32_t opening = parser.offset();
    parser.expect("{");
    FormattedString::Part field = finish_field(parser, opening);
    field.text.insert(0, last.text);
    last = std::move(field);
    string.parts.emplace_back();
  }
  parser.advance();
}

} // namespace

const Expr* parse_number(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  std::string digits;
  for (const char letter : parser.word()) {
    if (letter != '_')
      digits += llvm::toLower(letter);
  }
  parser.advance();
  int base = 10;
  for (const auto& [marker, radix] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}})
    base = digits.starts_with(marker) ? radix : base;
  if (base == 10 && digits.find_first_of(".ej") != std::string::npos)
    return parser.expression(
        begin, FloatLiteral{std::strtod(digits.c_str(), nullptr), digits.ends_with('j')});
  std::int64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
  if (read.ptr != end || read.ec == std::errc::invalid_argument)
    throw SyntaxError{begin};
  return parser.expression(
      begin, IntLiteral{read.ec == std::errc() ? std::optional(value) : std::nullopt});
}

const Expr* parse_string(Parser& parser) {
  const std::uint32_t begin = parser.offset();
  FormattedString string{.parts = {{}}};
  Prefix prefix{};
  bool is_formatted = false;
  while (parser.kind() == Token::Kind::StringStart) {
    prefix = read_prefix(parser.word());
    is_formatted = is_formatted || prefix.formatted;
    parser.advance();
    append_contents(parser, prefix, string);
  }
  if (is_formatted)
    return parser.expression(begin, std::move(string));
  return parser.expression(begin,
                           StringLiteral{std::move(string.parts.front().text), prefix.bytes});
}

} // namespace kernlint::python
