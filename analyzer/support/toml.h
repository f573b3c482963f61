// toml++, set up so that a malformed file gives an error and nothing worse.
#pragma once

// The parser asserts things that malformed input breaks, such as `[{}]`, just before it rejects
// that input. With `NDEBUG` it would have the compiler assume them.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace kernlint {

/// Throws `toml::parse_error`.
toml::table parse_toml(std::string_view text);

} // namespace kernlint
