#include "analyzer/cpp/project/preamble.h"

#include "analyzer/support/sorting.h"
#include "analyzer/support/text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

namespace kernlint::cpp {
namespace {

struct Header {
  std::string directive;
  /// As in `Closure::Entry::targets`.
  int file;
  std::string_view name;
};
using Headers = std::vector<Header>;

/// Lists the headers that can be read ahead of a closure's first file, in the order of the text.
class Hoister {
public:
  Hoister(const Closure& closure, bool (*is_in_prelude)(std::string_view))
      : closure_(closure), is_in_prelude_(is_in_prelude), is_entered_(closure.files.size()),
        open_depths_(closure.files.size()), reaches_(closure.files.size(), -1) {
    for (const Closure::Entry& entry : closure.entries)
      tested_.insert(entry.directives->tested.begin(), entry.directives->tested.end());
  }

  Headers run() && {
    enter(0, true);
    return std::move(headers_);
  }

private:
  /// The outermost file being read that `file` includes by any chain, or -1.
  int open_file_reached_by(int file) const {
    while (file >= 0 && open_depths_[file] == 0)
      file = reaches_[file];
    return file;
  }

  void enter(int file, bool may_hoist) {
    const auto& [directives, targets] = closure_.entries[file];
    is_entered_[file] = true;
    open_depths_[file] = ++depth_;
    // What is read ahead of the file does not see its guard.
    may_hoist &= !tested_.contains(directives->guard);
    for (const auto [position, target] : llvm::enumerate(targets)) {
      may_hoist &= position < directives->leading && target != Closure::unread_file &&
                   (target < 0 || closure_.entries[target].directives->is_guarded);
      const std::size_t before = headers_.size();
      if (target >= 0 && !is_entered_[target])
        enter(target, may_hoist);
      // In a cycle, a header that went first would bring its includer in too early.
      if (const int open = open_file_reached_by(target); open >= 0) {
        may_hoist = false;
        if (open != file &&
            (reaches_[file] < 0 || open_depths_[open] < open_depths_[reaches_[file]]))
          reaches_[file] = open;
        for (; headers_.size() > before; headers_.pop_back())
          listed_.erase(headers_.back().directive);
      }
      if (may_hoist)
        add(directives->includes[position], target);
    }
    open_depths_[file] = 0;
    --depth_;
  }

  void add(const Token& include, int target) {
    if (target < 0 && is_in_prelude_(include.text))
      return;
    std::string directive =
        include.kind == Token::Kind::AngledInclude
            ? concat("#include <", include.text, ">\n")
            : concat("#include \"", target < 0 ? include.text : closure_.files[target]->path(),
                     "\"\n");
    if (listed_.insert(directive).second)
      headers_.push_back({std::move(directive), target, include.text});
  }

  const Closure& closure_;
  bool (*is_in_prelude_)(std::string_view);
  llvm::DenseSet<llvm::StringRef> tested_;
  /// All three by file. An open file has its depth of nesting, and any other has 0.
  std::vector<bool> is_entered_;
  std::vector<int> open_depths_;
  std::vector<int> reaches_;
  int depth_ = 0;
  Headers headers_;
  llvm::StringSet<> listed_;
};

/// When the end of each header is reached, if `first` is read ahead of the closure's own file.
class ReadingOrder {
public:
  ReadingOrder(const Closure& closure, const Headers& first)
      : of_files(closure.files.size()), closure_(closure) {
    for (const Header& header : first)
      read(header.file, header.name);
    read(0, {});
  }

  std::vector<int> of_files;
  /// The headers that are not among the closure's files, by name.
  llvm::StringMap<int> of_others;

private:
  void read(int file, std::string_view name) {
    if (file < 0)
      of_others.try_emplace(name, ++now_);
    if (file < 0 || of_files[file] != 0)
      return;
    of_files[file] = -1;
    const auto& [directives, targets] = closure_.entries[file];
    for (const auto [target, include] : llvm::zip(targets, directives->includes))
      read(target, include.text);
    of_files[file] = ++now_;
  }

  const Closure& closure_;
  int now_ = 0;
};

/// Whether each file that tests a macro stays on the same side of those that define it. A macro
/// that none defines may be any other header's, unless that is a standard one.
bool keeps_macros(const Closure& closure, const Headers& moved,
                  bool (*is_in_prelude)(std::string_view)) {
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<std::size_t, 1>> definers;
  for (const auto& [file, entry] : llvm::enumerate(closure.entries)) {
    for (const std::string_view name : entry.directives->defined)
      definers[name].push_back(file);
    if (!entry.directives->guard.empty())
      definers[entry.directives->guard].push_back(file);
  }
  const ReadingOrder before(closure, {});
  const ReadingOrder after(closure, moved);
  for (std::size_t file = 0; file < closure.files.size(); ++file) {
    const auto changes_sides = [&](int old_time, int new_time) {
      return (old_time < before.of_files[file]) != (new_time < after.of_files[file]);
    };
    bool tests_outside_macro = false;
    for (const std::string_view name : closure.entries[file].directives->tested) {
      tests_outside_macro |= !definers.contains(name);
      if (llvm::any_of(definers.lookup(name), [&](std::size_t definer) {
            return changes_sides(before.of_files[definer], after.of_files[definer]);
          }))
        return false;
    }
    if (tests_outside_macro && llvm::any_of(before.of_others, [&](const auto& other) {
          return other.first().contains('.') &&
                 changes_sides(other.second, after.of_others.lookup(other.first())) &&
                 !is_in_prelude(other.first());
        }))
      return false;
  }
  return true;
}

/// The starts of the preambles so far, as a tree.
class Prefixes {
public:
  /// The steps with which an earlier preamble starts too are borrowed from it.
  std::vector<Request::Step> add(const Headers& headers) {
    std::vector<Request::Step> steps;
    std::size_t node = 0;
    for (const Header& header : headers) {
      const auto [child, is_new] =
          children_.try_emplace({node, header.directive}, children_.size() + 1);
      steps.push_back({header.directive, !is_new});
      node = child->second;
    }
    return steps;
  }

private:
  std::map<std::pair<std::size_t, std::string>, std::size_t> children_;
};

} // namespace

std::vector<Preamble> plan_preambles(std::span<const Closure* const> closures,
                                     bool (*is_in_prelude)(std::string_view)) {
  std::vector<Headers> written;
  // For each header, how many files have it, negated, and how early it was first seen.
  llvm::StringMap<std::pair<int, unsigned>> ranks;
  for (const Closure* closure : closures) {
    for (const Header& header : written.emplace_back(Hoister(*closure, is_in_prelude).run()))
      --ranks.try_emplace(header.directive, 0, ranks.size()).first->second.first;
  }
  const auto is_shared = [&](const Header& header) { return ranks[header.directive].first < -1; };
  Prefixes prefixes;
  std::vector<Preamble> preambles;
  for (auto [closure, own] : llvm::zip(closures, written)) {
    Headers moved;
    std::ranges::copy_if(own, std::back_inserter(moved), is_shared);
    stable_sort_by(moved, [&](const Header& header) { return ranks[header.directive]; });
    own.erase(std::ranges::find_if_not(own, is_shared), own.end());
    const bool is_moved =
        !std::ranges::equal(moved, own, {}, &Header::directive, &Header::directive) &&
        keeps_macros(*closure, moved, is_in_prelude);
    Preamble& preamble = preambles.emplace_back(Preamble{prefixes.add(is_moved ? moved : own)});
    for (const Header& header : is_moved ? std::span(own) : std::span<Header>()) {
      preamble.as_written.push_back(
          *std::ranges::find(preamble.steps, header.directive, &Request::Step::directive));
    }
    preamble.is_moved = is_moved;
  }
  return preambles;
}

} // namespace kernlint::cpp
