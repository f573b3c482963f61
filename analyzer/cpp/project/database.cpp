#include "analyzer/cpp/project/database.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/Support/JSON.h>

#include <algorithm>

namespace kernlint::cpp {

namespace {

/// A build may reach the project through other links than this run does. Files are told apart by
/// their paths, so the build's paths into the project are given this run's spelling.
class Respelling {
public:
  /// `given` is this run's path of a file, and `resolved` its path with no links.
  Respelling(std::string given, std::string resolved)
      : given_(std::move(given)), resolved_(std::move(resolved)) {
    while (given_ != "/" && file_name(given_) == file_name(resolved_)) {
      given_ = parent_path(given_);
      resolved_ = parent_path(resolved_);
    }
  }

  std::string operator()(const std::string& path) const {
    const std::string resolved = path.starts_with('/') ? resolve_links(path) : "";
    return is_within(resolved, resolved_)
               ? absolute_path(relative_path(resolved, resolved_), given_)
               : path;
  }

private:
  std::string given_;
  std::string resolved_;
};

} // namespace

Result<Database> Database::load(const FileSystem& files, const std::string& path) {
  const auto text = files.read(path);
  if (!text)
    return text.failure();
  llvm::StringRef content = *text;
  content.consume_front("\xEF\xBB\xBF");
  auto json = llvm::json::parse(content);
  if (!json)
    return Failure{"it is not valid JSON: " + llvm::toString(json.takeError())};
  if (!json->getAsArray())
    return Failure{"it is no compilation database, which is a list of commands"};
  Database database;
  for (const auto& [number, item] : llvm::enumerate(*json->getAsArray())) {
    const llvm::json::Object* entry = item.getAsObject();
    const llvm::json::Array* words = entry ? entry->getArray("arguments") : nullptr;
    if (!entry || !entry->getString("file") || !entry->getString("directory") ||
        (!words && !entry->getString("command")))
      return Failure{concat("its entry ", number + 1,
                            " lacks `directory`, `file`, or both `command` and `arguments`")};
    Command command{.directory = resolve_links(
                        absolute_path(*entry->getString("directory"), parent_path(path)))};
    if (words) {
      for (const llvm::json::Value& word : *words)
        command.words.emplace_back(word.getAsString().value_or(""));
    } else {
      command.line = *entry->getString("command");
    }
    const std::string file = absolute_path(*entry->getString("file"), command.directory);
    database.commands_.try_emplace(resolve_links(file), std::move(command));
  }
  return database;
}

Result<Database> Database::open(const FileSystem& files, std::string path,
                                const std::string& directory) {
  if (files.kind(path) != FileKind::File)
    path = join_path(path, "compile_commands.json");
  if (files.kind(path) == FileKind::Missing)
    return Failure{
        concat(relative_path(path, directory),
               " does not exist; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")};
  Result<Database> database = load(files, path);
  if (!database)
    return Failure{concat(relative_path(path, directory), ": ", database.failure().reason)};
  return database;
}

Flags Database::flags_for(const FileSystem& files, const std::string& given) const {
  const std::string path = resolve_links(given);
  auto found = commands_.find(path);
  if (found == commands_.end())
    found = std::ranges::max_element(
        commands_, {}, [&](const auto& entry) { return shared_depth(entry.first, path); });
  Flags flags;
  if (found != commands_.end()) {
    const Command& command = found->second;
    read_command(files, command.line.empty() ? command.words : split_command(command.line),
                 command.directory, flags);
  }
  const Respelling respell(given, path);
  for (auto* paths : {&flags.folders, &flags.system_folders, &flags.preincluded})
    std::ranges::transform(*paths, paths->begin(), respell);
  return flags;
}

std::string find_database(const FileSystem& files, const std::string& folder) {
  std::vector<std::string> folders{folder};
  if (const auto entries = files.list(folder)) {
    for (const auto& [name, kind] : *entries) {
      if (kind != FileKind::File && (name.starts_with("build") || name.starts_with("cmake-build")))
        folders.push_back(join_path(folder, name));
    }
  }
  for (const std::string& candidate : folders) {
    if (std::string path = join_path(candidate, "compile_commands.json");
        files.kind(path) == FileKind::File)
      return path;
  }
  return {};
}

std::size_t shared_depth(std::string_view left, std::string_view right) {
  return std::count(left.begin(), std::ranges::mismatch(left, right).in1, '/');
}

} // namespace kernlint::cpp
