#include "analyzer/driver/survey.h"

#include "analyzer/driver/discovery.h"
#include "analyzer/driver/suppressions.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/notebook.h"
#include "analyzer/source/text.h"

#include <algorithm>
#include <cstring>

namespace kernlint::driver {
namespace {

using python::ImportGraph;

struct Scan {
  bool names_framework = false;
  bool extends_framework = false;
  bool loads_cpp = false;
  /// C++ that Python may load.
  bool is_loadable = false;
  bool is_commented = false;
  ImportGraph::Paths imports;
  /// The parts that are skipped, and why.
  std::vector<Skipped> skipped;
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
  const python::Settings& settings = project.settings(path);
  const bool names_alias = std::ranges::any_of(settings.aliases, [&](const auto& alias) {
    return contains_any(text, python::last_part(alias.first));
  });
  if (is_framework && mentioned.empty())
    return {};

  const std::vector<python::Token> tokens = python::tokenize(text);
  const std::vector<python::ImportReference> references = scan_imports(text, tokens);
  Scan scan{.imports = imported_files(project, path, references, is_modelled)};
  scan.names_framework =
      names_alias || std::ranges::any_of(mentioned, [&](const Framework& framework) {
        return has_identifier(text, tokens, framework.marker) ||
               has_identifier(text, tokens, word_for(framework));
      });
  scan.extends_framework = std::ranges::any_of(mentioned, [&](const Framework& framework) {
    return contains_any(text, framework.extenders);
  });
  scan.loads_cpp = std::ranges::any_of(
      mentioned, [](const Framework& framework) { return !framework.cpp_marker.empty(); });
  return scan;
}

Scan scan_notebook(python::Project& project, const std::string& path) {
  const Result<const SourceFile*> file = project.sources().get(path, Format::Notebook);
  if (!file)
    return {.skipped = {{path, 0, file.failure().reason, true}}};
  Scan scan = scan_python(project, path, (*file)->text());
  for (const Notebook::Cell& cell : (*file)->notebook()->cells) {
    const Span text{*file, cell.begin, cell.end};
    if (!cell.magic.empty() &&
        contains_any(text.written(),
                     "pallas_call njit cuda.jit triton.jit workunit __global__ Kokkos::"))
      scan.skipped.push_back(skipped_at(text, "a cell that is not Python is not checked"));
  }
  return scan;
}

Scan scan_file(const FileSystem& files, python::Project& project, const std::string& path) {
  const Language language = language_of(path);
  const auto bytes = files.read(path);
  if (const auto failure = bytes ? refuse_binary(*bytes) : bytes.failure())
    return language == Language::Cpp ? Scan() : Scan{.skipped = {{path, 0, failure->reason, true}}};
  Scan scan = language == Language::Cpp        ? Scan()
              : language == Language::Notebook ? scan_notebook(project, path)
                                               : scan_python(project, path, *bytes);
  scan.is_commented = contains_any(*bytes, suppression_mark);
  scan.is_loadable =
      language == Language::Cpp && std::ranges::any_of(frameworks(), [&](const Framework& one) {
        return contains_any(*bytes, one.cpp_marker);
      });
  return scan;
}

class Surveyor {
public:
  Surveyor(const FileSystem& files, python::Project& project, unsigned jobs,
           Cancellation cancellation)
      : files_(files), project_(project), jobs_(jobs), cancellation_(cancellation) {}

  /// Scans `paths` and all that they import.
  void add(ImportGraph::Paths paths) {
    while (!paths.empty()) {
      std::vector<std::pair<const std::string, Scan>*> fresh;
      for (const std::string& path : std::exchange(paths, {})) {
        if (const auto [entry, is_new] = scans.try_emplace(path); is_new)
          fresh.push_back(&*entry);
      }
      for_each_index(fresh.size(), jobs_, [&](std::size_t i) {
        if (!cancellation_.is_requested())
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
  Cancellation cancellation_;
};

} // namespace

Survey survey(const FileSystem& files, python::Project& project,
              const std::set<std::string>& checked, const std::set<std::string>& others,
              unsigned jobs, Cancellation cancellation) {
  Surveyor surveyor(files, project, jobs, cancellation);
  surveyor.add(checked);
  Survey result;
  bool has_loadable = false;
  for (const std::string& path : checked) {
    const Scan& scan = surveyor.scans.at(path);
    llvm::append_range(result.skipped, scan.skipped);
    // What loads an operator loads its Python too, with no import.
    has_loadable |= scan.is_loadable || scan.loads_cpp;
    if (scan.is_commented)
      result.commented.insert(path);
  }
  // A file of plain Python may be a kernel's body, which another file launches.
  ImportGraph::Paths rest = others;
  const auto is_cpp = [](const std::string& path) { return language_of(path) == Language::Cpp; };
  std::erase_if(rest, is_cpp);
  if (has_loadable || !std::ranges::all_of(checked, is_cpp))
    surveyor.add(std::move(rest));

  ImportGraph::Paths concerned = checked;
  for (const auto& [path, scan] : surveyor.scans) {
    result.files.push_back(path);
    if (scan.extends_framework || scan.loads_cpp)
      result.far_reaching.insert(path);
    if (scan.loads_cpp && has_loadable)
      concerned.insert(path);
  }
  concerned = surveyor.graph.with_importers(std::move(concerned));
  for (const std::string& path : surveyor.graph.with_importers(surveyor.seeds)) {
    if (concerned.contains(path) || surveyor.scans.at(path).extends_framework)
      result.roots.push_back(path);
  }
  result.graph = std::move(surveyor.graph);
  return result;
}

} // namespace kernlint::driver
