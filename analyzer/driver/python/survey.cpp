#include "analyzer/driver/python/survey.h"

#include "analyzer/driver/cpp/python/embedded.h"
#include "analyzer/driver/files/discovery.h"
#include "analyzer/driver/python/importers.h"
#include "analyzer/driver/report/suppressions.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/frameworks/other_languages.h"
#include "analyzer/index/neighbourhood.h"
#include "analyzer/python/names/settings.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/notebook.h"
#include "analyzer/source/search.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <atomic>

namespace kernlint::driver {
namespace {

using python::ImportGraph;

constexpr python::KnownNames known_names{
    // A call of a PyTorch module, and the `apply` of an autograd function, lead to these.
    .implicit_methods = "forward backward",
    .array_makers = "arange array empty full linspace normal ones rand randint randn random tensor "
                    "uniform zeros"};

/// Only the neighbourhood is scanned if at most `max_checked_for_neighbourhood` Python files are
/// checked, and the project has more than `max_files_read_whole` others.
constexpr std::size_t max_checked_for_neighbourhood = 32;
constexpr std::size_t max_files_read_whole = 500;

struct Scan {
  bool names_framework = false;
  bool extends_framework = false;
  bool loads_cpp = false;
  /// A notebook, or a framework's own source, whose imports do not show what is a framework's.
  bool is_opaque = false;
  /// C++ that Python may load.
  bool is_loadable = false;
  bool is_commented = false;
  bool is_foreign = false;
  /// Its imports are not read yet.
  bool is_postponed = false;
  std::size_t size = 0;
  ImportGraph::Paths imports;
  python::Outline outline;
  /// The parts that are skipped, and why.
  std::vector<Skipped> skipped;
};

bool is_modelled(std::string_view module) { return all_models().is_modelled(module); }

bool has_identifier(std::string_view text, const std::vector<python::Token>& tokens,
                    std::string_view name) {
  return std::ranges::any_of(tokens, [&](const python::Token& token) {
    return token.kind == python::Token::Kind::Name && text_of(token, text) == name;
  });
}

/// A file of no known language is taken for Python, as standard input is. One that has these marks
/// outside Python's strings and comments is C++.
bool is_cpp_taken_for_python(const std::string& path, std::string_view text) {
  if (language_of(path) != Language::Other && file_name(path) != "stdin.py")
    return false;
  return std::ranges::any_of(python::tokenize(text), [&](const python::Token& token) {
    const std::string_view rest = text.substr(token.begin);
    return token.kind != python::Token::Kind::StringText &&
           (is_one_of(text_of(token, text),
                      "__global__ __device__ KOKKOS_LAMBDA KOKKOS_INLINE_FUNCTION MOBULA_KERNEL") ||
            rest.starts_with("Kokkos::") || rest.starts_with("<<<"));
  });
}

Scan refused(const std::string& path, const Failure& failure) {
  return {.skipped = {{path, 0, failure.reason, true}}};
}

class Surveyor {
public:
  Surveyor(const FileSystem& files, python::Project& project, const SearchSpace& space,
           unsigned jobs, Cancellation cancellation)
      : files_(files), project_(project), checked_(space.checked),
        outside_names_(space.outside_names), jobs_(jobs), cancellation_(cancellation),
        needs_imports_(!outside_names_ || outside_names_->size() > max_outside_names) {}

  /// Scans `paths`, and gives the files that they import.
  ImportGraph::Paths scan_files(const ImportGraph::Paths& paths) {
    std::vector<std::pair<const std::string, Scan>*> fresh;
    for (const std::string& path : paths) {
      if (const auto [entry, is_new] = scans.try_emplace(path);
          is_new || (entry->second.is_postponed && needs_imports_))
        fresh.push_back(&*entry);
    }
    for_each_index(fresh.size(), jobs_, [&](std::size_t i) {
      if (!cancellation_.is_requested())
        fresh[i]->second = scan_file(fresh[i]->first);
    });
    ImportGraph::Paths imported;
    for (const auto* entry : fresh) {
      graph.add(entry->first, entry->second.imports);
      imported.insert(entry->second.imports.begin(), entry->second.imports.end());
      if (entry->second.names_framework)
        seeds.insert(entry->first);
    }
    needs_imports_ = needs_imports_ || !seeds.empty();
    return imported;
  }

  /// Scans `paths` and all that they import.
  void add(ImportGraph::Paths paths) {
    while (!paths.empty()) {
      paths = scan_files(paths);
      for (const auto& [path, scan] : scans) {
        if (scan.is_postponed && needs_imports_ && !cancellation_.is_requested())
          paths.insert(path);
      }
    }
  }

  /// Scans the checked files, and those of `others` that are around them.
  void add_neighbourhood(const ImportGraph::Paths& others, const Cache& cache) {
    needs_imports_ = is_neighbourhood_ = true;
    const ImporterSearch search(files_, others, cache, jobs_, cancellation_);
    std::map<std::string, std::set<std::string>> searched;
    ImportGraph::Paths all;
    ImportGraph::Paths next = search.far_reaching();
    next.insert(checked_.begin(), checked_.end());
    for (const std::string& path : checked_)
      next.merge(search.find(path, nullptr));
    while (!std::ranges::includes(all, next) && !cancellation_.is_requested()) {
      scan_files(next);
      all.merge(next);
      python::Frontier frontier = find_frontier(project_, index(all));
      next = std::move(frontier.called);
      if (frontier.offered.size() > max_searches) {
        next.insert(others.begin(), others.end());
        continue;
      }
      for (const auto& [path, names] : frontier.offered) {
        if (!checked_.contains(path) && std::exchange(searched[path], names) != names)
          next.merge(search.find(path, &names));
      }
    }
    // What they import may lead to a framework through files that were not read.
    std::ranges::copy_if(checked_, std::inserter(seeds, seeds.end()),
                         [&](const std::string& path) { return !scans[path].imports.empty(); });
  }

  python::IndexedProject index(const ImportGraph::Paths& paths) const {
    python::IndexedProject indexed{.checked = checked_,
                                   .names = known_names,
                                   .is_modelled = is_modelled,
                                   .is_neighbourhood = is_neighbourhood_};
    for (const Framework& framework : frameworks()) {
      for_each_word(concat(framework.name, ' ', framework.marker, ' ', framework.other_names),
                    [&](std::string_view name) { indexed.framework_names.emplace(name); });
    }
    indexed.framework_names.erase("");
    for (const std::string& path : paths) {
      if (scans.at(path).size == 0 || language_of(path) == Language::Notebook)
        continue;
      indexed.outlines.try_emplace(path, &scans.at(path).outline);
      for (const auto& [alias, target] : project_.settings(path).aliases)
        indexed.framework_names.emplace(python::last_part(alias));
    }
    return indexed;
  }

  std::map<std::string, Scan> scans;
  ImportGraph graph;
  ImportGraph::Paths seeds;

private:
  /// Each costs a search of every file.
  static constexpr std::size_t max_outside_names = 32;
  /// With more modules whose importers are wanted, it is quicker to scan all files.
  static constexpr std::size_t max_searches = 1000;

  bool may_import_from_outside(std::string_view text, const python::Settings& settings) const {
    return !settings.paths.empty() || std::ranges::any_of(*outside_names_, [&](const auto& name) {
      return contains_text(text, name);
    });
  }

  Scan scan_python(const std::string& path, std::string_view text) {
    text = without_byte_order_mark(text);
    // A framework's own source names it everywhere, launches next to nothing, and is never imported
    // as source.
    const bool is_framework = is_modelled(project_.module_name(path));
    const auto word_for = [&](const Framework& framework) {
      return is_framework ? framework.marker : framework.name;
    };
    std::vector<Framework> mentioned;
    std::ranges::copy_if(
        frameworks(), std::back_inserter(mentioned),
        [&](const Framework& framework) { return contains_any(text, word_for(framework)); });
    const python::Settings& settings = project_.settings(path);
    const bool names_alias = std::ranges::any_of(settings.aliases, [&](const auto& alias) {
      return contains_any(text, python::last_part(alias.first));
    });
    if (is_framework && mentioned.empty())
      return {};
    const bool is_plain = mentioned.empty() && !names_alias;
    if (text.size() > max_source_bytes) {
      // A file that is too large to be parsed is harmless if it is a table with its imports on top.
      constexpr std::size_t top = max_source_bytes / 16;
      if (!is_plain || contains_any(text.substr(top), "\nimport \nfrom"))
        return refused(path, too_large(max_source_bytes));
      text = text.substr(0, top);
    }
    if (is_plain && !needs_imports_ && !may_import_from_outside(text, settings))
      return {.is_postponed = true};

    const std::vector<python::Token> tokens = python::tokenize(text);
    std::vector<python::ImportReference> references = scan_imports(text, tokens);
    Scan scan{.size = text.size(),
              .imports = imported_files(project_, path, references, is_modelled)};
    scan.is_opaque = is_framework;
    scan.names_framework =
        names_alias || std::ranges::any_of(mentioned, [&](const Framework& framework) {
          return has_identifier(text, tokens, framework.marker) ||
                 has_identifier(text, tokens, word_for(framework)) ||
                 std::ranges::any_of(references, [&](const python::ImportReference& reference) {
                   return llvm::is_contained(llvm::split(reference.module, '.'),
                                             llvm::StringRef(word_for(framework)));
                 });
        });
    scan.extends_framework = std::ranges::any_of(mentioned, [&](const Framework& framework) {
      return contains_any(text, framework.extenders);
    });
    scan.loads_cpp = std::ranges::any_of(
        mentioned, [](const Framework& framework) { return !framework.cpp_marker.empty(); });
    if (scan.names_framework)
      needs_imports_ = true;
    scan.outline = python::outline_of(text, tokens, std::move(references));
    return scan;
  }

  Scan scan_notebook(const std::string& path) {
    const Result<const SourceFile*> file = project_.sources().get(path, Format::Notebook);
    if (!file)
      return refused(path, file.failure());
    Scan scan = scan_python(path, (*file)->text());
    scan.is_opaque = true;
    scan.is_foreign = may_hold_other_kernels((*file)->text());
    for (const Notebook::Cell& cell : (*file)->notebook()->cells) {
      const Span text{*file, cell.begin, cell.end};
      if (is_cpp_cell(**file, cell))
        scan.is_foreign = true;
      else if (!cell.magic.empty() &&
               contains_any(text.written(),
                            "pallas_call njit cuda.jit triton.jit workunit __global__ Kokkos::"))
        scan.skipped.push_back(skipped_at(text, "a cell that is not Python is not checked"));
    }
    return scan;
  }

  Scan scan_file(const std::string& path) {
    const Language language = language_of(path);
    const auto bytes = files_.read(path);
    if (const auto failure = bytes ? refuse_binary(*bytes) : bytes.failure())
      return language == Language::Cpp ? Scan() : refused(path, *failure);
    if (is_cpp_taken_for_python(path, *bytes))
      return {
          .skipped = {{path, 0,
                       "it holds C++ kernels, and was taken for Python; give it an extension "
                       "such as `.cu` or `.cpp`, or with standard input use `--stdin-filename`"}}};
    Scan scan = language == Language::Cpp        ? Scan()
                : language == Language::Notebook ? scan_notebook(path)
                                                 : scan_python(path, *bytes);
    if (language != Language::Cpp && language != Language::Notebook && checked_.contains(path))
      scan.is_foreign = scan.skipped.empty() && may_hold_other_kernels(*bytes);
    scan.is_commented = contains_any(*bytes, suppression_mark);
    scan.is_loadable =
        language == Language::Cpp && std::ranges::any_of(frameworks(), [&](const Framework& one) {
          return contains_any(*bytes, one.cpp_marker);
        });
    return scan;
  }

  const FileSystem& files_;
  python::Project& project_;
  const std::set<std::string>& checked_;
  const std::optional<std::set<std::string>>& outside_names_;
  unsigned jobs_;
  Cancellation cancellation_;
  /// Imports take most of a scan, and matter only once some file names a framework.
  std::atomic<bool> needs_imports_;
  bool is_neighbourhood_ = false;
};

/// Drops the roots in which nothing leads both to a kernel and to a checked file, and notes what
/// the others may leave out.
void narrow_roots(const Surveyor& surveyor, python::Project& project, const SearchSpace& space,
                  const ImportGraph::Paths& indexed_files, Survey& result) {
  const python::IndexedProject indexed = surveyor.index(indexed_files);
  std::map<std::string, python::Relevance> relevance = find_relevance(project, indexed);
  for (const auto& [path, own] : relevance) {
    if (own.has_unread_callers)
      result.skipped.push_back(
          {.path = path,
           .reason =
               concat("it has callers in more than ", python::max_caller_files,
                      " other files, and the most distant were not read; check the whole project"),
           .kind = Skipped::Kind::Part});
  }
  std::erase_if(result.roots, [&](const std::string& path) {
    const Scan& scan = surveyor.scans.at(path);
    const auto outline = indexed.outlines.find(path);
    if (outline == indexed.outlines.end() || outline->second->is_broken || scan.is_opaque ||
        result.far_reaching.contains(path) || (space.open && space.open->contains(path)))
      return false;
    // The syntax of a checked file is searched for kernels and launches that evaluation missed.
    const bool is_reviewed =
        space.checked.contains(path) && (scan.names_framework || outline->second->calls_subscript);
    if (!relevance.at(path).is_needed && !is_reviewed &&
        project.settings(path).entry_points.empty())
      return true;
    result.relevance.insert(relevance.extract(path));
    return false;
  });
}

} // namespace

Survey survey(const FileSystem& files, python::Project& project, const SearchSpace& space,
              const Cache& cache, unsigned jobs, Cancellation cancellation) {
  const std::set<std::string>& checked = space.checked;
  Surveyor surveyor(files, project, space, jobs, cancellation);
  // A file of plain Python may be a kernel's body, which another file launches.
  ImportGraph::Paths rest = space.others;
  const auto is_cpp = [](const std::string& path) { return language_of(path) == Language::Cpp; };
  std::erase_if(rest, is_cpp);
  const auto python_files =
      checked.size() - static_cast<std::size_t>(llvm::count_if(checked, is_cpp));
  const bool is_neighbourhood = python_files > 0 && python_files <= max_checked_for_neighbourhood &&
                                rest.size() > max_files_read_whole;
  is_neighbourhood ? surveyor.add_neighbourhood(rest, cache) : surveyor.add(checked);
  Survey result;
  bool has_loadable = false;
  for (const std::string& path : checked) {
    const Scan& scan = surveyor.scans.at(path);
    llvm::append_range(result.skipped, scan.skipped);
    // Loading a C++ operator also loads the Python file beside it, and no import shows that.
    has_loadable |= scan.is_loadable || scan.loads_cpp;
    if (scan.is_commented)
      result.commented.insert(path);
    if (scan.is_foreign)
      result.foreign.push_back(path);
  }
  if (!is_neighbourhood && (has_loadable || python_files > 0))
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
  ImportGraph::Paths indexed_files = surveyor.graph.with_importers(surveyor.seeds);
  for (const std::string& path : indexed_files) {
    if (concerned.contains(path) || surveyor.scans.at(path).extends_framework) {
      result.roots.push_back(path);
      result.sizes[path] = surveyor.scans.at(path).size;
    }
  }
  // A plain file may pass a checked function on to one that launches it.
  std::ranges::set_difference(concerned, checked,
                              std::inserter(indexed_files, indexed_files.end()));
  if (!result.roots.empty())
    narrow_roots(surveyor, project, space, indexed_files, result);
  result.graph = std::move(surveyor.graph);
  return result;
}

} // namespace kernlint::driver
