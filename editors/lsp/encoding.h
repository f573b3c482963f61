// Between the protocol's columns and bytes of UTF-8.
#pragma once

#include "editors/lsp/protocol.h"

namespace kernlint::lsp {

enum class Encoding : std::uint8_t { Utf8, Utf16, Utf32 };

std::optional<Encoding> encoding_named(std::string_view name);
std::string_view name_of(Encoding encoding);

std::uint32_t count_units(std::string_view text, Encoding encoding);
/// A position past the end of its line or of the text stands for that end, and one inside a
/// character for its start.
std::size_t offset_of(std::string_view text, Position position, Encoding encoding);

} // namespace kernlint::lsp
