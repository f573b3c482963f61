#include "analyzer/source/source_store.h"

#include "analyzer/source/encoding.h"

namespace kernlint {

Result<const SourceFile*> SourceStore::get(const std::string& path) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[path];
  lock.unlock();
  std::call_once(entry.once, [&] {
    const Result<std::string> bytes = files_.read(path);
    Result<std::string> text = bytes ? decode_cpp(*bytes) : bytes.failure();
    if (text)
      entry.file.emplace(path, std::move(*text));
    else
      entry.failure = text.failure();
  });
  if (!entry.file)
    return entry.failure;
  return &*entry.file;
}

} // namespace kernlint
