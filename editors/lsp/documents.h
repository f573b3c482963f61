// The editor's buffers. A notebook is one document, whose parts are its cells.
#pragma once

#include "editors/lsp/encoding.h"

#include <map>

namespace kernlint::lsp {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct Part {
  std::string uri;
  std::string text;
  std::int64_t version = 0;
  /// False for a cell of prose, or of another language.
  bool is_code = true;
};

struct Document {
  std::string uri;
  /// The file that the analysis takes it for. A buffer that is none gets a made-up path.
  std::string path;
  bool is_notebook = false;
  std::vector<Part> parts;

  /// What that file holds.
  std::string bytes() const;
  /// Null if it has none with that URI.
  const Part* part(const std::string& own) const;
};

class Documents {
public:
  /// Where the buffers that are no files are taken to lie.
  std::string folder;
  Encoding encoding = Encoding::Utf16;

  // Each takes the parameters of a notification, and gives the document, or null for one that is
  // not open or not ours. If it throws, nothing has changed.
  const Document* open_text(const Field& parameters);
  const Document* change_text(const Field& parameters);
  const Document* open_notebook(const Field& parameters);
  const Document* change_notebook(const Field& parameters);

  void close(const std::string& uri) { documents_.erase(uri); }

  const std::map<std::string, Document>& all() const { return documents_; }
  /// By its own URI, or by that of a cell.
  const Document* find(const std::string& uri) const;
  const Document* at_path(const std::string& path) const;

private:
  std::string path_for(const std::string& uri, std::string_view extension);
  void apply(const Field& identifier, const Field& changes, Part& part) const;

  std::map<std::string, Document> documents_;
  std::size_t made_up_ = 0;
};

} // namespace kernlint::lsp
