#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using Colors = llvm::raw_ostream::Colors;
using Lines = std::vector<std::string_view>;

constexpr std::size_t context = 3;

/// Each with its line feed.
Lines lines_of(std::string_view text) {
  Lines lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

void print_line(const Output& out, char mark, llvm::StringRef line) {
  const bool has_end = line.consume_back("\n");
  if (mark != ' ')
    out.stream.changeColor(mark == '-' ? Colors::RED : Colors::GREEN);
  out.stream << mark;
  if (out.stream.is_displayed())
    out.stream << join(llvm::split(line.rtrim('\r'), '\t'), "\t", printable);
  else
    out.stream << line;
  out.stream.resetColor() << (has_end ? "\n" : "\n\\ No newline at end of file\n");
}

} // namespace

// A fix changes lines, and adds or removes none. So line `i` is compared with line `i`.
void print_diff(const Output& out, const std::string& path, std::string_view before,
                std::string_view after) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  for (std::size_t i = 0; i < old_lines.size(); ++i) {
    if (old_lines[i] == new_lines.at(i))
      continue;
    if (const std::size_t first = i - std::min(i, context);
        hunks.empty() || hunks.back().second < first)
      hunks.emplace_back(first, 0);
    hunks.back().second = std::min(i + context + 1, old_lines.size());
  }
  // A tab tells `patch` where a name with spaces ends.
  const std::string name =
      out.place(path) + (out.path(path).find(' ') == std::string::npos ? "" : "\t");
  out.stream << "--- " << name << "\n+++ " << name << '\n';
  for (const auto [first, end] : hunks) {
    const std::string range = concat(first + 1, ',', end - first);
    out.stream << "@@ -" << range << " +" << range << " @@\n";
    for (std::size_t i = first; i < end; ++i) {
      const bool is_changed = old_lines[i] != new_lines[i];
      print_line(out, is_changed ? '-' : ' ', old_lines[i]);
      if (is_changed)
        print_line(out, '+', new_lines[i]);
    }
  }
}

} // namespace kernlint::driver
