#include "analyzer/driver/editing/draft.h"

#include "analyzer/support/sorting.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

namespace ast = python::ast;

/// A root counts no steps for what an earlier root had worked out, so a draft takes more than this.
constexpr std::int64_t max_draft_steps = 6'000;

/// Widens the changed lines to the statements of `block` that they meet, or to one member of a
/// class. The space after a statement counts as its own, since its last lines may have been there.
Span edited_part(const ast::Block& block, Span lines) {
  Span part = lines;
  for (std::size_t i = 0; i < block.size(); ++i) {
    const Span own = block[i]->span;
    const std::uint32_t begin = lines.file->line_at(own.begin).begin;
    const bool is_last = i + 1 == block.size();
    const std::uint32_t end =
        is_last ? lines.end + 1 : lines.file->line_at(block[i + 1]->span.begin).begin;
    const bool meets = lines.begin == lines.end ? begin <= lines.end && lines.begin <= end
                                                : begin < lines.end && lines.begin < end;
    if (!meets)
      continue;
    const auto* type = block[i]->as<ast::ClassDef>();
    const bool is_in_members =
        type && !type->body.empty() &&
        lines.begin >= lines.file->line_at(type->body.front()->span.begin).begin;
    const Span met = is_in_members ? edited_part(type->body, lines) : own;
    part.begin = std::min(part.begin, met.begin);
    part.end = std::max(part.end, met.end);
  }
  return part;
}

bool overlaps(Span one, Span other) {
  return one.file == other.file && one.begin < other.end && other.begin < one.end;
}

/// Decorators run at the top level, so no root records which imports and constants they use.
bool has_globals(const ast::Module& tree, Span part) {
  return std::ranges::any_of(tree.body, [&](const ast::Stmt* statement) {
    return overlaps(statement->span, part) && !statement->as<ast::FunctionDef>() &&
           !statement->as<ast::ClassDef>();
  });
}

/// The user may just have fixed one of these.
std::set<Span> roots_with_findings_in(Span part, const Edited& earlier, Rebase& rebase) {
  const auto is_there = [&](Span old) {
    const Span now = rebase.span(old);
    return old.file == earlier.file && (!now || overlaps(now, part));
  };
  std::set<Span> roots;
  for (const Finding& finding : earlier.results.findings) {
    if (is_there(finding.primary.span) ||
        std::ranges::any_of(finding.labels, is_there, &Label::span))
      roots.insert(rebase.span(finding.root));
  }
  return roots;
}

} // namespace

std::vector<ir::RootRun> reusable_runs(const Edited& earlier, const ast::Module& tree,
                                       Rebase& rebase) {
  const TextChange change = rebase.version_of(*earlier.file).change;
  const Span part = edited_part(tree.body, {tree.file, change.begin, change.new_end});
  const std::set<Span> faulty = roots_with_findings_in(part, earlier, rebase);
  const bool is_used_by_all = has_globals(tree, part);
  std::vector<ir::RootRun> reused;
  std::vector<ir::RootRun> others;
  std::vector<ir::RootRun> users;
  std::int64_t steps = 0;
  bool has_edited_root = false;
  for (const ir::RootRun& old : earlier.root_runs) {
    ir::RootRun root_run{
        .root = rebase.span(old.root), .steps = old.steps, .has_grid = old.has_grid};
    const bool is_edited = !root_run.root || overlaps(root_run.root, part);
    has_edited_root |= is_edited;
    if (is_edited || faulty.contains(root_run.root)) {
      steps += old.steps;
      continue;
    }
    for (const std::uint32_t offset : old.used)
      root_run.used.insert(root_run.used.end(), change.shift(offset).value_or(change.begin));
    const auto first = root_run.used.lower_bound(part.begin);
    (first != root_run.used.end() && *first < part.end ? users
     : is_used_by_all                                  ? others
                                                       : reused)
        .push_back(std::move(root_run));
  }
  // The nearest caller costs least. One always runs if the edited code means little without it.
  stable_sort_by(users, &ir::RootRun::steps);
  const auto launch = std::ranges::find_if(
      users, [&](const ir::RootRun& user) { return !has_edited_root || user.has_grid; });
  const ir::RootRun* needed = launch == users.end() ? nullptr : &*launch;
  for (ir::RootRun& user : llvm::concat<ir::RootRun>(users, others)) {
    steps += user.steps;
    if (steps > max_draft_steps && &user != needed)
      reused.push_back(std::move(user));
  }
  return reused;
}

} // namespace kernlint::driver
