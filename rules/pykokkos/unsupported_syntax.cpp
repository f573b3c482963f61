#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_unsupported_syntax {
namespace {

using Kind = pykokkos::Untranslatable::Kind;

struct Words {
  std::string message;
  std::string_view help;
};

Words lacking(std::string_view construct, std::string_view help) {
  return {concat(construct, " cannot be translated to C++"), help};
}

Words words_for(const pykokkos::Untranslatable& construct) {
  const std::string name = concat('`', construct.name, '`');
  switch (construct.kind) {
  case Kind::Statement: return lacking(name, "do this in host code, before or after the launch");
  case Kind::InPlaceOperator:
    return lacking(concat('`', construct.name, "=`"),
                   "write `x = x ** y`, or a loop for a product");
  case Kind::LoopElse:
    return lacking("the `else` of a loop", "keep a flag, and test it after the loop");
  case Kind::LoopOverObject:
    return lacking("a loop over anything but `range`",
                   "write `for k in range(v.extent(0))`, and index the view");
  case Kind::SeveralTargets:
    return lacking("an assignment to several targets", "assign one at a time");
  case Kind::NoValue: return lacking("a declaration with no value", "give it a first value");
  case Kind::ReturnValue:
    return {"a workunit cannot return a value", "store it in a view, or add it to a `pk.Acc`"};
  case Kind::Conditional: return lacking("a conditional expression", "write an `if` statement");
  case Kind::FormattedString: return lacking("an f-string", "use `printf` with a C format");
  case Kind::Comprehension: return lacking("a comprehension", "write a loop");
  case Kind::None: return lacking("`None`", "use a sentinel value, or a flag");
  case Kind::Walrus: return lacking("`:=`", "declare the variable on a line of its own");
  case Kind::Slice:
    return lacking("a slice outside a subview", "loop over the elements, or write `row = a[i, :]`");
  case Kind::Dict: return lacking("a dict", "use a view");
  case Kind::Lambda: return lacking("a lambda", "write a nested `def` with annotations");
  case Kind::Set: return lacking("a set", "use one variable for each item");
  case Kind::Tuple: return lacking("a tuple", "use one variable for each item");
  case Kind::MatrixProduct: return lacking("`@`", "write the product as a loop");
  case Kind::ChainedComparison: return lacking("a chained comparison", "write `a < b and b < c`");
  case Kind::In: return lacking("`in`", "compare numbers with `==`");
  case Kind::Is: return lacking("`is`", "compare numbers with `==`");
  case Kind::FloatModulo: return lacking("`%` on a float", "write `fmod(a, b)`");
  case Kind::SubviewIndex:
    return {"a subview takes only names, `:` and `lo:hi`",
            "put the index in a local, or give both ends"};
  case Kind::Keyword:
    return {name + " is a keyword in C++, and cannot name a variable", "rename it"};
  case Kind::Redeclaration:
    return {name + " is declared twice in one block", "drop the second annotation"};
  case Kind::WriteToConstant:
    return {concat("a workunit cannot assign to `", construct.span.text(),
                   "`, which is constant in C++"),
            "copy it to a local, or keep the value in a view"};
  case Kind::NestedFunctor:
  case Kind::NestedWorkunit:
    return {concat("PyKokkos finds ",
                   construct.kind == Kind::NestedFunctor ? "a functor" : "a workunit",
                   " only at the top level of its file"),
            "move the definition there"};
  case Kind::BeforeInitializer:
    return {"PyKokkos fails on a docstring or statement before `__init__`",
            "make it a comment, or move it into `__init__`"};
  case Kind::NestedKeyword:
    return {"a nested dispatch passes no keywords to its body",
            "let the inner function read the variable of the workunit"};
  case Kind::LaunchedLambda: break;
  }
  return {"a lambda cannot be launched from Python",
          "write a `@pk.workunit` at the top level of the file"};
}

Verdict verdict(const pykokkos::Untranslatable& construct) {
  auto [message, help] = words_for(construct);
  return Finding{
      std::move(message), {construct.span, "PyKokkos fails on this"}, {}, std::string(help)};
}

} // namespace

extern const Rule definition{
    "pykokkos-unsupported-syntax",
    Severity::Error,
    "Code uses Python syntax that PyKokkos cannot translate, or is defined where PyKokkos cannot "
    "find it.",
    R"text(
PyKokkos cannot translate these to C++:

- conditional expressions, chained comparisons, tuples, f-strings, comprehensions and `None`;
- the operators `in`, `is`, `**=`, `@` and `:=`, and `%` on floats;
- `assert`, `with`, `del`, `global`, `try` and `raise`;
- `else` on a loop, and loops over anything but `range`;
- slices, except to make a subview.

It also requires that:

- a variable is declared with a value, only once per block, and with a name that is not a C++
  keyword;
- a workunit does not return a value, or assign to a scalar parameter or member;
- a standalone workunit or a functor is defined at the top level of its file;
- a functor class has only definitions before `__init__`, not even a docstring;
- host code does not launch a lambda.

Not reported: a bare `return`, `while`, `break`, `continue`, `pass`, docstrings of functions,
`a = b = c`, `**`, `nonlocal`, and a lambda that `@pk.main` launches.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def relu(i: int, x: pk.View1D[float]):
    x[i] = x[i] if x[i] > 0.0 else 0.0
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def relu(i: int, x: pk.View1D[float]):
    x[i] = fmax(x[i], 0.0)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_unsupported_syntax
