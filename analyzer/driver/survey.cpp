#include "analyzer/driver/survey.h"

#include "analyzer/driver/discovery.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/names/import_graph.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/text.h"

#include <algorithm>
#include <cstring>

namespace kernlint::driver {
namespace {

using python::ImportGraph;

struct Scan {
  bool names_framework = false;
  bool extends_framework = false;
  ImportGraph::Paths imports;
  /// Why it is skipped, if it is.
  std::optional<Skipped> skipped;
};

bool contains_any(std::string_view text, std::string_view words) {
  bool found = false;
  for_each_word(words, [&](std::string_view word) {
    found = found || memmem(text.data(), text.size(), word.data(), word.size()) != nullptr;
  });
  return found;
}

bool has_identifier(std::string_view text, const std::vector<python::Token>& tokens,
                    std::string_view name) {
  return std::ranges::any_of(tokens, [&](const python::Token& token) {
    return token.kind == python::Token::Kind::Name && text_of(token, text) == name;
  });
}

/// Frameworks whose kernels we can recognise, but not check.
std::string unchecked_framework(std::string_view text,
                                const std::vector<python::ImportReference>& imports) {
  for (const python::ImportReference& import : imports) {
    if (import.level == 0 && python::is_under(import.module, "triton") && contains_any(text, "jit"))
      return "Triton kernels are not checked";
  }
  return {};
}

Scan scan_python(python::Project& project, const std::string& path, std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF"))
    text.remove_prefix(3);
  const python::Library& library = all_models();
  const auto is_modelled = [&](std::string_view module) { return library.is_modelled(module); };
  // A framework's own source names it everywhere, launches next to nothing, and is never imported
  // as source.
  const bool is_framework = is_modelled(project.module_name(path));
  const auto word_for = [&](const Framework& framework) {
    return is_framework ? framework.marker : framework.name;
  };
  std::vector<Framework> mentioned;
  std::ranges::copy_if(
      frameworks(), std::back_inserter(mentioned),
      [&](const Framework& framework) { return contains_any(text, word_for(framework)); });
  if (is_framework && mentioned.empty())
    return {};

  const std::vector<python::Token> tokens = python::tokenize(text);
  const std::vector<python::ImportReference> references = scan_imports(text, tokens);
  Scan scan{.imports = imported_files(project, path, references, is_modelled)};
  scan.names_framework = std::ranges::any_of(mentioned, [&](const Framework& framework) {
    return has_identifier(text, tokens, framework.marker) ||
           has_identifier(text, tokens, word_for(framework));
  });
  scan.extends_framework = std::ranges::any_of(mentioned, [&](const Framework& framework) {
    return contains_any(text, framework.extenders);
  });
  if (std::string reason = unchecked_framework(text, references); !reason.empty())
    scan.skipped = {path, 0, std::move(reason)};
  return scan;
}

Scan scan_file(const FileSystem& files, python::Project& project, const std::string& path) {
  const Language language = language_of(path);
  if (language == Language::Cpp)
    return {};
  const auto bytes = files.read(path);
  const auto failure = bytes ? refuse_binary(*bytes) : bytes.failure();
  if (failure)
    return {.skipped = Skipped{path, 0, failure->reason, true}};

  if (language == Language::Notebook && contains_any(*bytes, "pallas numba pykokkos triton"))
    return {.skipped = Skipped{path, 0, "notebooks are not checked"}};
  return language == Language::Notebook ? Scan() : scan_python(project, path, *bytes);
}

class Surveyor {
public:
  Surveyor(const FileSystem& files, python::Project& project, unsigned jobs)
      : files_(files), project_(project), jobs_(jobs) {}

  /// Scans `paths` and all that they import.
  void add(ImportGraph::Paths paths) {
    while (!paths.empty()) {
      std::vector<std::pair<const std::string, Scan>*> fresh;
      for (const std::string& path : std::exchange(paths, {})) {
        if (const auto [entry, is_new] = scans.try_emplace(path); is_new)
          fresh.push_back(&*entry);
      }
      for_each_index(fresh.size(), jobs_, [&](std::size_t i) {
        fresh[i]->second = scan_file(files_, project_, fresh[i]->first);
      });
      for (const auto* entry : fresh) {
        graph.add(entry->first, entry->second.imports);
        paths.insert(entry->second.imports.begin(), entry->second.imports.end());
        if (entry->second.names_framework)
          seeds.insert(entry->first);
      }
    }
  }

  std::map<std::string, Scan> scans;
  ImportGraph graph;
  ImportGraph::Paths seeds;

private:
  const FileSystem& files_;
  python::Project& project_;
  unsigned jobs_;
};

} // namespace

Survey survey(const FileSystem& files, python::Project& project,
              const std::set<std::string>& checked, const std::vector<std::string>& project_folders,
              unsigned jobs) {
  Surveyor surveyor(files, project, jobs);
  surveyor.add(checked);
  Survey result;
  for (const std::string& path : checked) {
    if (const auto& skipped = surveyor.scans.at(path).skipped)
      result.skipped.push_back(*skipped);
  }
  // A file of plain Python may be a kernel's body, which another file launches.
  ImportGraph::Paths others = discover(files, project_folders, {}).files;
  std::erase_if(others,
                [](const std::string& path) { return language_of(path) != Language::Python; });
  surveyor.add(std::move(others));

  const ImportGraph::Paths concerned = surveyor.graph.with_importers(checked);
  for (const std::string& path : surveyor.graph.with_importers(surveyor.seeds)) {
    if (concerned.contains(path) || surveyor.scans.at(path).extends_framework)
      result.roots.push_back(path);
  }
  return result;
}

} // namespace kernlint::driver
