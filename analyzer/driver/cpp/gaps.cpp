#include "analyzer/driver/cpp/gaps.h"

#include "analyzer/frameworks/cpp_frameworks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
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

/// Whether `place` lies in the first arm of an `#if 0`.
bool is_commented_out(Span inactive, Span place) {
  if (!inactive)
    return false;
  std::string directive(inactive.before('\n').before('/').text());
  std::erase_if(directive, [](char c) { return llvm::isSpace(c) || c == '(' || c == ')'; });
  const auto starts_arm = [](const cpp::Token& token) {
    return token.is_in_directive && token.text.starts_with("elif");
  };
  const Span before_place = inactive.part(0, place.begin - inactive.begin);
  return directive == "#if0" &&
         std::ranges::none_of(cpp::tokenize(before_place.text()), starts_arm);
}

/// What all translation units together showed of one file.
struct Seen {
  std::vector<Span> covered;
  /// For each unit that includes the file.
  std::vector<const std::set<Span>*> inactive;
  std::vector<Span> launches;

  /// The inactive code around `place`, if no unit has read that place.
  Span left_out(Span place) const {
    const auto hides = [&](const std::set<Span>* spans) {
      return bool(find_around(*spans, place));
    };
    return std::ranges::all_of(inactive, hides) ? find_around(*inactive.front(), place) : Span();
  }
};

struct Gaps {
  Outcome outcome;
  /// What `#if` left out around them.
  std::set<Span> hiding;
};

std::string why_left_out(Span inactive) {
  const bool is_for_host =
      cpp::has_name(inactive.file->line_at(inactive.begin).text(), "__CUDA_ARCH__");
  return concat("the `#if` at line ", inactive.start().line, " leaves it out; ",
                is_for_host ? "check it with `-- -U__CUDA_ARCH__`" : "define its macro after `--`");
}

void list_unmet_kernels(const SourceFile& file, std::span<const cpp::Token> tokens,
                        const CppFramework& framework, const Seen& seen, Gaps& gaps) {
  for (const CppFramework::Sighting& sighting : framework.find_kernels(tokens)) {
    const Span inside = cpp::span_of(file, sighting.inside);
    const Span left_out = seen.left_out(inside);
    if (find_around(seen.covered, inside) || (sighting.may_be_helper && !left_out) ||
        is_commented_out(left_out, inside))
      continue;
    gaps.hiding.insert(left_out);
    gaps.outcome.kernels.push_back({framework.name,
                                    std::string(sighting.name),
                                    cpp::span_of(file, sighting.name),
                                    {{}},
                                    left_out
                                        ? why_left_out(left_out)
                                        : "Clang cannot read it, or evaluation did not reach it"});
  }
}

/// The `name` of `name<<<` or `name<T><<<`, or none.
Span launched_name(const SourceFile& file, std::span<const cpp::Token> before) {
  for (int depth = 0; !before.empty(); before = before.first(before.size() - 1)) {
    const cpp::Token& token = before.back();
    if (depth == 0 && token.text != ">")
      return token.kind == cpp::Token::Kind::Name ? cpp::span_of(file, token.text) : Span();
    depth += token.text == ">" ? 1 : token.text == "<" ? -1 : 0;
  }
  return {};
}

void list_unmet_launches(const SourceFile& file, std::span<const cpp::Token> tokens,
                         const CppFramework& framework, const Seen& seen, Gaps& gaps) {
  for (const auto [position, token] : llvm::enumerate(tokens)) {
    if (token.is_in_directive || !is_one_of(token.text, framework.launchers))
      continue;
    const Span place = cpp::span_of(file, token.text);
    const Span left_out = seen.left_out(place);
    const Span name = token.text == "<<<" ? launched_name(file, tokens.first(position)) : Span();
    if (find_around(seen.launches, place) || find_around(seen.covered, place) ||
        is_commented_out(left_out, place) || name.text() == "operator")
      continue;
    gaps.hiding.insert(left_out);
    gaps.outcome.gaps.push_back(
        {Skipped::Kind::Launch, place,
         left_out ? why_left_out(left_out)
         : token.text == "<<<" || is_one_of(token.text, "cudaLaunchKernel cudaLaunchKernelEx")
             ? "Clang cannot read it, or evaluation did not reach it; give the flags or the "
               "headers that the file lacks"
             : concat("launches by `", token.text,
                      "` are not followed; the kernel is checked for unknown sizes"),
         name});
  }
}

Gaps find_gaps(const std::vector<Coverage>& coverages, const std::set<std::string>& checked) {
  std::set<const SourceFile*> files;
  std::map<const SourceFile*, Seen> seen;
  std::set<std::string_view> told;
  Gaps gaps;
  for (const Coverage& coverage : coverages) {
    files.insert(coverage.files.begin(), coverage.files.end());
    for (const Span span : coverage.covered)
      seen[span.file].covered.push_back(span);
    for (const SourceFile* file : coverage.files)
      seen[file].inactive.push_back(&coverage.inactive);
    for (const Span span : coverage.launches)
      seen[span.file].launches.push_back(span);
    std::ranges::copy_if(coverage.partial, std::back_inserter(gaps.outcome.skipped),
                         [&](const Skipped& partial) { return told.insert(partial.path).second; });
  }
  for (const SourceFile* file : files) {
    if (!file || !checked.contains(file->path()))
      continue;
    const std::vector<cpp::Token> tokens = cpp::tokenize(file->text());
    for (const CppFramework* framework : cpp_frameworks()) {
      if (framework->find_kernels)
        list_unmet_kernels(*file, tokens, *framework, seen[file], gaps);
      list_unmet_launches(*file, tokens, *framework, seen[file], gaps);
    }
  }
  gaps.hiding.erase(Span());
  return gaps;
}

} // namespace

Coverage coverage_of(const cpp::Unit& unit, std::set<Span> covered, std::set<Span> launches,
                     const std::vector<Finding>& findings, const std::set<std::string>& checked) {
  Coverage coverage{unit.sources, std::move(covered), {}, std::move(launches)};
  for (const cpp::Range range : unit.inactive)
    coverage.inactive.insert(unit.span(range));
  // By checked file. An error in any other counts for the file that was parsed.
  std::map<const SourceFile*, std::vector<const cpp::Problem*>> problems;
  for (const cpp::Problem& problem : unit.problems) {
    const Span span = unit.span(problem.range);
    coverage.errors.insert(span);
    if (!span || std::ranges::none_of(
                     findings, [&](const Finding& finding) { return explains(finding, span); }))
      problems[span && checked.contains(span.file->path()) ? span.file : unit.main].push_back(
          &problem);
  }
  coverage.faulty_files = problems.size();
  for (auto& [file, errors] : problems) {
    // The unit that checks a header knows which of its errors a finding explains.
    if (file != unit.main)
      std::erase_if(errors, std::mem_fn(&cpp::Problem::is_borrowed));
    if (errors.empty())
      continue;
    const Span first = unit.span(errors.front()->range);
    const std::string place =
        first && first.file != file
            ? concat(" in ", llvm::StringRef(first.file->path()).rsplit('/').second.str(), ':',
                     first.start().line)
            : "";
    const Position start = first.file == file ? first.start() : Position();
    coverage.partial.push_back(
        {file->path(), start.line,
         concat("only partly understood: ", errors.front()->message, place,
                errors.size() > 1 ? concat(" (and ", counted(errors.size() - 1, "more error"), ')')
                                  : "",
                missing_headers(unit)),
         false, start.cell});
  }
  return coverage;
}

std::set<Span> hiding_ranges(const std::vector<Coverage>& coverages,
                             const std::set<std::string>& checked) {
  return find_gaps(coverages, checked).hiding;
}

Outcome account_for_gaps(const std::vector<Coverage>& coverages,
                         const std::set<std::string>& checked) {
  return find_gaps(coverages, checked).outcome;
}

} // namespace kernlint::driver
