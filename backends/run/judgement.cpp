// Judgements of a fault that apply both to generated inputs and to a program's own.
#include "backends/run/exploration.h"

namespace kernlint::backends {

Verdict verdict_on(const Fault& fault, Status status, std::string_view suffix) {
  return {status, concat(fault.describe(), suffix), fault.at.number > 0 ? fault.at : fault.site,
          fault.other};
}

std::string excuse_for(const Fault& fault, const Subject& subject, const Attempt& attempt) {
  if (fault.kind == Fault::Kind::Hang && !subject.has_open_loop())
    return "; but its loops have bounds, so it may only need a longer `--timeout`";
  if (fault.kind == Fault::Kind::Order && subject.has_atomics())
    return "; it assumes that the order of its atomics does not matter";
  if (fault.is_race() && subject.backend() == Backend::Kokkos && subject.has_atomics("exch"))
    return "; it assumes that its atomics are a lock, which a serial run cannot show";
  if (fault.is_race() && attempt.asks_thread)
    return "; but it may keep data for each thread, and all iterations here have one thread's id";
  return {};
}

bool replays(const Fault& fault, const Witness& witness) {
  // An emitted statement counts as its first line.
  const auto is_at = [&](const Line& line) {
    return std::ranges::any_of(witness.accesses, [&](Span access) {
      const Line own = line_of(access);
      constexpr std::uint32_t max_statement_lines = 8;
      return touches(access, line) ||
             (access.file->format() != Format::Cpp && own.path == line.path &&
              line.number < own.number && own.number - line.number < max_statement_lines);
    });
  };
  using enum Witness::Kind;
  // An index may pass the part of an array that was filled, and stay within the array.
  const bool is_same_kind = witness.kind == Race      ? fault.is_race()
                            : witness.kind == Barrier ? fault.kind == Fault::Kind::Barrier
                                                      : fault.kind == Fault::Kind::Unwritten ||
                                                            (witness.kind == Overrun &&
                                                             fault.kind == Fault::Kind::Overrun);
  return is_same_kind && (is_at(fault.at) || is_at(fault.other));
}

} // namespace kernlint::backends
