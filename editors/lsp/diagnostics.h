// Findings, and what was not checked, as diagnostics.
#pragma once

#include "editors/lsp/view.h"

namespace kernlint::lsp {

/// The manual's pages as files, since a diagnostic can only link to its rule's explanation.
class RulePages {
public:
  /// With no folder there are none.
  explicit RulePages(std::string folder) : folder_(std::move(folder)) {}
  /// Empty if the page cannot be written.
  const std::string& uri_for(std::string_view rule);

private:
  std::string folder_;
  std::map<std::string_view, std::string> uris_;
};

/// Where the document shows a finding, if it does. One that lies in a file which is not open is
/// shown where this document takes part in it.
Span shown_at(const View& view, const Finding& finding);
json::Object diagnostic_for(const View& view, const Finding& finding, RulePages& pages);
/// By URI, with an entry for each part.
std::map<std::string, json::Array> diagnostics_of(const View& view, RulePages& pages);

} // namespace kernlint::lsp
