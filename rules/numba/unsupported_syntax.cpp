#include "analyzer/frameworks/numba/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_unsupported_syntax {
namespace {

using Kind = numba::Construct::Kind;

std::pair<std::string_view, std::string_view> words_for(Kind kind) {
  switch (kind) {
  case Kind::Generator: return {"a generator expression", "write a loop, or a list comprehension"};
  case Kind::SetComprehension: return {"a set comprehension", "write `set([... for ...])`"};
  case Kind::YieldFrom: return {"`yield from`", "write `for item in ...: yield item`"};
  case Kind::Import: return {"an import in a function", "move it to the top of the file"};
  case Kind::Class:
    return {"a class definition", "move it out of the function, and make it a `@jitclass`"};
  case Kind::Delete: return {"`del` of a name", "drop it; Numba frees a value after its last use"};
  case Kind::StarredTarget: return {"a starred target", "index or slice the value instead"};
  case Kind::ExceptClass:
    return {"`except` for any class but `Exception`",
            "write `except Exception:`, or test for the case beforehand"};
  case Kind::ExceptName: return {"`except ... as`", "drop the name"};
  case Kind::With:
    return {"`with` on this context manager",
            "put the `with` around the call of the jitted function"};
  case Kind::FormatSpec:
    return {"a format or a conversion in an f-string",
            "write a plain `{value}`, or format it outside"};
  case Kind::StringFormat:
    return {"`%` or `.format` on a string",
            "write a plain f-string, or pass the values to `print`"};
  case Kind::PrintKeyword: return {"keywords of `print`", "drop them"};
  case Kind::PrangeStep:
    return {"a parallel `prange` with a step other than 1",
            "loop over the count, and compute `start + k * step`"};
  case Kind::EscapingClosure:
    return {"returning an inner function that uses local variables",
            "return the values, and pass them to a jitted function of its own"};
  case Kind::Try: return {"`try` in CUDA code", "test for the case beforehand"};
  case Kind::Comprehension: break;
  }
  return {"a comprehension in CUDA code", "fill a `cuda.local.array` in a loop"};
}

Verdict verdict(const numba::Construct& construct) {
  const auto [what, help] = words_for(construct.kind);
  return Finding{concat("Numba does not support ", what),
                 {construct.span, "cannot be compiled"},
                 {},
                 std::string(help)};
}

} // namespace

extern const Rule definition{
    "numba-unsupported-syntax",
    Severity::Error,
    "Jitted code uses Python that Numba does not compile.",
    R"text(
Numba does not compile:

- generator expressions, set comprehensions and `yield from`;
- `import`, `class` and `del name`;
- starred assignment targets, as in `first, *rest = t`;
- `except` with a class other than `Exception`, or with `as name`;
- `with`, except on Numba's own context managers;
- format specifiers in f-strings, and `%` or `.format` on strings;
- keyword arguments of `print`;
- a step other than 1 in a parallel `prange`;
- `try` and comprehensions in CUDA code.

Not reported: list and dict comprehensions on the CPU, plain f-strings, `for ... else`, `match`,
`[*a]`, `finally`, `assert`, and the body of `with objmode`.
)text",
    R"code(
from numba import njit

@njit
def sum_of_squares(n):
    return sum(k * k for k in range(n))

sum_of_squares(5)
)code",
    R"code(
from numba import njit

@njit
def sum_of_squares(n):
    return sum([k * k for k in range(n)])

sum_of_squares(5)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_unsupported_syntax
