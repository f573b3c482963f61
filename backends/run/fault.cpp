// A fault in words.
#include "backends/inputs/scenario.h"
#include "backends/run/observation.h"

namespace kernlint::backends {
namespace {

/// Such as "`tile[3]`". Empty if the array has no name.
std::string element_of(const Fault& fault) {
  return fault.array.empty() ? "" : concat('`', fault.array, '[', fault.index, "]`");
}

std::string other_party(const Fault& fault) {
  return !fault.other_who.empty()          ? fault.other_who
         : fault.who.starts_with("thread") ? "another iteration of its inner loop"
                                           : "another iteration";
}

std::string on_other_line(const Fault& fault) {
  return fault.other == fault.at || fault.other.number == 0
             ? ""
             : concat(" on line ", fault.other.number);
}

std::string describe_race(const Fault& fault, const std::string& who) {
  const std::string element = fault.who.starts_with("thread") ? element_of(fault) : "";
  if (fault.kind == Fault::Kind::Overwrite && element.empty())
    return concat(who, " overwrites ", other_party(fault), "'s value, and they race");
  return concat(who, fault.writes ? " writes " : " reads ",
                element.empty() ? "what " : element + ", which ", other_party(fault),
                fault.other_writes ? " writes" : " reads", on_other_line(fault), ", and they race");
}

std::string describe_barrier(const Fault& fault, const std::string& who) {
  if (fault.other_who.empty())
    return concat(who, ' ', fault.text);
  return concat(who, ' ', fault.text, ", but ", fault.other_who,
                fault.other.number == 0 ? " has ended"
                                        : concat(" waits on line ", fault.other.number));
}

} // namespace

std::string Fault::describe() const {
  const std::string subject = who.empty() ? "it" : who;
  const std::string name = array.empty() ? "an array" : concat('`', array, '`');
  switch (kind) {
  case Kind::Overrun:
    if (!text.empty() && array.empty() && extent == 0)
      return text;
    if (extent == open_length)
      return concat(subject, " reaches index ", index, " of ", name);
    return concat(subject, " reaches index ", index, " of ", name, ", but ",
                  axis >= 0 ? concat("axis ", axis, " has extent ", extent)
                            : concat("its extent is ", extent));
  case Kind::Misaligned:
    return concat(subject, " accesses an address that is not a multiple of ", extent,
                  ", as its type needs");
  case Kind::Barrier: return describe_barrier(*this, subject);
  case Kind::Crash: return concat(subject, " crashes: ", text);
  case Kind::Hang: return concat(subject, " hangs: it ", text);
  case Kind::Race:
  case Kind::Overwrite: return text.empty() ? describe_race(*this, subject) : text;
  case Kind::Unwritten:
    return concat(subject, " reads ", array.empty() ? "memory of its team" : element_of(*this),
                  ", which nothing has written, and the results depend on it");
  case Kind::Order: break;
  }
  return concat(array.empty() || array.starts_with("result") ? "its result" : name,
                " changes when the iterations run backwards", text);
}

} // namespace kernlint::backends
