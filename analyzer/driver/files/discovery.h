// From the paths that the user names to the files to check.
#pragma once

#include "analyzer/diagnostics/finding.h"
#include "analyzer/driver/files/ignore_rules.h"
#include "analyzer/source/files/file_system.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

namespace kernlint::driver {

enum class Language : std::uint8_t { Python, Notebook, Cpp, Other };
Language language_of(std::string_view path);
/// Whether a compiler takes it on its own, unlike a header.
bool is_cpp_source(std::string_view path);

/// A file of no known language is taken as Python.
Format format_of(std::string_view path);

/// Gets a path, and whether it is a folder.
using Excludes = llvm::function_ref<bool(const std::string&, bool)>;

struct Discovery {
  std::set<std::string> files;
  /// Paths that are missing or cannot be listed, and what Git tracks among those left out.
  std::set<Skipped> skipped;
  /// The folders and modules that were passed over, by the names that would import them.
  std::set<std::string> left_out;
};

/// A file that is named is always taken. In folders, files that Git ignores or that `excluded`
/// matches are left out, as are virtual environments and the folders of tools.
Discovery discover(const FileSystem& files, const std::vector<std::string>& paths,
                   Excludes excluded = {});

} // namespace kernlint::driver
