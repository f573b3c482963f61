#include "analyzer/cpp/project/build_files.h"

#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace kernlint::cpp {
namespace {

template <typename Visit>
void for_each_match(const llvm::Regex& pattern, llvm::StringRef text, Visit visit) {
  for (llvm::SmallVector<llvm::StringRef> parts; pattern.match(text, &parts);
       text = text.substr(parts.front().end() - text.begin()))
    visit(parts.back());
}

} // namespace

std::string configure_header(std::string_view pattern, const BuildVariables& variables) {
  static const llvm::Regex option("^ *# *cmakedefine(01)? +([A-Za-z0-9_]+)");
  static const llvm::Regex variable(R"(@[A-Za-z0-9_]+@|\$\{[A-Za-z0-9_]+\})");
  static const llvm::Regex definition("^ *# *define +([A-Za-z_][A-Za-z0-9_]*)");
  std::string header;
  for (const llvm::StringRef line : llvm::split(pattern, '\n')) {
    std::string text = line.str();
    if (llvm::SmallVector<llvm::StringRef> parts; option.match(line, &parts))
      text = parts[1].empty() ? "" : concat("#define ", parts[2].str(), " 0");
    for (llvm::SmallVector<llvm::StringRef> parts; variable.match(text, &parts);) {
      const auto value = variables.find(parts[0].trim("@${}"));
      text = variable.sub(value == variables.end() ? "0" : value->second, text);
    }
    if (llvm::SmallVector<llvm::StringRef> parts; text != line && definition.match(text, &parts))
      header += concat("#ifndef ", parts[1].str(), '\n', text, "\n#endif");
    // Outside a `#define`, a wrong value could break the code, so such a line is left out.
    else if (text == line)
      header += text;
    header += '\n';
  }
  return header;
}

bool is_build_file(std::string_view name) {
  return is_one_of(name,
                   "CMakeLists.txt Makefile makefile GNUmakefile meson.build setup.py build.py") ||
         name.ends_with(".cmake") || name.ends_with(".mk") || name.ends_with(".in");
}

void add_build_macros(std::string_view text, std::set<std::string, std::less<>>& macros) {
  static const llvm::Regex flag("(-D *|# *cmakedefine(01)? +|# *define +)([A-Za-z_][A-Za-z0-9_]*)");
  static const llvm::Regex list(R"((compile_definitions *\(|define_macros *\+?=)([^)]*))");
  static const llvm::Regex name("[A-Z][A-Z0-9_]+");
  const auto add = [&](llvm::StringRef macro) { macros.emplace(macro); };
  for_each_match(flag, text, add);
  for_each_match(list, text, [&](llvm::StringRef items) { for_each_match(name, items, add); });
}

void add_build_variables(std::string_view text, BuildVariables& variables) {
  static const llvm::Regex setting(
      R"re(^[[:blank:]]*(set|SET) *\( *([A-Za-z0-9_]+ +"?[A-Za-z_][A-Za-z0-9_]*\(?\)?"?) *\))re",
      llvm::Regex::Newline);
  for_each_match(setting, text, [&](llvm::StringRef pair) {
    const auto [name, rest] = pair.split(' ');
    const llvm::StringRef value = rest.trim(" \"");
    if (is_one_of(value.upper(), "ON OFF TRUE FALSE YES NO PARENT_SCOPE"))
      return;
    const auto [entry, is_new] = variables.try_emplace(name.str(), value.str());
    if (!is_new && (value.starts_with("NO_") || value.starts_with("NOT_")))
      entry->second = value;
  });
}

void add_extension_names(std::string_view text, std::set<std::string, std::less<>>& names) {
  static const llvm::Regex extension(
      R"((Extension|extension|pybind11_add_module)\([[:space:]]*(name *= *)?f?["']?([{}A-Za-z0-9_]+\.)*([A-Za-z0-9_]+))");
  for_each_match(extension, text, [&](llvm::StringRef name) { names.emplace(name); });
}

} // namespace kernlint::cpp
