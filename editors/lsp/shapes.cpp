#include "editors/lsp/shapes.h"

#include "analyzer/source/encoding.h"
#include "analyzer/support/sorting.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::lsp {
namespace {

using Hints = std::vector<const Hint*>;

constexpr std::size_t max_types_in_hover = 6;
constexpr std::size_t max_inline_characters = 48;
constexpr std::size_t max_quoted_characters = 72;

/// The type with `#` for each symbolic extent, since each caller has its own names for those.
std::string outline_of(llvm::StringRef type) {
  std::string outline;
  std::string extent;
  int depth = 0;
  for (const char next : type) {
    if (depth == 0) {
      outline += next;
      depth = next == '[' ? 1 : 0;
      continue;
    }
    depth += next == '[' || next == '(' ? 1 : next == ']' || next == ')' ? -1 : 0;
    if (depth == 0 || (depth == 1 && next == ',')) {
      outline +=
          concat(extent.find_first_not_of(" 0123456789") == std::string::npos ? extent : "#", next);
      extent.clear();
    } else {
      extent += next;
    }
  }
  return outline;
}

/// How much a hint leaves open. The less, the more a caller has told.
auto gaps_in(const Hint* hint) {
  const llvm::StringRef type = hint->type;
  return std::tuple(-std::ranges::count(type, ':'), type.count("..."), type.count('?'),
                    std::ranges::count(outline_of(type), '#'));
}

/// A name is seen once for any caller, and again for each. These are the views that know the most,
/// each once, in its shortest words.
Hints best_of(Hints hints) {
  stable_sort_by(hints,
                 [](const Hint* hint) { return std::pair(gaps_in(hint), hint->type.size()); });
  const auto source = [](const Hint* hint) {
    return hint->sources.empty() ? Span() : hint->sources.back().span;
  };
  std::set<std::pair<std::string, Span>> seen;
  Hints best;
  for (const Hint* hint : hints) {
    if (gaps_in(hint) == gaps_in(hints.front()) &&
        seen.emplace(outline_of(hint->type), source(hint)).second)
      best.push_back(hint);
  }
  return best;
}

/// The best views of each launch. That for any caller is wanted only if there is no launch.
Hints best_of_launches(const Hints& hints) {
  std::map<Span, Hints> launches;
  for (const Hint* hint : hints)
    launches[hint->sources.empty() ? Span() : hint->sources.front().span].push_back(hint);
  if (launches.size() > 1)
    launches.erase(Span());
  Hints best;
  for (const auto& entry : launches)
    llvm::append_range(best, best_of(entry.second));
  return best;
}

std::string shortened(const std::string& text, std::size_t characters) {
  const std::size_t end =
      offset_of(text, {0, static_cast<std::uint32_t>(characters)}, Encoding::Utf32);
  return end < text.size() ? text.substr(0, end) + "…" : text;
}

/// Source text on one line.
std::string quoted(Span span) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(span.written(), words);
  return shortened(llvm::join(words, " "), max_quoted_characters);
}

std::string describe_source(const View& view, const Hint& hint, const Label& source) {
  if (!source.span)
    return concat("- ", source.message, '\n');
  const Location place = view.locate(source.span);
  const std::string name = View::name_of(source.span);
  const bool is_rich = view.capabilities.shows_markdown;
  const std::string_view fence = is_rich ? "``" : "";
  return concat(
      "- ", source.message,
      hint.kind == Hint::Kind::Kernel ? "" : concat(": ", fence, quoted(source.span), fence),
      " at ",
      is_rich ? concat("[`", name, "`](<", place.uri, "#L", place.range.start.line + 1, ">)")
              : name,
      '\n');
}

std::string describe(const View& view, const Hint& hint) {
  const std::string line =
      hint.kind == Hint::Kind::Kernel ? hint.type : concat(hint.name.text(), ": ", hint.type);
  std::string text =
      view.capabilities.shows_markdown ? concat("```python\n", line, "\n```\n") : line + '\n';
  for (const Label& source : hint.sources)
    text += describe_source(view, hint, source);
  return text;
}

/// `acc += x` has the type that `acc` had.
bool is_updated(llvm::StringRef after) {
  const llvm::StringRef rest = after.ltrim("+-*/%&|^@<>");
  return rest.size() < after.size() && rest.starts_with("=");
}

std::string label_for(const Hints& hints) {
  std::set<std::string> outlines;
  std::vector<std::string_view> types;
  for (const Hint* hint : best_of(hints)) {
    if (outlines.insert(outline_of(hint->type)).second)
      types.emplace_back(hint->type);
  }
  const std::string all = join(types, " | ");
  return all.size() <= max_inline_characters || types.size() == 1
             ? shortened(all, max_inline_characters)
             : concat(shortened(std::string(types.front()), max_inline_characters), " | …");
}

} // namespace

json::Value hover(const View& view, const std::string& uri, Position position, bool is_current) {
  const std::optional<std::uint32_t> offset = view.offset(uri, position);
  Hints here = view.hints();
  std::erase_if(here, [&](const Hint* hint) {
    return !offset || *offset < hint->name.begin || hint->name.end < *offset;
  });
  if (here.empty())
    return nullptr;
  const auto length = [](const Hint* hint) { return hint->name.text().size(); };
  const Hint& inner = **std::ranges::min_element(here, {}, length);
  const bool is_kernel = inner.kind == Hint::Kind::Kernel;
  std::erase_if(here, [&](const Hint* hint) {
    return hint->name != inner.name || (hint->kind == Hint::Kind::Kernel) != is_kernel;
  });
  Hints shown = is_kernel ? best_of_launches(here) : best_of(here);
  const std::size_t more = shown.size() - std::min(shown.size(), max_types_in_hover);
  shown.resize(shown.size() - more);
  const std::string text =
      join(shown, "\n", [&](const Hint* hint) { return describe(view, *hint); }) +
      (more > 0 ? concat("\nand ", more, " more\n") : "");
  json::Object result{
      {"contents",
       json::Object{{"kind", view.capabilities.shows_markdown ? "markdown" : "plaintext"},
                    {"value", as_utf8(text)}}}};
  if (is_current)
    result["range"] = view.locate(inner.name).range;
  return result;
}

json::Array inlay_hints(const View& view, const std::string& uri, Range range) {
  constexpr int type_hint = 1;
  std::map<Span, Hints> names;
  for (const Hint* hint : view.hints()) {
    if (hint->kind == Hint::Kind::Binding)
      names[hint->name].push_back(hint);
  }
  json::Array all;
  for (const auto& [name, hints] : names) {
    const Location place = view.locate(name);
    const llvm::StringRef after = llvm::StringRef(name.file->text()).substr(name.end).ltrim(" \t");
    const std::string label = label_for(hints);
    if (place.uri != uri || !range.meets({place.range.end, place.range.end}) || is_updated(after))
      continue;
    // An annotation brings its own colon.
    const bool has_colon = after.starts_with(":");
    all.push_back(json::Object{{"position", place.range.end},
                               {"label", as_utf8(has_colon ? label : ": " + label)},
                               {"kind", type_hint},
                               {"paddingLeft", has_colon}});
  }
  return all;
}

} // namespace kernlint::lsp
