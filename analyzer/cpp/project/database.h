// `compile_commands.json`.
#pragma once

#include "analyzer/cpp/project/flags.h"

namespace kernlint::cpp {

class Database {
public:
  static Result<Database> load(const FileSystem& files, const std::string& path);
  /// `path` is the user's word for it: the file or its folder. A failure names the file, as seen
  /// from `directory`.
  static Result<Database> open(const FileSystem& files, std::string path,
                               const std::string& directory);
  /// Those of the file's own command, or else of the nearest file that has one.
  Flags flags_for(const FileSystem& files, const std::string& given) const;

private:
  struct Command {
    std::string directory;
    std::vector<std::string> words;
    /// Stands for `words` until it is needed.
    std::string line;
  };
  /// By the path of the file, with no links in it.
  std::map<std::string, Command> commands_;
};

/// The database in `folder` or in one of its build folders, or nothing.
std::string find_database(const FileSystem& files, const std::string& folder);
/// How many leading folders two paths share.
std::size_t shared_depth(std::string_view left, std::string_view right);

} // namespace kernlint::cpp
