// One document and its report, in the client's terms.
#pragma once

#include "analyzer/driver/analyze.h"
#include "editors/lsp/documents.h"
#include "editors/lsp/settings.h"

namespace kernlint::lsp {

struct View {
  const Documents& documents;
  const Capabilities& capabilities;
  const Document& document;
  const driver::Report& report;

  Location locate(Span span) const;
  /// Of a line as `Skipped` gives it.
  Location locate(const std::string& path, std::uint32_t cell, std::uint32_t line) const;
  /// Where a position of the part `uri` is in the report's file, which may be of an earlier text.
  /// Nothing on a line that has changed since.
  std::optional<std::uint32_t> offset(const std::string& uri, Position position) const;
  /// Such as `scale.py:12`.
  static std::string name_of(Span span);
  /// Those of the report, and those that a syntax error hides.
  std::vector<const Hint*> hints() const;
};

} // namespace kernlint::lsp
