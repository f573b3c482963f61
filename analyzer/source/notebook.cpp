#include "analyzer/source/notebook.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/magics.h"
#include "analyzer/support/text.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace kernlint {
namespace {

/// Finds places in JSON, which LLVM's parser does not keep. It may get text that is not valid.
class Cursor {
public:
  explicit Cursor(std::string_view json) : json_(json) {}

  /// Calls `visit` at each item of an array, or at each key and each value of an object. A value
  /// that is neither is its own only item.
  void for_each_item(llvm::function_ref<void()> visit) {
    if (skip_space(); peek() != '[' && peek() != '{')
      return visit();
    for (++at; skip_space(), peek() != ']' && peek() != '}' && at < json_.size(); skip_value()) {
      const std::size_t start = at;
      visit();
      at = start;
    }
  }

  /// Goes from an object to the value of its last key of that name.
  void enter(std::string_view key) {
    std::size_t found = json_.size();
    bool is_key = false;
    for_each_item([&] {
      is_key = !is_key;
      if (is_key && json_.substr(at).starts_with(concat('"', key, '"')))
        found = at + key.size() + 2;
    });
    at = found;
  }

  /// Returns how deep the value nests.
  int skip_value() {
    int deepest = 0;
    int depth = 0;
    do {
      const char next = peek();
      depth += next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
      deepest = std::max(deepest, depth);
      for (at += next == '"' ? 1 : 0; next == '"' && at < json_.size() && peek() != '"';)
        at += peek() == '\\' ? 2 : 1;
      ++at;
    } while (at < json_.size() && (depth > 0 || !llvm::StringRef(",:]}").contains(peek())));
    return deepest;
  }

  char peek() const { return at < json_.size() ? json_[at] : '\0'; }
  void skip_space() { at = std::min(json_.find_first_not_of(" \t\r\n,:", at), json_.size()); }

  std::size_t at = 0;

private:
  std::string_view json_;
};

class Builder {
public:
  Builder(std::string_view json, bool is_python) : json_(json), is_python_(is_python) {}

  /// `cursor` stands at the cell's source: a string, or a list of them.
  void add_cell(std::uint32_t number, Cursor cursor) {
    Notebook part;
    cursor.for_each_item([&] { add_string(cursor, part); });
    Magics magics = hide_magics(part.written);
    if (!is_python_)
      magics = {.python = std::string(part.written.size(), ' '), .cell_magic = "kernel"};
    // IPython takes the first line's indentation off a cell.
    if (magics.is_indented)
      add_own("if 1:\n");
    const auto begin = static_cast<std::uint32_t>(notebook.program.size());
    notebook.program += magics.python;
    notebook.written += part.written;
    llvm::append_range(notebook.spelled_from, part.spelled_from);
    llvm::append_range(notebook.spelled_to, part.spelled_to);
    notebook.cells.push_back(
        {number, begin, static_cast<std::uint32_t>(notebook.program.size()), magics.cell_magic});
    add_own(magics.defines_names ? "\n\nfrom IPython.magics import *\n" : "\n\n");
  }

  Notebook notebook;

private:
  void add_own(std::string_view text) {
    notebook.program += text;
    notebook.written += text;
    notebook.spelled_from.resize(notebook.program.size());
    notebook.spelled_to.resize(notebook.program.size());
  }

  /// The bytes that spell one character, or one byte of it.
  std::size_t length_at(std::size_t at) const {
    constexpr std::size_t unit = 6;
    if (json_[at] != '\\' || json_[at + 1] != 'u')
      return json_[at] == '\\' ? 2 : 1;
    const std::string code = llvm::StringRef(json_).substr(at + 2, 2).lower();
    return code >= "d8" && code <= "db" && json_.substr(at + unit).starts_with("\\u") ? 2 * unit
                                                                                      : unit;
  }

  void add_string(const Cursor& cursor, Notebook& part) const {
    for (std::size_t at = cursor.at + 1; cursor.peek() == '"' && json_[at] != '"';) {
      const std::string_view spelling = json_.substr(at, length_at(at));
      if (spelling.size() == 1)
        part.written += spelling;
      else
        part.written += *cantFail(llvm::json::parse(concat('"', spelling, '"'))).getAsString();
      part.spelled_from.resize(part.written.size(), at);
      at += spelling.size();
      part.spelled_to.resize(part.written.size(), at);
    }
  }

  std::string_view json_;
  bool is_python_;
};

/// Python's `json` writes `NaN` and `Infinity`, which JSON lacks. Each becomes a 0 of equal length.
std::string with_finite_numbers(std::string_view json) {
  std::string text(json);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      for (++at; at < text.size() && text[at] != '"';)
        at += text[at] == '\\' ? 2 : 1;
      continue;
    }
    for (const std::string_view word : {"NaN", "Infinity"}) {
      if (json.substr(at).starts_with(word))
        text.replace(at, word.size(), '0' + std::string(word.size() - 1, ' '));
    }
  }
  return text;
}

bool is_for_python(const llvm::json::Object& top) {
  const llvm::json::Object* metadata = top.getObject("metadata");
  for (const auto& [part, key] : {std::pair("language_info", "name"), {"kernelspec", "language"}}) {
    const llvm::json::Object* details = metadata ? metadata->getObject(part) : nullptr;
    if (const auto name = details ? details->getString(key) : std::nullopt; name && !name->empty())
      return name->contains_insensitive("python");
  }
  return true;
}

} // namespace

const Notebook::Cell* Notebook::cell_at(std::uint32_t offset) const {
  const auto next = std::ranges::upper_bound(cells, offset, {}, &Cell::begin);
  return next == cells.begin() ? nullptr : &*std::prev(next);
}

Result<Notebook> read_notebook(std::string_view json) {
  constexpr int max_depth = 1000;
  Cursor cursor(json);
  cursor.at = json.size() - without_byte_order_mark(json).size();
  // Jupyter opens an empty file as an empty notebook.
  if (llvm::StringRef(json).drop_front(cursor.at).trim().empty())
    return Notebook();
  if (Cursor(cursor).skip_value() > max_depth)
    return Failure{concat("it is nested more than ", max_depth, " levels deep")};
  llvm::Expected<llvm::json::Value> parsed =
      llvm::json::parse(with_finite_numbers(json.substr(cursor.at)));
  if (!parsed)
    return Failure{"it is no notebook, since it is not JSON: " + toString(parsed.takeError())};
  const llvm::json::Object* top = parsed->getAsObject();
  const llvm::json::Array* cells = top ? top->getArray("cells") : nullptr;
  if (!cells)
    return Failure{"it has no list `cells`, so it is no notebook of format 4"};

  Builder builder(json, is_for_python(*top));
  std::uint32_t number = 0;
  cursor.enter("cells");
  cursor.for_each_item([&] {
    const llvm::json::Object* cell =
        number < cells->size() ? (*cells)[number].getAsObject() : nullptr;
    ++number;
    if (!cell || cell->getString("cell_type") != "code")
      return;
    Cursor source = cursor;
    source.enter("source");
    builder.add_cell(number, source);
  });
  return std::move(builder.notebook);
}

} // namespace kernlint
