// Patterns in the syntax of `.gitignore`.
#pragma once

#include <llvm/Support/GlobPattern.h>

#include <memory>
#include <string>
#include <vector>

namespace kernlint::driver {

class IgnoreRules {
public:
  /// Adds the lines of a file that stands in `directory`. Later lines overrule earlier ones.
  void add(const std::string& directory, std::string_view lines);
  /// Adds one pattern of an option or a configuration, where it may start with `./`.
  void add_given(const std::string& directory, std::string_view pattern);
  bool ignores(std::string_view path, bool is_directory) const;
  /// Whether it ignores the path, or a folder above it.
  bool covers(std::string path, bool is_directory) const;

private:
  struct Pattern {
    /// The globs point into it.
    std::string text;
    std::string directory;
    /// One for each component of a path. An absent one is `**`.
    std::vector<std::optional<llvm::GlobPattern>> components;
    bool is_negated = false;
    bool only_directories = false;
  };

  void add_pattern(const std::string& directory, llvm::StringRef line);

  std::vector<std::shared_ptr<const Pattern>> patterns_;
};

} // namespace kernlint::driver
