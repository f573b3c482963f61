#include "analyzer/driver/cache/cache.h"

#include "analyzer/python/names/star_index.h"
#include "analyzer/source/files/path.h"
#include "analyzer/source/files/write_file.h"
#include "analyzer/support/bytes.h"
#include "rules/all.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/xxhash.h>

namespace kernlint::driver {
namespace {

using bytes::Is;

struct Answered {
  Lookup lookup;
  std::uint64_t answer = 0;
};

/// What only `kernlint kernels` shows is left out.
struct Layout {
  SourceStore* sources;
  /// Most spans are in the file of the one before.
  const SourceFile* last = nullptr;

  void fields(auto& io, Is<Answered> auto& x) {
    io(x.lookup.kind, x.lookup.path, x.lookup.package, x.answer);
  }
  void fields(auto& io, Is<Label> auto& x) { io(x.span, x.message); }
  void fields(auto& io, Is<ProjectFact> auto& x) {
    io(x.kind, x.subject, x.offset, x.axis, x.parameter);
  }
  void fields(auto& io, Is<AppliedAssumption> auto& x) { io(x.place, x.assumption); }
  void fields(auto& io, Is<Edit> auto& x) { io(x.span, x.text); }
  void fields(auto& io, Is<Fix> auto& x) { io(x.message, x.is_safe, x.edits); }
  void fields(auto& io, Is<Finding> auto& x) {
    io(x.message, x.primary, x.labels, x.help, x.severity, x.cause, x.rule, x.topic, x.unless,
       x.fix, x.root);
  }
  void fields(auto& io, Is<Hint> auto& x) { io(x.name, x.kind, x.type, x.sources, x.root); }
  void fields(auto& io, Is<ir::RootRun> auto& x) { io(x.root, x.used, x.steps, x.has_grid); }
  void fields(auto& io, Is<Skipped> auto& x) {
    io(x.path, x.line, x.reason, x.is_failure, x.cell, x.kind);
  }
  void fields(auto& io, Is<Gap> auto& x) {
    io(x.kind, x.place, x.reason, x.kernel, x.is_tentative);
  }
  void fields(auto& io, Is<Kernel::Use> auto& x) { io(x.launch); }
  void fields(auto& io, Is<Kernel> auto& x) { io(x.name, x.definition, x.uses, x.skipped); }
  void fields(auto& io, Is<Coverage> auto& x) {
    io(x.files, x.covered, x.inactive, x.launches, x.partial, x.errors, x.faulty_files);
  }
  void fields(auto& io, Is<Outcome> auto& x) {
    io(x.findings, x.skipped, x.kernels, x.gaps, x.bound, x.project_facts, x.assumptions,
       x.coverage, x.file, x.hints, x.root_runs, x.syntax_errors);
  }

  void fields(bytes::Writer<Layout>& io, const std::string_view& rule) { io(std::string(rule)); }
  void fields(bytes::Reader<Layout>& io, std::string_view& rule) {
    const rules::Rule* found = rules::find_rule(io.take(io.length()));
    io.is_whole &= found != nullptr;
    rule = found ? found->name : "";
  }

  void fields(bytes::Writer<Layout>& io, const Assumption* const& assumption) {
    io(std::string(assumption->name));
  }
  void fields(bytes::Reader<Layout>& io, const Assumption*& assumption) {
    const Assumption* found = find_assumption(io.take(io.length()));
    io.is_whole &= found != nullptr;
    assumption = found ? found : all_assumptions().front();
  }

  void fields(bytes::Writer<Layout>& io, const SourceFile* const& file) {
    io(file == last);
    if (std::exchange(last, file) != file)
      io(file ? file->path() : std::string(), file ? file->format() : Format::Python);
  }
  void fields(bytes::Reader<Layout>& io, const SourceFile*& file) {
    bool is_last = false;
    io(is_last);
    file = last;
    if (is_last)
      return;
    std::string path;
    Format format = Format::Python;
    io(path, format);
    const Result<const SourceFile*> found = path.empty() ? nullptr : sources->get(path, format);
    io.is_whole &= static_cast<bool>(found);
    last = file = found ? *found : nullptr;
  }

  void fields(auto& io, Is<Span> auto& x) {
    io(x.file, x.begin, x.end);
    if constexpr (requires { io.is_whole; })
      io.is_whole &= !x.file || x.end <= x.file->text().size();
  }
};

std::string to_string(const python::Dependency& dependency) {
  const auto text = [](const auto& version) { return version ? python::to_string(*version) : ""; };
  return concat(!dependency.is_present   ? '-'
                : dependency.is_optional ? '?'
                                         : '+',
                text(dependency.least), '<', text(dependency.limit), ' ', dependency.source);
}

std::string entry_of(const std::string& path) { return llvm::utohexstr(llvm::xxh3_64bits(path)); }

/// With a checksum in front, which also depends on `key`.
std::string sealed(std::string_view body, std::uint64_t key) {
  bytes::Writer<Layout> head{};
  head(llvm::xxh3_64bits(body) ^ key);
  return head.bytes.append(body);
}

/// Empty if the entry is damaged, or was stored under another key.
std::string_view unsealed(std::string_view entry, std::uint64_t key) {
  bytes::Reader<Layout> reader{{}, entry};
  std::uint64_t checksum = 0;
  reader(checksum);
  return checksum == (llvm::xxh3_64bits(reader.rest) ^ key) ? reader.rest : "";
}

} // namespace

std::uint64_t Cache::answer(const Lookup& lookup) {
  switch (lookup.kind) {
  // The outcome has hints only for open files, so opening a file counts as a change.
  case Lookup::Kind::Contents:
    return files_.hash(lookup.path) +
           (request_.editing && request_.editing->open.contains(lookup.path) ? 1 : 0);
  case Lookup::Kind::Entry: return static_cast<std::uint64_t>(project_.kind(lookup.path));
  case Lookup::Kind::Settings: {
    const Configuration& configuration = configurations_.of_folder(lookup.path);
    return llvm::xxh3_64bits(concat(configuration.path, configuration.folder, configuration.text,
                                    join(project_.given_targets, " ")));
  }
  case Lookup::Kind::Version: {
    const python::Dependency found = project_.dependency(lookup.package, lookup.path);
    return llvm::xxh3_64bits(to_string(found) + found.unread);
  }
  case Lookup::Kind::StarImports: return project_.star_index(lookup.path).hash;
  case Lookup::Kind::Other: break;
  }
  return 0;
}

bool Cache::is_on() const {
  return request_.editing ? !request_.is_draft()
                          : !request_.cache.folder.empty() && !request_.with_proofs &&
                                !request_.with_evaluations;
}

std::shared_ptr<const std::string> Cache::read_entry(const std::string& entry) const {
  if (request_.editing)
    return request_.editing->memory->outcomes.find(entry);
  const FileSystem& disk = real_file_system();
  const std::string path = join_path(request_.cache.folder, entry);
  Result<std::string> stored =
      disk.kind(path) == FileKind::File ? disk.read(path) : Result<std::string>(Failure());
  return stored ? std::make_shared<const std::string>(std::move(*stored)) : nullptr;
}

void Cache::write_entry(const std::string& entry, std::string bytes) const {
  if (request_.editing)
    request_.editing->memory->outcomes.put(entry,
                                           std::make_shared<const std::string>(std::move(bytes)));
  else if (!llvm::sys::fs::create_directories(request_.cache.folder))
    write_file(join_path(request_.cache.folder, entry), bytes, Durability::MayBeLost);
}

std::optional<Outcome> Cache::load(const std::string& entry, std::uint64_t key) {
  const std::shared_ptr<const std::string> stored = read_entry(entry);
  bytes::Reader<Layout> reader{{&project_.sources()}, stored ? unsealed(*stored, key) : ""};
  if (reader.rest.empty())
    return std::nullopt;
  std::vector<Answered> lookups;
  reader(lookups);
  if (std::ranges::any_of(lookups,
                          [&](const Answered& one) { return answer(one.lookup) != one.answer; }))
    return std::nullopt;
  Outcome outcome;
  reader(outcome);
  const std::lock_guard lock(mutex_);
  for (const auto& [lookup, given] : lookups) {
    if (request_.editing && lookup.kind == Lookup::Kind::Contents)
      asked_for_.insert(lookup.path);
  }
  return reader.is_whole && files_.is_steady() ? std::optional(std::move(outcome)) : std::nullopt;
}

void Cache::store(const std::string& entry, std::uint64_t key, const std::set<Lookup>& lookups,
                  const Outcome& outcome) {
  std::vector<Answered> answered;
  answered.reserve(lookups.size());
  for (const Lookup& lookup : lookups)
    answered.push_back({lookup, answer(lookup)});
  bytes::Writer<Layout> body{};
  body(answered, outcome);
  if (files_.is_steady() && !request_.cancellation.is_requested())
    write_entry(entry, sealed(body.bytes, key));
}

std::uint64_t Cache::whole_key(const std::string& path, std::string_view key) const {
  return llvm::xxh3_64bits(concat(request_.cache.build, '\0', selection_, '\0', path, '\0', key));
}

std::string Cache::index_name() const { return "index of " + join(project_.roots(), "\n"); }

std::string Cache::load_index() const {
  const std::shared_ptr<const std::string> stored =
      is_on() ? read_entry(entry_of(index_name())) : nullptr;
  return std::string(stored ? unsealed(*stored, llvm::xxh3_64bits(request_.cache.build)) : "");
}

void Cache::store_index(std::string_view index) const {
  if (is_on() && !request_.cancellation.is_requested())
    write_entry(entry_of(index_name()), sealed(index, llvm::xxh3_64bits(request_.cache.build)));
}

Outcome Cache::get(const std::string& path, std::string_view key,
                   llvm::function_ref<Outcome()> analyze) {
  std::optional<Outcome> stored = find(path, key);
  return stored ? std::move(*stored) : put(path, key, analyze);
}

std::optional<Outcome> Cache::find(const std::string& path, std::string_view key) {
  return is_on() ? load(entry_of(path), whole_key(path, key)) : std::nullopt;
}

Outcome Cache::put(const std::string& path, std::string_view key,
                   llvm::function_ref<Outcome()> analyze) {
  if (!is_on())
    return analyze();
  std::set<Lookup> lookups;
  Outcome outcome;
  {
    LookupLog log;
    outcome = analyze();
    lookups = std::move(log.lookups);
  }
  // A failure may be one of this run alone, and a demand holds symbols of this run.
  if (!lookups.contains({Lookup::Kind::Other}) && outcome.demands.empty() &&
      std::ranges::none_of(outcome.skipped, &Skipped::is_failure))
    store(entry_of(path), whole_key(path, key), lookups, outcome);
  return outcome;
}

} // namespace kernlint::driver
