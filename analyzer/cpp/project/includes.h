// The project's files that a C++ file includes, found with no build system.
//
// A name that the include path does not give is looked for in the project's tree, and the file
// nearest to the includer is taken. Every `#include` counts, whatever `#if` it stands under.
#pragma once

#include "analyzer/cpp/project/directives.h"
#include "analyzer/cpp/project/flags.h"
#include "analyzer/source/source_store.h"
#include "analyzer/support/memo.h"

#include <functional>
#include <map>
#include <set>

namespace kernlint::cpp {

struct Closure {
  struct Entry {
    /// It lives as long as the `IncludeSearch`.
    const Directives* directives = nullptr;
    /// For each of its includes: a position in `files`, or one of the two values below.
    std::vector<int> targets;
  };
  /// It is the system's, a model's, or missing.
  static constexpr int outside_file = -1;
  /// It is the project's, but generated or not readable.
  static constexpr int unread_file = -2;

  /// The file itself comes first.
  std::vector<const SourceFile*> files;
  /// One for each of `files`.
  std::vector<Entry> entries;
  /// What must be added to the include path.
  std::vector<std::string> folders;
  /// Those of `folders` that give a header which is included in quotes.
  std::vector<std::string> quoted_folders;
  /// The headers that lie in a folder that a model stands for.
  std::set<std::string> modelled;
  /// The headers that a build would generate, each with its template, such as `config.h.in`.
  std::map<std::string, const SourceFile*> generated;
  /// The folders of the headers that are nowhere to be found, as `glm` is of `glm/glm.hpp`.
  std::set<std::string> missing_libraries;
  /// The union of what `Settings::classify` says of the files.
  unsigned traits = 0;
};

/// Shared by all threads.
class IncludeSearch {
public:
  struct Settings {
    /// Headers that models stand for, and folders of them, such as `ATen/`.
    std::set<std::string, std::less<>> modelled;
    /// Whether a folder is a framework's own, or lies in one.
    std::function<bool(const std::string&)> is_framework;
    /// The C++ files of the project whose top is this folder.
    std::function<std::set<std::string>(const std::string&)> list;
    std::function<unsigned(std::span<const Token>)> classify;
  };
  IncludeSearch(const FileSystem& files, SourceStore& sources, Settings settings)
      : files_(files), sources_(sources), settings_(std::move(settings)) {}

  Closure closure_of(std::vector<const SourceFile*> files, const Flags& flags,
                     const std::string& top);

private:
  struct Scan {
    Directives directives;
    unsigned traits = 0;
  };
  using PathsByName = std::multimap<std::string, std::string, std::less<>>;

  const Scan& scan(const SourceFile& file);
  std::string find_in(std::span<const std::string> folders, std::string_view name);
  /// The folder from which `name` leads to a file of the project, or nothing.
  std::string search(std::string_view name, const std::string& includer, const std::string& top);
  /// The file of the project that the include names, or nothing. Adds its folder to the closure.
  std::string find_in_tree(const Token& include, const std::string& includer,
                           const std::string& top, Closure& closure);

  /// The template in the project from which a build makes the header, or null.
  const SourceFile* find_template(std::string_view name, const std::string& includer,
                                  const std::string& top);
  /// Both give an item of `Closure::Entry::targets`.
  int add_include(const Token& include, const std::string& includer, const Flags& flags,
                  const std::string& top, Closure& closure);
  int add_file(const std::string& path, Closure& closure);

  const FileSystem& files_;
  SourceStore& sources_;
  Settings settings_;
  Memo<const SourceFile*, Scan> scans_;
  Memo<std::string, PathsByName> indexes_;
  /// By name, and then by folder.
  Memo<std::pair<std::string, std::string>, std::string> found_;
};

} // namespace kernlint::cpp
