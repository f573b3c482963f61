#include "analyzer/assumptions/assumption.h"

#include "analyzer/assumptions/analyses.h"
#include "analyzer/assumptions/cpp.h"
#include "analyzer/assumptions/numba.h"
#include "analyzer/assumptions/pallas.h"
#include "analyzer/assumptions/project.h"
#include "analyzer/assumptions/pykokkos.h"
#include "analyzer/assumptions/python.h"
#include "analyzer/assumptions/triton.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace kernlint {
namespace {

thread_local AssumptionLog* innermost = nullptr;
thread_local std::size_t application_count = 0;

std::vector<const Assumption*> gather(const auto&... areas) {
  std::vector<const Assumption*> all;
  (all.insert(all.end(), areas.begin(), areas.end()), ...);
  return all;
}

} // namespace

AssumptionLog::AssumptionLog() : outer_(std::exchange(innermost, this)) {}

AssumptionLog::~AssumptionLog() { innermost = outer_; }

bool rely_on(const Assumption& assumption, Span place) {
  ++application_count;
  if (innermost && place)
    innermost->applied.insert({place, &assumption});
  return true;
}

std::size_t assumptions_applied() { return application_count; }

std::span<const Assumption* const> all_assumptions() {
  using namespace assumptions;
  static const std::vector<const Assumption*> all = gather(
      of_analyses, of_project, of_python, of_cpp, of_triton, of_numba, of_pallas, of_pykokkos);
  return all;
}

const Assumption* find_assumption(std::string_view name) {
  const auto found = std::ranges::find(all_assumptions(), name, &Assumption::name);
  return found == all_assumptions().end() ? nullptr : *found;
}

} // namespace kernlint
