// What matters of a compiler's command line, be it of g++, Clang, nvcc or `nvcc_wrapper`: include
// paths, macros and the standard. All else is dropped, so no flag can make the worker run anything.
#pragma once

#include "analyzer/source/files/file_system.h"

#include <span>

namespace kernlint::cpp {

/// All paths are absolute.
struct Flags {
  std::vector<std::string> folders;
  std::vector<std::string> system_folders;
  /// `-DNAME=value` and `-UNAME`.
  std::vector<std::string> macros;
  /// Headers that are read before the file.
  std::vector<std::string> preincluded;
  /// Such as 17, or 0 if none is named.
  int standard = 0;

  bool operator==(const Flags&) const = default;
};

/// Adds to `flags`. Paths and response files are relative to `directory`.
void read_flags(const FileSystem& files, std::span<const std::string> words,
                const std::string& directory, Flags& flags);
/// The same for a whole command, whose compiler says how a flag is read.
void read_command(const FileSystem& files, std::span<const std::string> words,
                  const std::string& directory, Flags& flags);
/// Whether it is one of the flags that are read, or that are known to take a value.
bool is_known_flag(std::string_view flag);
/// Whether the next word is its value, as after `-I`.
bool awaits_value(std::string_view flag);
/// As a shell would.
std::vector<std::string> split_command(std::string_view command);

} // namespace kernlint::cpp
