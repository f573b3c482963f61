#include "analyzer/python/syntax/builder.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <array>
#include <cctype>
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

void collect_nested_fields(Builder& builder, Node field, Exprs& nested) {
  const Node specification = field.field("format_specifier");
  if (!specification)
    return;
  for (const Node inner : specification.named_children()) {
    nested.push_back(build_expression(builder, inner.field("expression")));
    collect_nested_fields(builder, inner, nested);
  }
}

void append_field(Builder& builder, Node field, FormattedString& string) {
  FormattedString::Part& part = string.parts.back();
  const std::vector<Node> pieces = field.children();
  part.value = build_expression(builder, field.field("expression"));
  part.plain = pieces.size() == 3;
  collect_nested_fields(builder, field, part.nested);
  if (pieces[2].type() == "=") {
    const Span echoed{builder.module.file, pieces[0].end(), pieces[3].begin()};
    part.text += echoed.text();
  }
  string.parts.emplace_back();
}

} // namespace

const Expr* build_number(Builder& builder, Node node) {
  const Span span = builder.span(node);
  if (!std::isdigit(static_cast<unsigned char>(span.text()[0])) && span.text()[0] != '.')
    return builder.expression(span, Name{span.text()}); // See `normalize.h`.
  std::string digits;
  for (const unsigned char letter : span.text()) {
    if (letter != '_')
      digits += static_cast<char>(std::tolower(letter));
  }
  if (node.type() == "float" || digits.ends_with('j'))
    return builder.expression(
        span, FloatLiteral{std::strtod(digits.c_str(), nullptr), digits.ends_with('j')});
  int base = 10;
  for (const auto& [marker, radix] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}})
    base = digits.starts_with(marker) ? radix : base;
  std::int64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
  if (read.ptr != end)
    return builder.refuse(node);
  return builder.expression(
      span, IntLiteral{read.ec == std::errc() ? std::optional(value) : std::nullopt});
}

const Expr* build_string(Builder& builder, Node node) {
  FormattedString string{.parts = {{}}};
  Prefix prefix{};
  bool formatted = false;
  for (const Node piece : node.type() == "string" ? std::vector{node} : node.named_children()) {
    for (const Node part : piece.named_children()) {
      if (part.type() == "string_start")
        prefix = read_prefix(builder.text(part));
      else if (part.type() == "string_content")
        append_decoded(string.parts.back().text, builder.text(part), prefix);
      else if (part.type() == "interpolation")
        append_field(builder, part, string);
    }
    formatted = formatted || prefix.formatted;
  }
  if (formatted)
    return builder.expression(builder.span(node), std::move(string));
  return builder.expression(builder.span(node),
                            StringLiteral{std::move(string.parts.front().text), prefix.bytes});
}

} // namespace kernlint::python
