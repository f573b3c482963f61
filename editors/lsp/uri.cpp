#include "editors/lsp/uri.h"

#include "analyzer/source/files/path.h"

#include <llvm/ADT/StringExtras.h>

namespace kernlint::lsp {

std::optional<std::string> path_of(std::string_view uri) {
  llvm::StringRef rest = uri;
  if (!rest.consume_front_insensitive("file:"))
    return std::nullopt;
  if (rest.consume_front("//"))
    rest = rest.substr(rest.find('/'));
  std::string path;
  for (std::uint8_t byte = 0; !rest.empty();) {
    const bool is_escape = rest.size() >= 3 && rest[0] == '%' &&
                           llvm::tryGetHexFromNibbles(rest[1], rest[2], byte) && byte != 0;
    path += is_escape ? static_cast<char>(byte) : rest[0];
    rest = rest.drop_front(is_escape ? 3 : 1);
  }
  return absolute_path(path, "/");
}

std::string uri_of(std::string_view path) {
  std::string uri = "file://";
  for (const char byte : path) {
    if (llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte))
      uri += byte;
    else
      uri += '%' + llvm::toHex({&byte, 1});
  }
  return uri;
}

} // namespace kernlint::lsp
