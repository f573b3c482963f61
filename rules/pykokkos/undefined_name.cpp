#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_undefined_name {
namespace {

using Kind = pykokkos::UndefinedName::Kind;

std::pair<std::string_view, std::string_view> words_for(const pykokkos::UndefinedName& name) {
  switch (name.kind) {
  case Kind::Variable:
    return {"is a variable of host code, which translated code cannot see",
            "pass it as a keyword of the launch, or make it a member"};
  case Kind::OutOfScope:
    return {"is used after the block that declares it, where C++ no longer has it",
            "declare it before that block"};
  case Kind::Constant:
    return {"has no translation",
            "write `math.pi`, `math.e`, `math.inf` or `math.nan`, or a number"};
  case Kind::Attribute: return {"has no translation", "write `v.extent(0)`"};
  case Kind::Builtin:
    return {"is one of Python's own functions, which has no translation",
            is_one_of(name.span.text(), "min max") ? "use `fmin` or `fmax`, or an `if`"
            : name.span.text() == "len"            ? "write `v.extent(0)`"
            : name.span.text() == "print"          ? "use `printf`"
                                                   : "write a loop"};
  case Kind::HostFunction:
    return {"runs only on the host, and has no translation",
            "use the functions of C's `math.h`, or write a `@pk.function`"};
  case Kind::PlainFunction:
    return {"is a plain Python function, which is not translated",
            "decorate it with `@pk.function` in this file, and annotate it"};
  case Kind::AnnotatedFunction:
    return {"is not decorated, so only later versions of PyKokkos translate it",
            "decorate it with `@pk.function`"};
  case Kind::Elsewhere: break;
  }
  return {"is not translated together with this code",
          "move it into this file, or for a functor into its class"};
}

Verdict verdict(const pykokkos::UndefinedName& name) {
  const auto [what, help] = words_for(name);
  return Finding{.message = concat('`', name.span.text(), "` ", what),
                 .primary = {name.span, "is undefined in C++"},
                 .labels = {{name.definition, "defined here"}},
                 .help = std::string(help),
                 .severity =
                     name.kind == Kind::AnnotatedFunction ? Severity::Warning : Severity::Error};
}

} // namespace

extern const Rule definition{
    "pykokkos-undefined-name",
    Severity::Error,
    "A workunit or a `@pk.function` uses a name that does not exist in the generated C++.",
    R"text(
Code that PyKokkos translates to C++ can use only:

- its parameters, and its functor's members;
- its local variables, inside the block that declares them;
- the `@pk.function`s of its own file or class;
- the functions of C's `math.h`.

It cannot use module-level variables, plain Python functions, `min`, `max`, `len`, `print`, NumPy,
`v.shape` or a bare `pi`. The failure is easy to miss: PyKokkos may print "undefined symbol" and
exit with status 0.

Calling a plain function that is in the same file and fully annotated is only a warning, since later
PyKokkos versions translate it.

Not reported: `range`, `abs`, `int`, `float`, `printf`, `v.extent(k)` and `math.pi`; calls of team
methods, atomics and policies; class types; nested `def`s and the variables that they capture.
)text",
    R"code(
import pykokkos as pk

GAMMA = 1.4

@pk.workunit
def expand(i: int, p: pk.View1D[float]):
    p[i] *= GAMMA

pk.parallel_for(8, expand, p=pk.View([8]))
)code",
    R"code(
import pykokkos as pk

GAMMA = 1.4

@pk.workunit
def expand(i: int, p: pk.View1D[float], gamma: float):
    p[i] *= gamma

pk.parallel_for(8, expand, p=pk.View([8]), gamma=GAMMA)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_undefined_name
