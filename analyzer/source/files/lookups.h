// What the analysis of one file looks up. The cache serves its result while each lookup gives the
// same answer.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace kernlint {

struct Lookup {
  enum class Kind : std::uint8_t {
    Contents,
    /// Whether it is a file, a folder or missing.
    Entry,
    /// The configuration of a folder.
    Settings,
    /// The version of `package` for a file.
    Version,
    /// The names that the star imports of a file give.
    StarImports,
    /// A lookup that the cache cannot repeat, so the outcome is not cached.
    Other,
  };
  Kind kind = Kind::Other;
  std::string path;
  std::string package;
  auto operator<=>(const Lookup&) const = default;
};

/// Gathers the lookups that its own thread makes while it lives.
class LookupLog {
public:
  LookupLog();
  LookupLog(const LookupLog&) = delete;
  LookupLog& operator=(const LookupLog&) = delete;
  ~LookupLog();

  std::set<Lookup> lookups;

private:
  LookupLog* outer_;
};

/// Call it at every use of a result, even a memoized one, or the cache will serve stale entries.
void note_lookup(Lookup::Kind kind, std::string_view path, std::string_view package = {});
void note_lookups(std::span<const Lookup> lookups);

} // namespace kernlint
