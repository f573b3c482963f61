#include "analyzer/cpp/project/flags.h"

#include "analyzer/source/path.h"
#include "analyzer/source/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace kernlint::cpp {
namespace {

enum class Option : std::uint8_t {
  Folder,
  SystemFolder,
  Define,
  Undefine,
  Preinclude,
  Standard,
  File,
  Host,
  Other
};

/// A name stands before any that it starts with.
constexpr std::array<std::pair<std::string_view, Option>, 22> options{{
    {"--include-path", Option::Folder},
    {"--system-include", Option::SystemFolder},
    {"--define-macro", Option::Define},
    {"--undefine-macro", Option::Undefine},
    {"--pre-include", Option::Preinclude},
    {"--options-file", Option::File},
    {"--compiler-options", Option::Host},
    {"--std", Option::Standard},
    {"-include-pch", Option::Other},
    {"-include", Option::Preinclude},
    {"-isystem", Option::SystemFolder},
    {"-idirafter", Option::SystemFolder},
    {"-iquote", Option::Folder},
    {"-optf", Option::File},
    {"-Xcompiler", Option::Host},
    {"-Xptxas", Option::Other},
    {"-Xlinker", Option::Other},
    {"-std", Option::Standard},
    {"-I", Option::Folder},
    {"-D", Option::Define},
    {"-U", Option::Undefine},
    {"@", Option::File},
}};

class Reader {
public:
  Reader(const FileSystem& files, const std::string& directory, Flags& flags)
      : files_(files), directory_(directory), flags_(flags) {}

  void read(std::span<const std::string> words, int depth) {
    // A response file may name itself.
    constexpr int max_depth = 8;
    for (std::size_t i = 0; i < words.size() && depth < max_depth; ++i) {
      const auto* option = llvm::find_if(
          options, [&](const auto& known) { return words[i].starts_with(known.first); });
      if (option == options.end())
        continue;
      llvm::StringRef value = llvm::StringRef(words[i]).drop_front(option->first.size());
      if (value.empty() && i + 1 < words.size())
        value = words[++i];
      else
        value.consume_front("=");
      // nvcc takes lists. A comma in a macro's value is that macro's own.
      const bool is_list = option->second != Option::Define || !value.contains('=');
      for (const llvm::StringRef item : llvm::split(value, is_list ? ',' : '\0'))
        apply(option->second, item, depth);
    }
  }

private:
  void apply(Option option, llvm::StringRef value, int depth) {
    if (value.empty())
      return;
    const std::string path = absolute_path(value, directory_);
    switch (option) {
    case Option::Folder: flags_.folders.push_back(path); break;
    case Option::SystemFolder: flags_.system_folders.push_back(path); break;
    case Option::Define: flags_.macros.push_back("-D" + value.str()); break;
    case Option::Undefine: flags_.macros.push_back("-U" + value.str()); break;
    case Option::Preinclude:
      flags_.preincluded.push_back(files_.kind(path) == FileKind::File ? path : value.str());
      break;
    case Option::Standard:
      if (value.contains("++"))
        flags_.standard = value.take_back(2).starts_with("2") ? 20 : 17;
      break;
    case Option::File:
      if (const auto text = files_.read(path))
        read(split_command(*text), depth + 1);
      break;
    case Option::Host: read(split_command(value), depth + 1); break;
    case Option::Other: break;
    }
  }

  const FileSystem& files_;
  const std::string& directory_;
  Flags& flags_;
};

} // namespace

void read_flags(const FileSystem& files, std::span<const std::string> words,
                const std::string& directory, Flags& flags) {
  Reader(files, directory, flags).read(words, 0);
}

std::vector<std::string> split_command(std::string_view command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

} // namespace kernlint::cpp
