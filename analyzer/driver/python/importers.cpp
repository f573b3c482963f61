#include "analyzer/driver/python/importers.h"

#include "analyzer/driver/cache/cache.h"
#include "analyzer/driver/threads.h"
#include "analyzer/frameworks/frameworks.h"
#include "analyzer/index/import_scan.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/search.h"
#include "analyzer/support/bytes.h"

#include <llvm/ADT/StringRef.h>

namespace kernlint::driver {
namespace {

using File = ImporterSearch::File;

struct IndexLayout {
  void fields(auto& io, bytes::Is<File> auto& x) {
    io(x.path, x.stamp, x.imports, x.is_far_reaching);
  }
};

/// How import lines may name a module.
enum class Mention : std::uint8_t {
  None,
  /// Only between a `from` and its `import`, so the lines list all that they take from it.
  AsSource,
  Whole,
};

Mention mention_of(llvm::StringRef imports, std::string_view package, std::string_view module) {
  Mention found = Mention::None;
  for (std::size_t at = 0; (at = find_whole_word(imports, module, at)) != llvm::StringRef::npos;
       ++at) {
    llvm::StringRef before = imports.take_front(at);
    const auto is_in_path = [](char letter) { return letter == '.' || is_name_letter(letter); };
    llvm::StringRef lead = before;
    while (!lead.empty() && is_in_path(lead.back()))
      lead = lead.drop_back();
    const bool is_in_another_package = before.consume_back(".") && !before.ends_with(package) &&
                                       !before.empty() && is_name_letter(before.back()) &&
                                       !before.ends_with("from");
    if (!is_in_another_package)
      found = std::max(found, lead.ends_with("from ") ? Mention::AsSource : Mention::Whole);
  }
  return found;
}

bool has_any(std::string_view text, const std::set<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return find_whole_word(text, name) != std::string_view::npos;
  });
}

bool may_reach_far(std::string_view text) {
  return std::ranges::any_of(frameworks(), [&](const Framework& framework) {
    return (!framework.cpp_marker.empty() || contains_any(text, framework.extenders)) &&
           contains_text(text, framework.name);
  });
}

} // namespace

ImporterSearch::ImporterSearch(const FileSystem& files, const std::set<std::string>& paths,
                               const Cache& cache, unsigned jobs, Cancellation cancellation)
    : files_(files) {
  const std::string index = cache.load_index();
  std::vector<File> stored;
  bytes::Reader<IndexLayout>{{}, index}(stored);
  for (const std::string& path : paths)
    all_.push_back({path});
  std::atomic<bool> has_changed = false;
  for_each_index(all_.size(), jobs, [&](std::size_t i) {
    File& file = all_[i];
    // The stamp is taken first, so a change during the read makes it stale.
    file.stamp = cache.is_on() ? files.stamp(file.path) : std::nullopt;
    const auto known = std::ranges::lower_bound(stored, file.path, {}, &File::path);
    if (file.stamp && known != stored.end() && known->path == file.path &&
        known->stamp == file.stamp) {
      file.imports = std::move(known->imports);
      file.is_far_reaching = known->is_far_reaching;
    } else if (const auto bytes = cancellation.is_requested() ? Failure() : files.read(file.path)) {
      file.imports = python::import_lines(*bytes);
      file.is_far_reaching = may_reach_far(*bytes);
      if (file.stamp)
        has_changed = true;
    } else {
      file.stamp.reset();
    }
  });
  if (has_changed) {
    bytes::Writer<IndexLayout> writer{};
    writer(all_);
    cache.store_index(writer.bytes);
  }
}

std::set<std::string> ImporterSearch::find(const std::string& path,
                                           const std::set<std::string>* names) const {
  const bool is_package = file_name(path) == "__init__.py";
  const std::string module = is_package ? parent_path(path) : path.substr(0, path.rfind('.'));
  const std::string package(file_name(parent_path(module)));
  std::set<std::string> found;
  for (const File& file : all_) {
    // `from . import x` names no package.
    const Mention mention =
        std::max(mention_of(file.imports, package, file_name(module)),
                 is_package && is_within(file.path, module) ? Mention::AsSource : Mention::None);
    const auto uses_a_name = [&] {
      const Result<std::string> bytes = files_.read(file.path);
      return !bytes || has_any(*bytes, *names);
    };
    if (mention != Mention::None &&
        (!names || contains_text(file.imports, "*") || has_any(file.imports, *names) ||
         (mention == Mention::Whole && uses_a_name())))
      found.insert(file.path);
  }
  return found;
}

std::set<std::string> ImporterSearch::far_reaching() const {
  std::set<std::string> found;
  for (const File& file : all_) {
    if (file.is_far_reaching)
      found.insert(file.path);
  }
  return found;
}

} // namespace kernlint::driver
