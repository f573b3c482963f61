#pragma once

#include "analyzer/support/result.h"

#include <optional>
#include <string>
#include <string_view>

namespace kernlint {

/// Why these bytes cannot be source text at all, if they cannot.
std::optional<Failure> refuse_binary(std::string_view bytes);

/// `bytes` without UTF-8's byte order mark, if they start with one.
std::string_view without_byte_order_mark(std::string_view bytes);

/// Python source as UTF-8, following a byte order mark or a `coding:` line (PEP 263).
Result<std::string> decode_python(std::string_view bytes);

/// C++ source as UTF-8. Compilers pass over other bytes in comments and strings, so each becomes
/// `?`.
Result<std::string> decode_cpp(std::string_view bytes);

/// With U+FFFD for each byte that is not UTF-8, as a file's name may have.
std::string as_utf8(std::string_view bytes);

/// One line that is safe on a terminal: a control character becomes an escape such as `\x1b`.
std::string printable(std::string_view bytes);

} // namespace kernlint
