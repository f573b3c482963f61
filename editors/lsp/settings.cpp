#include "editors/lsp/settings.h"

#include "analyzer/support/spelling.h"

namespace kernlint::lsp {

Capabilities Capabilities::read(const Field& capabilities) {
  const Field workspace = capabilities["workspace"];
  const Field text = capabilities["textDocument"];
  Capabilities result{
      .pulls_diagnostics = static_cast<bool>(text["diagnostic"]),
      .refreshes_diagnostics = workspace["diagnostics"]["refreshSupport"].is_true(),
      .refreshes_hints = workspace["inlayHint"]["refreshSupport"].is_true(),
      .tells_settings = workspace["configuration"].is_true(),
      .watches_files = workspace["didChangeWatchedFiles"]["dynamicRegistration"].is_true(),
      .takes_versioned_edits = workspace["workspaceEdit"]["documentChanges"].is_true()};
  const std::vector<Field> formats = text["hover"]["contentFormat"].items();
  result.shows_markdown = formats.empty() || std::ranges::any_of(formats, [](const Field& format) {
                            return format.string() == "markdown";
                          });
  // The client lists them by preference.
  for (const Field& name : capabilities["general"]["positionEncodings"].items()) {
    if (const std::optional<Encoding> encoding = encoding_named(name.string())) {
      result.encoding = *encoding;
      break;
    }
  }
  return result;
}

std::vector<std::string> Settings::update(const Field& given) {
  constexpr std::int64_t max_debounce = 10'000;
  // `trace` is the client's own, in VS Code, and `path` is the extension's.
  const std::vector<std::string> keys{"inlayHints", "debounce", "configuration", "path", "trace"};
  const Field own(given["kernlint"] ? given["kernlint"].raw() : given.raw(), "kernlint");
  std::vector<std::string> mistakes;
  const auto read = [&](llvm::StringRef key, const auto& take) {
    try {
      if (own[key])
        take(own[key]);
    } catch (const InvalidField& mistake) {
      mistakes.emplace_back(mistake.what());
    }
  };
  read("inlayHints", [&](const Field& field) { inlay_hints = field.boolean(); });
  read("configuration", [&](const Field& field) { configuration = field.string(); });
  read("debounce", [&](const Field& field) {
    if (field.integer() < 0 || field.integer() > max_debounce)
      throw InvalidField(concat("`kernlint.debounce` must be from 0 to ", max_debounce));
    debounce = std::chrono::milliseconds(field.integer());
  });
  // Without the key `kernlint`, the object may hold the sections of other servers.
  const json::Object* object = own ? own.raw()->getAsObject() : nullptr;
  for (const auto& [key, value] : object ? *object : json::Object()) {
    if (!llvm::is_contained(keys, key.str()) && (given["kernlint"] || !value.getAsObject()) &&
        key.str() != "kernlint")
      mistakes.push_back(concat(
          "there is no setting `", key.str(), "`; ",
          did_you_mean(key.str(), keys, "there are `inlayHints`, `debounce` and `configuration`")));
  }
  return mistakes;
}

} // namespace kernlint::lsp
