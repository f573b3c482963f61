// What one lock file, list of requirements or script asks for.
#pragma once

#include "analyzer/python/names/version.h"
#include "analyzer/source/files/file_system.h"

#include <vector>

namespace kernlint::python {

class Requirements {
public:
  /// With the lists that it includes by `-r` and `-c`. A file that cannot be read asks for nothing,
  /// and its answers say so.
  static Requirements of_file(const FileSystem& files, const std::string& path);
  /// Those of a script's `# /// script` header (PEP 723).
  static Requirements of_script(const FileSystem& files, const std::string& path);

  /// `package` is in lower case, with hyphens.
  Dependency find(std::string_view package) const;

  /// A package's name and its specifiers, or else text that is passed over.
  struct Line {
    std::string text;
    bool is_optional = false;
    /// It narrows what the other lines allow.
    bool is_constraint = false;
  };

private:
  Requirements(const std::string& path, Result<std::vector<Line>> lines);

  std::string source_;
  std::vector<Line> lines_;
  std::string unread_;
};

} // namespace kernlint::python
