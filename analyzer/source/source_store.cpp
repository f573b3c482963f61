#include "analyzer/source/source_store.h"

#include "analyzer/source/encoding.h"
#include "analyzer/source/files/lookups.h"
#include "analyzer/source/notebook.h"

#include <llvm/ADT/StringRef.h>

namespace kernlint {

Result<const SourceFile*> SourceStore::get(const std::string& path, Format format) {
  note_lookup(Lookup::Kind::Contents, path);
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[{path, format}];
  lock.unlock();
  std::call_once(entry.once, [&] {
    const Result<std::string> bytes = files_.read(path);
    if (Result<SourceFile> file = bytes ? decode_source(path, *bytes, format) : bytes.failure())
      entry.file = share(std::move(*file));
    else
      entry.failure = file.failure();
  });
  if (!entry.file)
    return entry.failure;
  return entry.file.get();
}

std::set<std::string> SourceStore::paths() {
  const std::lock_guard lock(mutex_);
  std::set<std::string> all;
  for (const auto& entry : entries_)
    all.insert(entry.first.first);
  return all;
}

std::shared_ptr<const SourceFile> SourceStore::share(SourceFile file) {
  // A notebook is more than its text.
  if (!cache_ || file.notebook())
    return std::make_shared<const SourceFile>(std::move(file));
  std::shared_ptr<const SourceFile> known = cache_->find(file.path());
  if (!known || known->format() != file.format() || known->text() != file.text()) {
    known = std::make_shared<const SourceFile>(std::move(file));
    cache_->put(known->path(), known);
  }
  return known;
}

Result<SourceFile> decode_source(const std::string& path, std::string_view bytes, Format format) {
  if (const auto failure = refuse_binary(bytes))
    return *failure;
  if (format == Format::Notebook) {
    Result<Notebook> read = read_notebook(bytes);
    if (!read)
      return read.failure();
    const auto notebook = std::make_shared<const Notebook>(std::move(*read));
    return SourceFile(path, notebook->program, format, notebook);
  }
  Result<std::string> text = format == Format::Cpp ? decode_cpp(bytes) : decode_python(bytes);
  if (!text)
    return text.failure();
  return SourceFile(path, std::move(*text), format);
}

Format python_format(std::string_view path) {
  return llvm::StringRef(path).ends_with_insensitive(".ipynb") ? Format::Notebook : Format::Python;
}

} // namespace kernlint
