#pragma once

#include "analyzer/source/files/path.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

namespace kernlint {

/// A new folder within `parent`, which is removed with this.
class Scratch {
public:
  explicit Scratch(const std::string& parent) : folder(make(parent)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::ignore = llvm::sys::fs::remove_directories(folder); }

  std::string path(std::string_view name) const { return join_path(folder, name); }

  const std::string folder;

private:
  static std::string make(const std::string& parent) {
    llvm::SmallString<128> path;
    if (const std::error_code error =
            llvm::sys::fs::createUniqueDirectory(parent + "/scratch", path))
      throw std::system_error(error, "no folder can be made in " + parent);
    return std::string(path);
  }
};

} // namespace kernlint
