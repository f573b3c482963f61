#include "analyzer/driver/cpp_gaps.h"

#include "analyzer/frameworks/cpp_frameworks.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

bool explains(const Finding& finding, Span error) {
  const auto meets = [&](Span span) {
    return span.file == error.file &&
           (span.contains(error) || span.start().line == error.start().line);
  };
  return finding.severity == Severity::Error &&
         (meets(finding.primary.span) || std::ranges::any_of(finding.labels, meets, &Label::span));
}

std::string missing_headers(const cpp::Unit& unit) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> names;
  for (const cpp::Include& include : unit.includes) {
    if (!include.is_found && std::ranges::count(names, include.name) == 0)
      names.push_back(include.name);
  }
  const std::size_t count = names.size();
  names.resize(std::min(count, max_named));
  if (count == 0)
    return {};
  return concat("; ", quoted_list(names),
                count > max_named ? concat(", among ", count, " headers,") : "",
                count == 1 ? " was" : " were", " not found");
}

template <typename Spans>
Span find_around(const Spans& spans, Span inside) {
  const auto around = std::ranges::find_if(spans, [&](Span span) { return span.contains(inside); });
  return around == spans.end() ? Span() : *around;
}

bool is_commented_out(Span inactive) {
  llvm::StringRef directive = llvm::StringRef(inactive.text()).ltrim("# \t");
  return directive.consume_front("if") && directive.ltrim(" \t(").starts_with("0");
}

void list_unmet_kernels(const SourceFile& file, const std::vector<Span>& covered,
                        const std::vector<Span>& inactive, Outcome& outcome) {
  const auto span_of = [&](std::string_view token) {
    const auto begin = static_cast<std::uint32_t>(token.data() - file.text().data());
    return Span{&file, begin, begin + static_cast<std::uint32_t>(token.size())};
  };
  const std::vector<cpp::Token> tokens = cpp::tokenize(file.text());
  for (const CppFramework* framework : cpp_frameworks()) {
    for (const CppFramework::Sighting& sighting : framework->find_kernels(tokens)) {
      const Span left_out = find_around(inactive, span_of(sighting.inside));
      if (find_around(covered, span_of(sighting.inside)) || is_commented_out(left_out))
        continue;
      outcome.kernels.push_back({framework->name,
                                 std::string(sighting.name),
                                 span_of(sighting.name),
                                 {{}},
                                 left_out
                                     ? concat("the `#if` at line ", left_out.start().line,
                                              " leaves it out; define its macro after `--`")
                                     : "Clang cannot read it, or evaluation did not reach it"});
    }
  }
}

} // namespace

Coverage coverage_of(const cpp::Unit& unit, std::set<Span> covered,
                     const std::vector<Finding>& findings, const std::set<std::string>& checked) {
  Coverage coverage{unit.sources, std::move(covered)};
  for (const cpp::Range range : unit.inactive)
    coverage.inactive.insert(unit.span(range));
  // By checked file. An error in any other counts for the file that was parsed.
  std::map<const SourceFile*, std::vector<const cpp::Problem*>> problems;
  for (const cpp::Problem& problem : unit.problems) {
    const Span span = unit.span(problem.range);
    if (!span || std::ranges::none_of(
                     findings, [&](const Finding& finding) { return explains(finding, span); }))
      problems[span && checked.contains(span.file->path()) ? span.file : unit.main].push_back(
          &problem);
  }
  for (const auto& [file, errors] : problems) {
    const Span first = unit.span(errors.front()->range);
    const std::string place =
        first && first.file != file
            ? concat(" in ", llvm::StringRef(first.file->path()).rsplit('/').second.str(), ':',
                     first.start().line)
            : "";
    coverage.partial.push_back(
        {file->path(), first.file == file ? first.start().line : 0,
         concat("only partly understood: ", errors.front()->message, place,
                errors.size() > 1 ? concat(" (and ", counted(errors.size() - 1, "more error"), ')')
                                  : "",
                missing_headers(unit))});
  }
  return coverage;
}

Outcome account_for_gaps(const std::vector<Coverage>& coverages,
                         const std::set<std::string>& checked) {
  std::set<const SourceFile*> files;
  std::map<const SourceFile*, std::vector<Span>> covered;
  std::map<const SourceFile*, std::vector<Span>> inactive;
  std::set<std::string_view> told;
  Outcome outcome;
  for (const Coverage& coverage : coverages) {
    files.insert(coverage.files.begin(), coverage.files.end());
    for (const Span span : coverage.covered)
      covered[span.file].push_back(span);
    for (const Span span : coverage.inactive)
      inactive[span.file].push_back(span);
    std::ranges::copy_if(coverage.partial, std::back_inserter(outcome.skipped),
                         [&](const Skipped& partial) { return told.insert(partial.path).second; });
  }
  for (const SourceFile* file : files) {
    if (file && checked.contains(file->path()))
      list_unmet_kernels(*file, covered[file], inactive[file], outcome);
  }
  return outcome;
}

} // namespace kernlint::driver
