#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "analyzer/source/search.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::driver {
namespace {

using Colors = llvm::raw_ostream::Colors;
using Lines = std::vector<std::string_view>;

constexpr std::size_t usual_context = 3;

/// Each with its line feed.
Lines lines_of(std::string_view text) {
  Lines lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

/// Tabs and line ends stay.
std::string escaped(llvm::StringRef text) {
  return join(llvm::split(text, '\n'), "\n", [](llvm::StringRef line) {
    return join(llvm::split(line.rtrim('\r'), '\t'), "\t", printable);
  });
}

/// `patch` cannot read colours, so output that has them is for a person too.
bool is_for_a_person(const llvm::raw_ostream& stream) {
  return stream.is_displayed() || stream.colors_enabled();
}

/// ESC, or its C1 forms CSI and OSC, with which a file could send commands to a terminal.
bool has_escape_code(std::string_view text) { return contains_any(text, "\x1b \xc2\x9b \xc2\x9d"); }

void print_line(const Output& out, char mark, llvm::StringRef line) {
  const bool has_end = line.consume_back("\n");
  if (mark != ' ')
    out.stream.changeColor(mark == '-' ? Colors::RED : Colors::GREEN);
  out.stream << mark;
  print_source(out.stream, line);
  if (mark != ' ')
    out.stream.resetColor();
  out.stream << (has_end ? "\n" : "\n\\ No newline at end of file\n");
}

} // namespace

void print_source(llvm::raw_ostream& stream, std::string_view text) {
  if (is_for_a_person(stream))
    stream << escaped(text);
  else
    stream << text;
}

// A fix changes lines, and adds or removes none. So line `i` is compared with line `i`.
void print_diff(const Output& out, const std::string& path, std::string_view before,
                std::string_view after) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  // A patch needs the exact bytes, and may still reach a terminal through a pipe or a log.
  const std::size_t context =
      !is_for_a_person(out.stream) && has_escape_code(before) ? 0 : usual_context;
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
  for (const auto& [first, end] : hunks) {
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
