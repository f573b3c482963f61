#include "analyzer/python/names/trees.h"

#include "analyzer/source/files/lookups.h"

namespace kernlint::python {
namespace {

/// Of the trees that are kept with no user. That is about 6 MB of text.
constexpr std::size_t max_idle_expressions = 400'000;

std::size_t expressions_in(const ParsedFile* file) {
  return file && file->tree ? file->tree->expressions.size() : 0;
}

ParsedFile parse_file(const SourceFile& source) {
  auto tree = parse(source);
  if (!tree)
    return {.failure = tree.failure()};
  return {source.shared_from_this(), std::move(*tree)};
}

} // namespace

const ParsedFile& Trees::get(const std::string& path) {
  note_lookup(Lookup::Kind::Contents, path);
  const bool is_new_use = !TreeLease::current || TreeLease::current->paths_.insert(path).second;
  std::unique_lock lock(mutex_);
  const auto [position, is_new] = entries_.try_emplace(path);
  Entry& entry = position->second;
  if (is_new_use && entry.users++ == 0 && !is_new) {
    idle_.erase(entry.place);
    idle_expressions_ -= expressions_in(entry.file.get());
  }
  lock.unlock();
  std::call_once(entry.once, [&] { entry.file = read_and_parse(path); });
  return *entry.file;
}

std::shared_ptr<const ParsedFile> Trees::read_and_parse(const std::string& path) {
  const Result<const SourceFile*> source = sources_.get(path, python_format(path));
  if (!source)
    return std::make_shared<const ParsedFile>(ParsedFile{.failure = source.failure()});
  std::shared_ptr<const ParsedFile> file = cache_ ? cache_->find(path) : nullptr;
  if (file && file->source.get() == *source)
    return file;
  file = std::make_shared<const ParsedFile>(parse_file(**source));
  if (cache_)
    cache_->put(path, file);
  return file;
}

void Trees::release(const std::set<std::string>& paths) {
  // They are freed after the lock.
  std::vector<std::shared_ptr<const ParsedFile>> dropped;
  const std::lock_guard lock(mutex_);
  for (const std::string& path : paths) {
    if (Entry& entry = entries_.at(path); --entry.users == 0) {
      entry.place = idle_.insert(idle_.end(), path);
      idle_expressions_ += expressions_in(entry.file.get());
    }
  }
  for (; idle_expressions_ > max_idle_expressions; idle_.pop_front()) {
    dropped.push_back(std::move(entries_.extract(idle_.front()).mapped().file));
    idle_expressions_ -= expressions_in(dropped.back().get());
  }
}

TreeLease::~TreeLease() {
  current = outer_;
  trees_.release(paths_);
}

} // namespace kernlint::python
