// The paths that a script makes from `__file__`, by which it finds the files beside it.
#include "analyzer/models/models.h"
#include "analyzer/source/files/path.h"
#include "analyzer/support/text.h"

namespace kernlint::python {
namespace {

/// A relative path depends on the working directory.
const String* absolute_argument(const Call& call) {
  const auto* path = call.argument(0).as<String>();
  return path && path->text.starts_with('/') ? path : nullptr;
}

Value directory_name(Context& cx, const Call& call) {
  const String* path = absolute_argument(call);
  return path ? string(cx, path->text.substr(0, std::max<std::size_t>(path->text.rfind('/'), 1)),
                       call.span)
              : Value();
}

Value normalized(Context& cx, const Call& call) {
  const String* path = absolute_argument(call);
  return path ? string(cx, absolute_path(path->text, "/"), call.span) : Value();
}

Value joined(Context& cx, const Call& call) {
  std::string whole;
  for (const Value part : call.positional) {
    const auto* text = part.as<String>();
    if (!text || call.is_open())
      return {};
    whole = whole.empty() || text->text.starts_with('/')
                ? text->text
                : concat(whole, whole.ends_with('/') ? "" : "/", text->text);
  }
  return string(cx, std::move(whole), call.span);
}

} // namespace

void add_file_paths(Library& library) {
  library.add("os.path", "dirname", directory_name);
  library.add("os.path", "abspath realpath normpath", normalized);
  library.add("os.path", "join", joined);
}

} // namespace kernlint::python
