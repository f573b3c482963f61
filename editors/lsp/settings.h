// What the client can do, and what its user has chosen.
#pragma once

#include "editors/lsp/encoding.h"

namespace kernlint::lsp {

struct Capabilities {
  Encoding encoding = Encoding::Utf16;
  bool pulls_diagnostics = false;
  bool refreshes_diagnostics = false;
  bool refreshes_hints = false;
  bool tells_settings = false;
  bool watches_files = false;
  bool takes_versioned_edits = false;
  bool shows_markdown = true;

  static Capabilities read(const Field& capabilities);
};

struct Settings {
  bool inlay_hints = true;
  std::chrono::milliseconds debounce{150};
  /// A file in place of each `.kernlint.yaml`, relative to the workspace folder.
  std::string configuration;

  /// They may stand under the key `kernlint`. What is left out stays as it is. Gives the mistakes.
  std::vector<std::string> update(const Field& given);
};

} // namespace kernlint::lsp
