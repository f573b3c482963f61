#include "rules/rule.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <numeric>

namespace kernlint::rules {
namespace {

/// The mildest verdict of the chosen cases, if all of them fail.
Verdict unanimous(const std::vector<Verdict>& verdicts, const std::vector<std::size_t>& chosen) {
  if (chosen.empty() ||
      !std::ranges::all_of(chosen, [&](std::size_t i) { return verdicts[i].has_value(); }))
    return std::nullopt;
  return verdicts[*std::ranges::min_element(
      chosen, {}, [&](std::size_t i) { return verdicts[i]->severity.value_or(Severity::Error); })];
}

Verdict judge_site(const ir::Site& site, llvm::function_ref<Verdict(const std::any&)> verdict) {
  std::vector<Verdict> verdicts;
  verdicts.reserve(site.cases.size());
  for (const std::any& fact : site.cases)
    verdicts.push_back(verdict(fact));
  std::vector<std::size_t> all(site.is_certain ? verdicts.size() : 0);
  std::iota(all.begin(), all.end(), 0);
  if (Verdict finding = unanimous(verdicts, all))
    return finding;
  for (const ir::Site::Selector& selector : site.selectors) {
    if (Verdict finding = unanimous(verdicts, selector.cases)) {
      finding->labels.push_back({selector.parameter, "when " + selector.description});
      return finding;
    }
  }
  return std::nullopt;
}

std::string fenced(const Rule& rule, llvm::StringRef example) {
  const auto block = [](std::string_view language, llvm::StringRef code) {
    return concat("```", language, '\n', std::string_view(code.trim()), "\n```\n");
  };
  if (!example.contains("\n--- "))
    return block(rule.framework() == "kokkos" ? "cpp"
                 : rule.framework() == "cuda" ? "cuda"
                                              : "python",
                 example);
  llvm::SmallVector<llvm::StringRef> files;
  example.split(files, "\n--- ", -1, false);
  return join(files, "\n", [&](llvm::StringRef file) {
    const auto [path, code] = file.split('\n');
    return concat('`', std::string_view(path), "`:\n\n",
                  block(path.ends_with(".py") ? "python" : "cpp", code));
  });
}

} // namespace

void judge_sites(const ir::Facts& facts, const std::type_info& type,
                 llvm::function_ref<Verdict(const std::any&)> verdict, Findings& findings) {
  for (const ir::Site& site : facts.sites) {
    if (site.cases.front().type() != type)
      continue;
    if (Verdict finding = judge_site(site, verdict)) {
      finding->labels.insert(finding->labels.end(), site.context.begin(), site.context.end());
      if (!site.only_in_releases.empty()) {
        finding->severity = Severity::Note;
        finding->help += concat("; ", site.only_in_releases);
      }
      finding->is_intended = site.failure_expected;
      finding->root = site.root;
      findings.push_back(std::move(*finding));
    }
  }
}

std::string manual_page(const Rule& rule) {
  const auto trimmed = [](llvm::StringRef text) { return std::string_view(text.trim()); };
  return concat(
      "# ", rule.name, "\n\n", rule.summary, "\n\nSeverity: ", to_string(rule.severity),
      rule.group.empty()
          ? ""
          : concat(". It is off by default: turn it on with `--extend-select ", rule.group, '`'),
      ".\n\n", trimmed(rule.explanation), "\n\n## Example\n\n", fenced(rule, rule.bad),
      "\nWrite instead:\n\n", fenced(rule, rule.good));
}

} // namespace kernlint::rules
