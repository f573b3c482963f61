#include "analyzer/source/encoding.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <cctype>
#include <iconv.h>

namespace kernlint {
namespace {

std::uint32_t line_at(std::string_view bytes, std::size_t offset) {
  const std::string_view before = bytes.substr(0, offset);
  return static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n')) + 1;
}

/// The encoding that a comment in the first two lines declares, in lower case with hyphens.
std::string declared_encoding(std::string_view bytes) {
  for (int number = 0; number < 2 && !bytes.empty(); ++number) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    const std::size_t first = line.find_first_not_of(" \t\f\r");
    if (first != std::string_view::npos && line[first] != '#')
      break;
    const std::size_t key = std::min(line.find("coding:"), line.find("coding="));
    if (key == std::string_view::npos)
      continue;
    std::string name;
    for (const unsigned char letter : line.substr(key + std::string_view("coding:").size())) {
      if (std::isalnum(letter) || letter == '-' || letter == '_' || letter == '.')
        name += letter == '_' ? '-' : static_cast<char>(std::tolower(letter));
      else if (!name.empty() || !std::isblank(letter))
        break;
    }
    return name;
  }
  return {};
}

Result<std::string> convert(std::string_view bytes, const std::string& encoding) {
  const bool latin = encoding.starts_with("latin-1") || encoding.starts_with("iso-latin-1");
  iconv_t converter = iconv_open("UTF-8", latin ? "ISO-8859-1" : encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    return Failure{concat("it declares the unknown encoding `", encoding, "`"), 1};
  std::string input(bytes);
  std::string output(input.size() * 4, '\0');
  char* from = input.data();
  char* to = output.data();
  std::size_t input_left = input.size();
  std::size_t output_left = output.size();
  iconv(converter, &from, &input_left, &to, &output_left);
  iconv_close(converter);
  if (input_left > 0)
    return Failure{concat("it is not valid `", encoding, "`, the encoding that it declares"),
                   line_at(bytes, bytes.size() - input_left)};
  output.resize(output.size() - output_left);
  return output;
}

/// LLVM's own test takes a byte at a time.
bool is_ascii(std::string_view bytes) {
  unsigned char all = 0;
  for (const char byte : bytes)
    all |= static_cast<unsigned char>(byte);
  return all < 0x80U;
}

} // namespace

std::optional<Failure> refuse_binary(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return Failure{"it is saved as UTF-16; save it as UTF-8"};
  if (const std::size_t at = bytes.find('\0'); at != std::string_view::npos)
    return Failure{"it is a binary file, not source text (it holds a NUL byte)",
                   line_at(bytes, at)};
  return std::nullopt;
}

std::string_view without_byte_order_mark(std::string_view bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return bytes.substr(bytes.starts_with(mark) ? mark.size() : 0);
}

Result<std::string> decode_python(std::string_view bytes) {
  if (auto failure = refuse_binary(bytes))
    return *failure;
  if (const std::string_view rest = without_byte_order_mark(bytes); rest.size() < bytes.size()) {
    bytes = rest;
  } else if (const std::string encoding = declared_encoding(bytes);
             !encoding.empty() && !encoding.starts_with("utf-8") &&
             !is_one_of(encoding, "utf8 utf u8")) {
    return convert(bytes, encoding);
  }
  const auto* begin = reinterpret_cast<const llvm::UTF8*>(bytes.data());
  const llvm::UTF8* stop = begin;
  if (!is_ascii(bytes) && !llvm::isLegalUTF8String(&stop, begin + bytes.size()))
    return Failure{"it is not valid UTF-8 and declares no other encoding; save it as UTF-8",
                   line_at(bytes, static_cast<std::size_t>(stop - begin))};
  return std::string(bytes);
}

Result<std::string> decode_cpp(std::string_view bytes) {
  if (auto failure = refuse_binary(bytes))
    return *failure;
  std::string text(without_byte_order_mark(bytes));
  const auto* begin = reinterpret_cast<const llvm::UTF8*>(text.data());
  for (const llvm::UTF8* stop = begin; !llvm::isLegalUTF8String(&stop, begin + text.size());)
    text[static_cast<std::size_t>(stop - begin)] = '?';
  return text;
}

std::string as_utf8(std::string_view bytes) {
  return llvm::json::isUTF8(bytes) ? std::string(bytes) : llvm::json::fixUTF8(bytes);
}

std::string printable(std::string_view bytes) {
  const std::string text = as_utf8(bytes);
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const std::string character = text.substr(at, llvm::getNumBytesForUTF8(text[at]));
    at += character.size();
    if (llvm::sys::unicode::columnWidthUTF8(character) >= 0)
      shown += character;
    else if (character == "\n")
      shown += "\\n";
    else
      shown += join(character, "", [](char byte) { return "\\x" + llvm::toHex({&byte, 1}, true); });
  }
  return shown;
}

} // namespace kernlint
