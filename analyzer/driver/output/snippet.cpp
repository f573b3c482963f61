// A finding with its lines of source, each label under the text that it is about.
#include "analyzer/driver/output/output.h"
#include "analyzer/source/encoding.h"
#include "analyzer/support/sorting.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace kernlint::driver {
namespace {

using Colors = llvm::raw_ostream::Colors;

/// A longer line is cut down to the part around its label.
constexpr std::size_t max_characters = 160;

/// A line as it is shown, one character at a time.
std::vector<std::string> glyphs_of(std::string_view line) {
  std::vector<std::string> glyphs;
  for (std::size_t at = 0; at < line.size();) {
    const std::string_view character = line.substr(at, llvm::getNumBytesForUTF8(line[at]));
    at += character.size();
    if (character == "\t")
      glyphs.emplace_back("    ");
    else
      glyphs.emplace_back(llvm::sys::unicode::columnWidthUTF8(character) < 0 ? "?" : character);
  }
  return glyphs;
}

class Snippet {
public:
  Snippet(const Output& out, const Finding& finding) : out_(out), finding_(finding) {
    labels_.push_back(&finding.primary);
    for (const Label& label : finding.labels) {
      if (std::ranges::none_of(labels_, [&](const Label* other) { return *other == label; }))
        labels_.push_back(&label);
    }
    stable_sort_by(labels_, [&](const Label* label) {
      const Span primary = finding.primary.span;
      return std::pair(label->span.file != primary.file ||
                           label->span.start().cell != primary.start().cell,
                       label->span);
    });
    for (const Label* label : labels_)
      gutter_ = std::max(gutter_, concat(label->span.start().line).size());
  }

  void print() {
    print_heading(out_.stream, *finding_.severity, finding_.rule);
    out_.stream.changeColor(Colors::SAVEDCOLOR, true) << printable(finding_.message);
    out_.stream.resetColor() << '\n';
    Span previous;
    for (const Label* label : labels_) {
      if (label->span.file != previous.file || label->span.start().cell != previous.start().cell) {
        margin("", previous ? ":::" : "-->", false)
            << ' ' << out_.place(previous ? label->span : finding_.primary.span) << '\n';
        margin("", "|") << '\n';
        previous = {};
      }
      print_label(*label, previous ? previous.start().line : 0);
      previous = label->span;
    }
    if (!finding_.help.empty())
      margin("", "=") << " help: " << printable(finding_.help) << '\n';
    if (finding_.fix)
      margin("", "=") << (finding_.fix->is_safe ? " fix: `--fix` will "
                                                : " fix: `--fix --unsafe-fixes` will ")
                      << printable(finding_.fix->message) << '\n';
    out_.stream << '\n';
  }

private:
  llvm::raw_ostream& margin(const std::string& number, std::string_view mark, bool spaced = true) {
    out_.stream.changeColor(Colors::BLUE, true)
        << llvm::right_justify(number, gutter_) << (spaced ? " " : "") << mark;
    return out_.stream.resetColor();
  }

  void print_label(const Label& label, std::uint32_t previous_line) {
    const Position start = label.span.start();
    const Position end = label.span.file->position(label.span.end);
    const std::vector<std::string> glyphs =
        glyphs_of(label.span.file->line_at(label.span.begin).written());
    const std::size_t first = std::min<std::size_t>(start.column - 1, glyphs.size());
    const bool is_long = glyphs.size() > max_characters;
    const std::size_t from = is_long ? first - std::min(first, max_characters / 2) : 0;
    const std::size_t to = std::min(glyphs.size(), from + max_characters);
    const std::size_t last =
        std::clamp<std::size_t>(end.line == start.line ? end.column - 1 : to, first, to);
    const auto text = [&](std::size_t begin, std::size_t past) {
      return join(std::span(glyphs).subspan(begin, past - begin), "");
    };
    const std::string_view cut = from > 0 ? "..." : "";
    if (previous_line > 0 && start.line > previous_line + 1)
      out_.stream << "...\n";
    if (start.line != previous_line || is_long)
      margin(concat(start.line), "|")
          << ' ' << cut << text(from, to) << (to < glyphs.size() ? "...\n" : "\n");

    const bool is_primary = &label == &finding_.primary;
    const auto width = [](const std::string& part) {
      return llvm::sys::unicode::columnWidthUTF8(part);
    };
    margin("", "|").indent(1 + cut.size() + width(text(from, first)));
    out_.stream.changeColor(is_primary ? color_of(*finding_.severity) : Colors::BLUE, true)
        << std::string(std::max(width(text(first, last)), 1), is_primary ? '^' : '-')
        << (label.message.empty() ? "" : " ") << printable(label.message);
    out_.stream.resetColor() << '\n';
  }

  const Output& out_;
  const Finding& finding_;
  std::vector<const Label*> labels_;
  std::size_t gutter_ = 0;
};

} // namespace

void print_full(const Output& out, const Finding& finding) { Snippet(out, finding).print(); }

} // namespace kernlint::driver
