#include "cli/compiler_flags.h"

#include "analyzer/driver/files/discovery.h"

namespace kernlint::cli {
namespace {

bool exists(const std::string& word) { return real_file_system().kind(word) != FileKind::Missing; }

bool is_flag(const std::string& word) {
  return word != "-" && (word.starts_with('-') || word.starts_with('@')) && !exists(word);
}

/// After a flag that we do not know, such as `-ccbin`, a path may be that flag's value. A source
/// file never is.
bool is_path(const std::string& word, const std::string& flag_before) {
  if (is_flag(word) || cpp::awaits_value(flag_before))
    return false;
  const bool may_be_value = !flag_before.empty() && !cpp::is_known_flag(flag_before) &&
                            flag_before.find('=') == std::string::npos;
  return !may_be_value || driver::language_of(word) != driver::Language::Other;
}

} // namespace

std::vector<std::string> take_compiler_flags(std::vector<std::string>& words) {
  const auto mark = std::ranges::find(words, "--");
  if (words.end() - mark < 2 || !is_flag(mark[1]))
    return {};
  const std::vector<std::string> rest(mark + 1, words.end());
  words.erase(mark, words.end());
  std::vector<std::string> flags;
  std::vector<std::string> paths;
  std::string flag_before;
  for (const std::string& word : rest) {
    (is_path(word, flag_before) ? paths : flags).push_back(word);
    flag_before = is_flag(word) && !cpp::awaits_value(flag_before) ? word : "";
  }
  if (!paths.empty()) {
    words.emplace_back("--");
    llvm::append_range(words, paths);
  }
  return flags;
}

} // namespace kernlint::cli
