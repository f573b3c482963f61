#include "analyzer/driver/cpp/project_index.h"

#include "analyzer/cpp/project/database.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/frameworks/cpp_frameworks.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/STLExtras.h>

namespace kernlint::driver {

void ProjectIndex::scan_sources() {
  std::call_once(sources_scanned_, [&] {
    for (const std::string& path : discover(files_, {top_}).files) {
      const Result<const SourceFile*> file = is_cpp_source(path) ? sources_.get(path) : Failure();
      const std::string_view text = file ? (*file)->text() : "";
      if (file)
        all_sources_.push_back(*file);
      if (cpp::may_bind_functions(text))
        llvm::append_range(bindings_,
                           cpp::find_bindings({*file, 0, static_cast<std::uint32_t>(text.size())}));
      if (!contains_text(text, "__global__"))
        continue;
      for (const CppFramework::Sighting& kernel :
           find_definitions(cpp::tokenize(text), "__global__"))
        definers_.emplace(kernel.name, *file);
    }
  });
}

const SourceFile* ProjectIndex::definer_of(std::string_view kernel, const std::string& user) {
  scan_sources();
  const SourceFile* nearest = nullptr;
  bool is_tied = false;
  const auto closeness = [&](const SourceFile* file) {
    return std::pair(cpp::shared_depth(file->path(), user),
                     extension(file->path()) == extension(user));
  };
  for (const SourceFile* file :
       llvm::make_second_range(llvm::make_range(definers_.equal_range(kernel)))) {
    if (!nearest || closeness(file) > closeness(nearest))
      std::tie(nearest, is_tied) = std::pair(file, false);
    else if (file != nearest && closeness(file) == closeness(nearest))
      is_tied = true;
  }
  return is_tied ? nullptr : nearest;
}

const std::vector<cpp::PythonBinding>& ProjectIndex::bindings() {
  scan_sources();
  return bindings_;
}

const SourceFile* ProjectIndex::definer_of_function(std::string_view name) {
  scan_sources();
  std::vector<const SourceFile*> found = all_sources_;
  std::erase_if(found, [&](const SourceFile* file) {
    return !contains_text(file->text(), name) ||
           !cpp::defines_function(cpp::tokenize(file->text()), name);
  });
  return found.size() == 1 ? found.front() : nullptr;
}

const std::set<std::string, std::less<>>& ProjectIndex::extension_names() {
  scan_build_files();
  return extension_names_;
}

const cpp::BuildVariables& ProjectIndex::build_variables() {
  scan_build_files();
  return variables_;
}

void ProjectIndex::scan_build_files() {
  constexpr int max_depth = 3;
  std::call_once(build_files_scanned_, [&] { scan_build_files(top_, max_depth); });
}

void ProjectIndex::scan_build_files(const std::string& folder, int depth) {
  const Result<std::vector<DirectoryEntry>> entries = files_.list(folder);
  for (const DirectoryEntry& entry : entries ? *entries : std::vector<DirectoryEntry>()) {
    const std::string path = join_path(folder, entry.name);
    if (entry.kind == FileKind::Directory && depth > 0 && !entry.name.starts_with('.'))
      scan_build_files(path, depth - 1);
    if (entry.kind != FileKind::File || !cpp::is_build_file(entry.name))
      continue;
    if (const Result<std::string> text = files_.read(path)) {
      cpp::add_build_macros(*text, macros_);
      cpp::add_build_variables(*text, variables_);
      cpp::add_extension_names(*text, extension_names_);
    }
  }
}

std::string ProjectIndex::flag_that_enables(Span inactive) {
  scan_build_files();
  const std::vector<cpp::Token> tokens = cpp::tokenize(inactive.before('\n').text());
  if (tokens.size() >= 3 && tokens[1].text == "ifndef" && tokens[2].text == "__NVCC__")
    return "-U__NVCC__";
  if (tokens.size() < 3 || !is_one_of(tokens[1].text, "if ifdef elif"))
    return {};
  bool is_negated = false;
  for (const cpp::Token& token : llvm::drop_begin(tokens, 2)) {
    if (!is_negated && macros_.contains(token.text))
      return concat("-D", token.text, "=1");
    is_negated = token.text == "!" || (is_negated && !is_one_of(token.text, "& |"));
  }
  return {};
}

} // namespace kernlint::driver
