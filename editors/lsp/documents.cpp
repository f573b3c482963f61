#include "editors/lsp/documents.h"

#include "analyzer/driver/files/discovery.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"
#include "editors/lsp/uri.h"

#include <algorithm>

namespace kernlint::lsp {
namespace {

using driver::Language;

constexpr std::int64_t code_cell = 2;

/// Empty for a language that is not ours.
std::string_view extension_for(std::string_view language) {
  if (is_one_of(language, "cuda cuda-cpp"))
    return ".cu";
  return is_one_of(language, "cpp c++") ? ".cpp" : language == "python" ? ".py" : "";
}

Part* find_part(Document& document, const std::string& uri) {
  const auto part = std::ranges::find(document.parts, uri, &Part::uri);
  return part == document.parts.end() ? nullptr : &*part;
}

/// A cell that is moved is taken out and put in again, and keeps its text.
std::vector<Part> cells_of(const Field& cells, const Document& known) {
  std::vector<Part> parts;
  for (const Field& cell : cells.items()) {
    const std::string uri = cell["document"].string();
    const Part* old = known.part(uri);
    parts.push_back(old ? *old : Part{.uri = uri, .is_code = cell["kind"].integer() == code_cell});
  }
  return parts;
}

void open_cells(const Field& texts, Document& document) {
  for (const Field& text : texts.items()) {
    if (Part* part = find_part(document, text["uri"].string())) {
      part->text = text["text"].string();
      part->version = text["version"].integer();
      part->is_code &=
          !text["languageId"] || is_one_of(text["languageId"].string(), "python ipython");
    }
  }
}

void splice_cells(const Field& splice, Document& document) {
  const std::int64_t start = splice["start"].integer();
  const std::int64_t count = splice["deleteCount"].integer();
  if (start < 0 || count < 0 || count > std::ssize(document.parts) - start)
    throw InvalidField(concat("the notebook has only ", counted(document.parts.size(), "cell")));
  const std::vector<Part> added = cells_of(splice["cells"], document);
  const auto first = document.parts.begin() + start;
  document.parts.insert(document.parts.erase(first, first + count), added.begin(), added.end());
}

} // namespace

std::string Document::bytes() const {
  if (!is_notebook) {
    // The editor has decoded the text. The mark says so, whatever a `coding:` line declares.
    const std::string& text = parts.front().text;
    return concat(text.starts_with(byte_order_mark) ? "" : byte_order_mark, text);
  }
  json::Array cells;
  for (const Part& part : parts)
    cells.push_back(
        json::Object{{"cell_type", part.is_code ? "code" : "raw"}, {"source", part.text}});
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(json::Object{{"cells", std::move(cells)}});
  return text;
}

const Part* Document::part(const std::string& own) const {
  const auto found = std::ranges::find(parts, own, &Part::uri);
  return found == parts.end() ? nullptr : &*found;
}

const Document* Documents::find(const std::string& uri) const {
  if (const auto entry = documents_.find(uri); entry != documents_.end())
    return &entry->second;
  const auto entry = std::ranges::find_if(
      documents_, [&](const auto& one) { return one.second.part(uri) != nullptr; });
  return entry == documents_.end() ? nullptr : &entry->second;
}

const Document* Documents::at_path(const std::string& path) const {
  const auto entry =
      std::ranges::find_if(documents_, [&](const auto& one) { return one.second.path == path; });
  return entry == documents_.end() ? nullptr : &entry->second;
}

/// The analysis takes the language from the extension. So if the editor names another language, the
/// right extension is appended.
std::string Documents::path_for(const std::string& uri, std::string_view extension) {
  const std::optional<std::string> path = path_of(uri);
  if (!path)
    return extension.empty() ? "" : join_path(folder, concat("untitled-", ++made_up_, extension));
  const Language language = driver::language_of(*path);
  if (extension.empty())
    return language == Language::Python || language == Language::Cpp ? *path : "";
  return driver::format_of(*path) == driver::format_of(concat("name", extension))
             ? *path
             : concat(*path, extension);
}

const Document* Documents::open_text(const Field& parameters) {
  const Field item = parameters["textDocument"];
  Part part{item["uri"].string(), item["text"].string(),
            item["version"] ? item["version"].integer() : 0};
  const std::string uri = part.uri;
  std::string path =
      path_for(uri, extension_for(item["languageId"] ? item["languageId"].string() : ""));
  if (path.empty())
    return nullptr;
  return &(documents_[uri] = {uri, std::move(path), false, {std::move(part)}});
}

void Documents::apply(const Field& identifier, const Field& changes, Part& part) const {
  std::string text = part.text;
  for (const Field& change : changes.items()) {
    const Range range = change["range"] ? change["range"].range() : Range{{}, {UINT32_MAX, 0}};
    const std::size_t begin = offset_of(text, range.start, encoding);
    text.replace(begin, offset_of(text, range.end, encoding) - begin, change["text"].string());
  }
  part.version = identifier["version"] ? identifier["version"].integer() : part.version;
  part.text = std::move(text);
}

const Document* Documents::change_text(const Field& parameters) {
  const std::string uri = parameters["textDocument"]["uri"].string();
  const Document* document = find(uri);
  Part* part = document ? find_part(documents_.at(document->uri), uri) : nullptr;
  if (!part)
    return nullptr;
  apply(parameters["textDocument"], parameters["contentChanges"], *part);
  return document;
}

const Document* Documents::open_notebook(const Field& parameters) {
  const std::string uri = parameters["notebookDocument"]["uri"].string();
  Document notebook{uri, path_for(uri, ".ipynb"), true};
  notebook.parts = cells_of(parameters["notebookDocument"]["cells"], notebook);
  open_cells(parameters["cellTextDocuments"], notebook);
  return &(documents_[uri] = std::move(notebook));
}

const Document* Documents::change_notebook(const Field& parameters) {
  const auto entry = documents_.find(parameters["notebookDocument"]["uri"].string());
  if (entry == documents_.end() || !entry->second.is_notebook)
    return nullptr;
  Document notebook = entry->second;
  const Field cells = parameters["change"]["cells"];
  if (const Field structure = cells["structure"]) {
    splice_cells(structure["array"], notebook);
    open_cells(structure["didOpen"], notebook);
  }
  for (const Field& cell : cells["data"].items()) {
    if (Part* part = find_part(notebook, cell["document"].string()))
      part->is_code = cell["kind"].integer() == code_cell;
  }
  for (const Field& content : cells["textContent"].items()) {
    if (Part* part = find_part(notebook, content["document"]["uri"].string()))
      apply(content["document"], content["changes"], *part);
  }
  return &(entry->second = std::move(notebook));
}

} // namespace kernlint::lsp
