#include "analyzer/python/names/star_index.h"

#include "analyzer/python/names/import_plan.h"
#include "analyzer/python/syntax/walk.h"

#include <llvm/Support/xxhash.h>

namespace kernlint::python {
namespace {

/// With fewer, asking each module in turn is as quick.
constexpr std::size_t min_star_imports = 8;

} // namespace

StarIndex find_star_index(Project& project, const std::string& path) {
  const auto& tree = project.parsed(path).tree;
  std::vector<const ast::Stmt*> stars;
  ast::walk(tree ? tree->body : ast::Block(), [&](const ast::Stmt& stmt) {
    if (const auto* from = stmt.as<ast::ImportFrom>(); from && from->names.front().name == "*")
      stars.push_back(&stmt);
  });
  if (stars.size() < min_star_imports)
    return {};
  StarIndex index;
  for (const ast::Stmt* star : stars) {
    const ast::ImportFrom& node = *star->as<ast::ImportFrom>();
    const std::optional<ModulePlace> place = project.find_module(path, node.level, node.module);
    if (!place || !place->directory.empty() || !llvm::is_contained(tree->body, star))
      return {};
    const auto& source = project.parsed(place->file).tree;
    if (!source || !import_plan_of(*source).names)
      return {};
    for (const std::string_view name : import_plan_of(*source).names->names()) {
      index.givers[std::string(name)].push_back(*place);
      index.hash = llvm::xxh3_64bits(concat(index.hash, ' ', name, ' ', place->file));
    }
  }
  return index;
}

} // namespace kernlint::python
