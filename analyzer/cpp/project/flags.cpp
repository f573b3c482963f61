#include "analyzer/cpp/project/flags.h"

#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <set>

namespace kernlint::cpp {
namespace {

// clang-format off
enum class Option : std::uint8_t {
  Folder, SystemFolder, Define, Undefine, Preinclude, Standard,
  /// It names a file of more flags.
  File,
  /// Its value is a list of flags for another tool, such as nvcc's host compiler.
  List,
  /// Its value is one word for another tool, as in `-Xclang -include -Xclang m.h`.
  Word,
  Other,
};
// clang-format on

struct Spelling {
  std::string_view name;
  Option option;
};

/// The options that take a value. A name stands before any that it starts with.
constexpr Spelling spellings[]{
    {"--include-path", Option::Folder},
    {"--include-directory-after", Option::SystemFolder},
    {"--include-directory", Option::Folder},
    {"--include", Option::Preinclude},
    {"--imacros", Option::Preinclude},
    {"--system-include", Option::SystemFolder},
    {"--define-macro", Option::Define},
    {"--undefine-macro", Option::Undefine},
    {"--pre-include", Option::Preinclude},
    {"--options-file", Option::File},
    {"--compiler-options", Option::List},
    {"--std", Option::Standard},
    {"-include-pch", Option::Other},
    {"-include", Option::Preinclude},
    {"-imacros", Option::Preinclude},
    {"-isystem-after", Option::SystemFolder},
    {"-isystem", Option::SystemFolder},
    {"-cxx-isystem", Option::SystemFolder},
    {"-idirafter", Option::SystemFolder},
    {"-iquote", Option::Folder},
    {"-optf", Option::File},
    {"-Xcompiler", Option::List},
    {"-Wp,", Option::List},
    {"-Xclang", Option::Word},
    {"-Xpreprocessor", Option::Word},
    {"-Xptxas", Option::Other},
    {"-Xlinker", Option::Other},
    {"-std", Option::Standard},
    {"-I", Option::Folder},
    {"-D", Option::Define},
    {"-U", Option::Undefine},
    {"@", Option::File},
};

const Spelling* spelling_of(std::string_view word) {
  const auto* found =
      llvm::find_if(spellings, [&](const Spelling& one) { return word.starts_with(one.name); });
  return found == std::end(spellings) ? nullptr : found;
}

/// Splits at commas. One after a backslash, or within quotes or brackets, belongs to its item.
std::vector<std::string> split_list(llvm::StringRef list) {
  std::vector<std::string> items(1);
  int depth = 0;
  bool is_quoted = false;
  for (; !list.empty(); list = list.drop_front()) {
    const bool is_escaped = list.starts_with("\\,") && list.consume_front("\\");
    const char letter = list.front();
    is_quoted ^= letter == '"';
    depth += letter == '(' || letter == '{' ? 1 : letter == ')' || letter == '}' ? -1 : 0;
    if (letter == ',' && !is_escaped && depth == 0 && !is_quoted)
      items.emplace_back();
    else
      items.back() += letter;
  }
  return items;
}

/// nvcc reads `-DA=1,B=2` as two macros, and other compilers as one. Without a command, a list is
/// one whose later items all have the form `NAME=VALUE`.
bool is_list_of_macros(const std::vector<std::string>& items, std::optional<bool> is_for_nvcc) {
  const auto is_assignment = [](llvm::StringRef item) {
    return item.drop_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; })
        .starts_with("=");
  };
  return !llvm::StringRef(items.front()).contains('=') ||
         is_for_nvcc.value_or(llvm::all_of(llvm::drop_begin(items), is_assignment));
}

class Reader {
public:
  Reader(const FileSystem& files, const std::string& directory, Flags& flags)
      : files_(files), directory_(directory), flags_(flags) {}

  void read(std::span<const std::string> words) {
    std::vector<std::string> passed_on;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Spelling* spelling = spelling_of(words[i]);
      if (!spelling)
        continue;
      llvm::StringRef value = llvm::StringRef(words[i]).drop_front(spelling->name.size());
      if (value.empty() && i + 1 < words.size())
        value = words[++i];
      else
        value.consume_front("=");
      const std::vector<std::string> items = split_list(value);
      if (spelling->option == Option::Word)
        passed_on.push_back(value.str());
      else if (spelling->option == Option::List)
        read(spelling->name == "-Wp," ? items : split_command(kernlint::join(items, " ")));
      else if (spelling->option == Option::Define && !is_list_of_macros(items, is_for_nvcc))
        apply(Option::Define, value.str());
      else
        llvm::for_each(items, [&](const std::string& item) { apply(spelling->option, item); });
    }
    if (!passed_on.empty())
      read(passed_on);
  }

  /// Not known of flags that come with no command.
  std::optional<bool> is_for_nvcc;

private:
  void apply(Option option, const std::string& value) {
    if (value.empty())
      return;
    const std::string path = absolute_path(value, directory_);
    switch (option) {
    case Option::Folder: flags_.folders.push_back(path); break;
    case Option::SystemFolder: flags_.system_folders.push_back(path); break;
    case Option::Define: flags_.macros.push_back("-D" + value); break;
    case Option::Undefine: flags_.macros.push_back("-U" + value); break;
    case Option::Preinclude:
      flags_.preincluded.push_back(files_.kind(path) == FileKind::File ? path : value);
      break;
    case Option::Standard:
      if (llvm::StringRef(value).contains("++"))
        flags_.standard = llvm::StringRef(value).take_back(2).starts_with("2") ? 20 : 17;
      break;
    case Option::File:
      // A response file may name itself.
      if (const auto text = files_.read(path); text && response_files_.insert(path).second)
        read(split_command(*text));
      break;
    default: break;
    }
  }

  const FileSystem& files_;
  const std::string& directory_;
  Flags& flags_;
  std::set<std::string> response_files_;
};

} // namespace

void read_flags(const FileSystem& files, std::span<const std::string> words,
                const std::string& directory, Flags& flags) {
  Reader(files, directory, flags).read(words);
}

void read_command(const FileSystem& files, std::span<const std::string> words,
                  const std::string& directory, Flags& flags) {
  Reader reader(files, directory, flags);
  // A launcher such as `ccache` may stand before the compiler.
  const auto programs = llvm::ArrayRef(words.data(), words.size()).take_until([](const auto& word) {
    return word.starts_with('-');
  });
  reader.is_for_nvcc = llvm::any_of(
      programs, [](const std::string& word) { return file_name(word).starts_with("nvcc"); });
  reader.read(words);
}

bool awaits_value(std::string_view flag) {
  const Spelling* spelling = spelling_of(flag);
  return spelling && spelling->name == flag;
}

bool is_known_flag(std::string_view flag) { return spelling_of(flag) != nullptr; }

std::vector<std::string> split_command(std::string_view command) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(command, saver, words);
  return {words.begin(), words.end()};
}

} // namespace kernlint::cpp
