#include "analyzer/frameworks/numba/faults.h"
#include "analyzer/support/spelling.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_jitclass {
namespace {

using Kind = numba::ClassFault::Kind;

std::pair<std::string, std::string> words_for(const numba::ClassFault& fault) {
  const std::string type = concat("the jitclass `", fault.type, '`');
  const std::string name = concat('`', fault.name, '`');
  switch (fault.kind) {
  case Kind::NoField:
    return {concat(type, " has no field ", name),
            did_you_mean(fault.name, fault.members, "add it to the spec, with its type")};
  case Kind::NoMember:
    return {concat(type, " has no field or method ", name),
            did_you_mean(fault.name, fault.members, "add it to the spec, or define the method")};
  case Kind::FieldType:
    return {concat("the field ", name, " is `", fault.declared, "`, but gets `", fault.given, '`'),
            "convert the value, or change the type in the spec"};
  case Kind::InitReturns:
    return {concat("`__init__` of ", type, " returns a value"),
            "store the value in a field, and return nothing"};
  case Kind::ClassVariable:
    return {concat(type, " cannot have the class variable ", name),
            "make it a global constant, or a field that `__init__` sets"};
  case Kind::Global: break;
  }
  return {concat("jitted code reads an instance of ", type, " from a global variable"),
          "pass it as an argument"};
}

Verdict verdict(const numba::ClassFault& fault) {
  const auto [message, help] = words_for(fault);
  Finding finding{.message = message,
                  .primary = {fault.span, "is refused"},
                  .labels = {{fault.decorator, "declared here"}},
                  .help = help};
  if (fault.kind == Kind::NoMember)
    finding.unless = {{ProjectFact::Kind::Implemented, "array." + fault.name}};
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-jitclass",
    Severity::Error,
    "A jitclass is used in a way that its declaration does not allow.",
    R"text(
An instance has only the fields that its spec or its annotations declare, and each field has a fixed
type. The class must not have class variables, and `__init__` must not return a value. Jitted code
cannot read an instance from a global variable.

Not reported: missing fields of a class that has a base class, or whose spec is not known in full.
)text",
    R"code(
from numba import float64
from numba.experimental import jitclass

@jitclass([("level", float64)])
class Tank:
    def __init__(self, level):
        self.level = level
        self.limit = 2 * level

Tank(1.0)
)code",
    R"code(
from numba import float64
from numba.experimental import jitclass

@jitclass([("level", float64), ("limit", float64)])
class Tank:
    def __init__(self, level):
        self.level = level
        self.limit = 2 * level

Tank(1.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_jitclass
