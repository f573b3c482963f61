#include "analyzer/source/files/lookups.h"

#include <utility>

namespace kernlint {
namespace {

thread_local LookupLog* current_log = nullptr;

} // namespace

LookupLog::LookupLog() : outer_(std::exchange(current_log, this)) {}

LookupLog::~LookupLog() { current_log = outer_; }

void note_lookup(Lookup::Kind kind, std::string_view path, std::string_view package) {
  if (current_log)
    current_log->lookups.insert({kind, std::string(path), std::string(package)});
}

void note_lookups(std::span<const Lookup> lookups) {
  if (current_log)
    current_log->lookups.insert(lookups.begin(), lookups.end());
}

} // namespace kernlint
