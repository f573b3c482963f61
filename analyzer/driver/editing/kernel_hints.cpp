#include "analyzer/driver/editing/kernel_hints.h"

#include "analyzer/source/search.h"

namespace kernlint::driver {
namespace {

/// A launch may be named by its callee alone.
Span with_arguments(Span launch) {
  const std::string_view text = launch.file->text();
  int depth = 0;
  for (; launch.end < text.size() && (depth > 0 || text[launch.end] == '('); ++launch.end)
    depth += text[launch.end] == '(' ? 1 : text[launch.end] == ')' ? -1 : 0;
  return launch;
}

/// The kernel's name within its launch, or else what the launch calls.
Span mention_of(std::string_view name, Span callee) {
  const Span launch = with_arguments(callee);
  const std::size_t at = find_whole_word(launch.text(), name);
  return at == std::string_view::npos ? launch.before('(') : launch.part(at, at + name.size());
}

} // namespace

void add_kernel_hints(const Kernel& kernel, Span root, const std::set<std::string>& open,
                      std::vector<Hint>& hints) {
  if (kernel.name.empty() || !kernel.skipped.empty())
    return;
  const Kernel::Use& use = kernel.uses.front();
  Hint hint{.kind = Hint::Kind::Kernel,
            .type = concat(kernel.name, '(', use.parameters, ')'),
            .root = root};
  if (use.launch)
    hint.sources = {{use.launch, concat("launched", use.grid.empty() ? "" : " over " + use.grid,
                                        use.block.empty() ? "" : " blocks of " + use.block)}};
  for (const std::string& requirement : use.requirements)
    hint.sources.push_back({{}, "requires: " + requirement});
  for (const Span name :
       {kernel.definition, use.launch ? mention_of(kernel.name, use.launch) : Span()}) {
    if (name && open.contains(name.file->path()))
      hints.emplace_back(hint).name = name;
  }
}

} // namespace kernlint::driver
