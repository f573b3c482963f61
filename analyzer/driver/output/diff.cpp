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

/// For each new line, and for their end: how many old lines come before it. An edit changes a line
/// or inserts one, and removes none.
std::vector<std::size_t> align(const Lines& old_lines, const Lines& new_lines) {
  std::vector<std::size_t> before{0};
  for (std::size_t i = 0; i < new_lines.size(); ++i) {
    const std::size_t old = before.back();
    const bool has_spare = new_lines.size() - i > old_lines.size() - old;
    const bool is_inserted =
        old == old_lines.size() ||
        (has_spare && new_lines[i] != old_lines[old] &&
         !llvm::StringRef(new_lines[i]).starts_with(llvm::StringRef(old_lines[old]).rtrim()));
    before.push_back(is_inserted ? old : old + 1);
  }
  return before;
}

} // namespace

void print_source(llvm::raw_ostream& stream, std::string_view text) {
  if (is_for_a_person(stream))
    stream << escaped(text);
  else
    stream << text;
}

void print_diff(const Output& out, const std::string& path, std::string_view before,
                std::string_view after) {
  const Lines old_lines = lines_of(before);
  const Lines new_lines = lines_of(after);
  // A patch needs the exact bytes, and may still reach a terminal through a pipe or a log.
  const std::size_t context =
      !is_for_a_person(out.stream) && has_escape_code(before) ? 0 : usual_context;
  std::vector<std::pair<std::size_t, std::size_t>> hunks;
  const std::vector<std::size_t> old = align(old_lines, new_lines);
  const auto is_inserted = [&](std::size_t i) { return old[i] == old[i + 1]; };
  const auto is_changed = [&](std::size_t i) {
    return is_inserted(i) || old_lines[old[i]] != new_lines[i];
  };
  for (std::size_t i = 0; i < new_lines.size(); ++i) {
    if (!is_changed(i))
      continue;
    if (const std::size_t first = i - std::min(i, context);
        hunks.empty() || hunks.back().second < first)
      hunks.emplace_back(first, 0);
    hunks.back().second = std::min(i + context + 1, new_lines.size());
  }
  // A tab tells `patch` where a name with spaces ends.
  const std::string name =
      out.place(path) + (out.path(path).find(' ') == std::string::npos ? "" : "\t");
  out.stream << "--- " << name << "\n+++ " << name << '\n';
  for (const auto& [first, end] : hunks) {
    // An empty range is named by the line before it.
    const std::size_t count = old[end] - old[first];
    out.stream << "@@ -" << old[first] + (count > 0 ? 1 : 0) << ',' << count << " +" << first + 1
               << ',' << end - first << " @@\n";
    for (std::size_t i = first; i < end; ++i) {
      if (!is_inserted(i))
        print_line(out, is_changed(i) ? '-' : ' ', old_lines[old[i]]);
      if (is_changed(i))
        print_line(out, '+', new_lines[i]);
    }
  }
}

} // namespace kernlint::driver
