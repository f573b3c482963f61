// `kernels --output-format html`: one page that needs no other file, and has no script.
#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "rules/common/witness.h"
#include "rules/cuda/vocabulary.h"
#include "rules/kokkos/vocabulary.h"
#include "rules/mobula/vocabulary.h"
#include "rules/numba/vocabulary.h"
#include "rules/pallas/vocabulary.h"
#include "rules/pykokkos/vocabulary.h"
#include "rules/triton/vocabulary.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using analyses::AccessMap;
using analyses::Point;

constexpr std::size_t max_rows = 20;
constexpr std::size_t max_columns = 32;
constexpr std::size_t max_caption = 32;
constexpr std::size_t max_source_lines = 400;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Kernels</title>
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { margin: 1.5em; }
section { border-top: 1px solid #8886; margin-top: 1.5em; }
h2 small, figcaption small { font-weight: normal; opacity: .7; }
pre { background: #8881; padding: .6em; overflow-x: auto; }
pre i { font-style: normal; opacity: .5; user-select: none; }
pre b { font-weight: normal; background: #d333; }
figure { display: inline-block; vertical-align: top; margin: 0 2em 1.2em 0; }
table { border-spacing: 1px; font: 11px monospace; margin-top: .3em; }
th { font-weight: normal; text-align: right; white-space: nowrap; }
th[scope=col] { writing-mode: vertical-lr; text-align: end; }
td { min-width: 13px; padding: 0; background: #8882; text-align: center; color: white; }
td.gap { background: none; }
td.touched { background: #2b6cb0; }
td.witness { background: #d33; }
.finding { border-left: 3px solid #d33; padding-left: .6em; }
</style>
<h1>Kernels</h1>
<p>Each map shows one access: a row for each of some threads, and a column for each element that they touch.
A red <b>!</b> marks the thread and the element of a finding.</p>
)";

/// All text of the user's goes through here.
std::string html(std::string_view text) { return escape_markup(printable(text)); }

/// A message, with what it has in backticks as code.
std::string prose(std::string_view message) {
  std::string text;
  bool is_code = false;
  for (const llvm::StringRef part : llvm::split(message, '`'))
    text += std::exchange(is_code, !is_code) ? concat("<code>", html(part), "</code>") : html(part);
  return text;
}

/// `npos` for a blank line.
std::size_t indentation_of(Span line) { return line.written().find_first_not_of(" \t\r"); }

/// No place after the last line.
Span line_below(Span line) {
  const std::string_view text = line.file->text();
  const std::uint32_t next = line.end + (text.substr(line.end).starts_with("\r\n") ? 2U : 1U);
  return next < text.size() ? line.file->line_at(next) : Span();
}

/// From the line of the kernel's name to the end of its body, which is found by indentation.
std::vector<Span> lines_of(const Kernel& kernel) {
  std::vector<Span> lines{kernel.definition.file->line_at(kernel.definition.begin)};
  const std::size_t outer = indentation_of(lines.front());
  for (Span line = line_below(lines.front()); line; line = line_below(line)) {
    const std::size_t indentation = indentation_of(line);
    if (indentation > outer) {
      lines.push_back(line);
      continue;
    }
    // A Python comment, a directive, a brace or the `)` of the parameters need not be indented.
    const char first = line.written()[indentation];
    if (!llvm::StringRef("#{})").contains(first))
      break;
    lines.push_back(line);
    if (first == '}')
      break;
  }
  while (indentation_of(lines.back()) == std::string_view::npos && lines.size() > 1)
    lines.pop_back();
  return lines;
}

std::vector<const Finding*> findings_at(const Report& report,
                                        llvm::function_ref<bool(Span)> is_there) {
  std::vector<const Finding*> found;
  for (const Finding& finding : report.findings) {
    if (is_there(finding.primary.span) ||
        std::ranges::any_of(finding.labels, is_there, &Label::span))
      found.push_back(&finding);
  }
  return found;
}

void print_source_lines(const Output& out, const std::vector<Span>& lines,
                        std::span<const Finding* const> findings) {
  out.stream << "<pre>";
  for (const Span line : std::span(lines).first(std::min(lines.size(), max_source_lines))) {
    std::string text;
    for (const char letter : line.written())
      text += letter == '\t' ? std::string_view("    ") : std::string_view(&letter, 1);
    const bool has_finding = std::ranges::any_of(findings, [&](const Finding* finding) {
      return line.contains(finding->primary.span.part(0, 0));
    });
    out.stream << "<i>" << llvm::right_justify(concat(line.start().line), 4) << "  </i>"
               << (has_finding ? concat("<b>", html(text), "</b>") : html(text)) << '\n';
  }
  out.stream << "</pre>\n";
  if (lines.size() > max_source_lines)
    out.stream << "<p>These are the first " << max_source_lines << " of its " << lines.size()
               << " lines.</p>\n";
}

/// The first few keys, and those of the witnesses.
template <typename Key>
std::set<Key> shown_keys(const std::map<Key, bool>& is_witness, std::size_t limit) {
  std::set<Key> shown;
  for (const auto& [key, has_witness] : is_witness) {
    if (has_witness || shown.size() < limit)
      shown.insert(key);
  }
  return shown;
}

bool are_neighbours(Point before, const Point& after) {
  ++before.back();
  return before == after;
}

void print_grid(const Output& out, const rules::Vocabulary& words, const AccessMap& map,
                bool has_finding) {
  using Row = std::tuple<Point, Point, Point>;
  std::map<Row, bool> all_rows;
  std::map<Point, bool> all_columns;
  std::map<std::pair<Row, Point>, bool> cells;
  for (const AccessMap::Mark& mark : map.marks) {
    const Row row(mark.by.block, mark.by.thread, mark.by.iteration);
    for (bool* is_witness : {&all_rows[row], &all_columns[mark.index], &cells[{row, mark.index}]})
      *is_witness |= mark.is_witness && has_finding;
  }
  // Null stands for the elements between two columns.
  std::vector<const Point*> columns;
  const std::set<Point> shown = shown_keys(all_columns, max_columns);
  for (const Point& index : shown) {
    if (!columns.empty() && !columns.back()->empty() && !are_neighbours(*columns.back(), index))
      columns.push_back(nullptr);
    columns.push_back(&index);
  }
  out.stream << "<table>\n<tr><th>";
  for (const Point* index : columns)
    out.stream << "<th scope=\"col\">"
               << (index ? join(*index, ",", [](std::int64_t one) { return concat(one); }) : "");
  const std::set<Row> rows = shown_keys(all_rows, max_rows);
  for (const Row& row : rows) {
    const auto& [block, thread, iteration] = row;
    out.stream << "\n<tr><th scope=\"row\">" << html(rules::who(words, {block, thread, iteration}));
    for (const Point* index : columns) {
      const auto cell = index ? cells.find({row, *index}) : cells.end();
      out.stream << (!index                ? "<td class=\"gap\">"
                     : cell == cells.end() ? "<td>"
                     : cell->second        ? "<td class=\"witness\">!"
                                           : "<td class=\"touched\">");
    }
  }
  out.stream << "\n</table>";
  if (rows.size() < all_rows.size() || shown.size() < all_columns.size())
    out.stream << "<small>This shows " << rows.size() << " of " << counted(all_rows.size(), "row")
               << " and " << shown.size() << " of " << counted(all_columns.size(), "column")
               << ".</small>";
}

/// The terms that the framework's findings use.
rules::Vocabulary vocabulary_of(std::string_view framework) {
  return framework == "cuda"       ? rules::cuda_words
         : framework == "kokkos"   ? rules::kokkos_words
         : framework == "mobula"   ? rules::mobula_words
         : framework == "numba"    ? rules::numba_words
         : framework == "pallas"   ? rules::pallas_words
         : framework == "pykokkos" ? rules::pykokkos_words
         : framework == "triton"   ? rules::triton_words
                                   : rules::Vocabulary();
}

void print_map(const Output& out, const Report& report, const Kernel& kernel,
               const AccessMap& map) {
  const rules::Vocabulary words = vocabulary_of(kernel.framework);
  const std::string sizes = rules::with(words, map.sizing);
  out.stream << "<figure><figcaption>Line " << map.span.start().line << ' '
             << rules::verb({map.kind}) << "s <code>"
             << html(map.span.text().size() <= max_caption ? map.span.written() : map.array)
             << "</code><br><small>"
             << prose(map.marks.empty() ? "Its index depends on run-time data."
                                        : llvm::StringRef(sizes).rtrim(", "))
             << "</small></figcaption>\n";
  if (!map.marks.empty())
    print_grid(out, words, map,
               !findings_at(report, [&](Span place) { return place == map.span; }).empty());
  out.stream << "</figure>\n";
}

void print_kernel(const Output& out, const Report& report, const Kernel& kernel) {
  out.stream << "<section>\n<h2>" << html(kernel.name) << " <small>" << kernel.framework
             << " kernel at " << html(out.place(kernel.definition)) << "</small></h2>\n";
  const std::vector<Span> lines = lines_of(kernel);
  const Span extent{lines.front().file, lines.front().begin, lines.back().end};
  const std::vector<const Finding*> findings = findings_at(report, [&](Span place) {
    return extent.contains(place) || std::ranges::count(kernel.maps, place, &AccessMap::span) > 0;
  });
  print_source_lines(out, lines, findings);
  for (const Finding* finding : findings)
    out.stream << "<p class=\"finding\">" << html(out.place(finding->primary.span)) << ": "
               << to_string(*finding->severity) << '[' << finding->rule
               << "]: " << prose(finding->message) << "</p>\n";
  if (const std::vector<std::string> contract = kernel.contract(); !contract.empty())
    out.stream << "<p>It requires:</p>\n<ul>" << join(contract, "", [](const std::string& one) {
      return concat("<li>", prose(one));
    }) << "</ul>\n";
  for (const AccessMap& map : kernel.maps)
    print_map(out, report, kernel, map);
  if (kernel.maps.empty())
    out.stream << "<p>There is no map, since it has no indexed access in parallel code, or no "
                  "known launch.</p>\n";
  out.stream << "</section>\n";
}

} // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(text, stream);
  return escaped;
}

void print_kernels_html(const Output& out, const Report& report) {
  out.stream << page_head;
  for (const Kernel& kernel : report.kernels) {
    if (kernel.skipped.empty())
      print_kernel(out, report, kernel);
  }
  if (!report.skipped.empty())
    out.stream << "<section>\n<h2>Not analysed in full</h2>\n<ul>\n"
               << join(report.skipped, "",
                       [&](const Skipped& one) {
                         return concat("<li>", html(out.place(one.path, {one.cell, one.line})),
                                       ": ", prose(one.describe()), '\n');
                       })
               << "</ul>\n</section>\n";
  out.stream << "</html>\n";
}

} // namespace kernlint::driver
