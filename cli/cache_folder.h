// Where the caches lie, and `kernlint clean`.
//
// KERNLINT_CACHE_DIR may name a folder that holds the user's own files too. So all caches lie in
// one folder within it, which has a name of kernlint's own and a tag file. `clean` removes only
// folders that have both.
#pragma once

#include <cstdint>
#include <string>

namespace kernlint::cli {

enum class CacheKind : std::uint8_t { Results, PrecompiledHeaders, RulePages, Builds };

/// The folder that holds this release's caches. It is made and tagged if it is missing. Empty if
/// that fails, or if something else has its name.
std::string open_cache_folder();
/// The folder of one cache, which may not exist yet. Empty if there is no cache folder.
std::string open_cache(CacheKind kind);

} // namespace kernlint::cli
