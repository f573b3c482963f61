#include "analyzer/frameworks/triton/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::triton_unsupported_python {
namespace {

using triton::Construct;

struct Words {
  std::string what;
  std::string instead;
};

Words words_for(const triton::UnsupportedPython& use) {
  const std::string& name = use.name;
  switch (use.construct) {
  case Construct::Break: return {"`break`", "keep a flag, and test it in the loop or in the masks"};
  case Construct::Continue: return {"`continue`", "put the rest of the body under an `if`"};
  case Construct::Try: return {"`try`", "test a constexpr, or catch it in host code"};
  case Construct::Raise: return {"`raise`", "use `tl.static_assert` or `tl.device_assert`"};
  case Construct::Delete: return {"`del`", "remove it"};
  case Construct::Import: return {"`import`", "import at the top of the module"};
  case Construct::Declaration: return {"`global` or `nonlocal`", "pass it as an argument"};
  case Construct::NestedFunction:
    return {"a nested `def`", "make it a `@triton.jit` function of the module"};
  case Construct::NestedClass: return {"a nested class", "move it to the module"};
  case Construct::Match: return {"`match`", "use `if` and `elif`"};
  case Construct::ChainedAssignment:
    return {"a chained assignment", "assign to one name at a time"};
  case Construct::ReturnInLoop:
    return {"`return` in a loop", "set a flag that masks the rest of the loop"};
  case Construct::LoopElse: return {"a loop's `else`", "put it after the loop"};
  case Construct::ForWithoutRange:
    return {"`for` over anything but a range", "loop over `range(...)` or `tl.static_range(...)`"};
  case Construct::PointerAssignment: return {"an assignment to a subscript", "use `tl.store`"};
  case Construct::TileAssignment:
    return {"an assignment to a subscript", "build the new block with `tl.where`"};
  case Construct::PointerSubscript:
    return {"a subscript of a pointer", "use `tl.load(pointer + offset)`"};
  case Construct::TileSubscript:
    return {"a subscript other than `None` and `:`",
            "load the part itself, or pick it with `tl.where` and `tl.sum`"};
  case Construct::ChainedComparison:
    return {"a chained comparison before release 3.9", "write `(a < b) & (b < c)`"};
  case Construct::In: return {"`in`", "compare with each value, joined by `or`"};
  case Construct::MatMul: return {"`@`", "write `tl.dot(a, b)`"};
  case Construct::Power: return {"`**` on a run-time value", "multiply, or use `libdevice.pow`"};
  case Construct::Lambda: return {"`lambda`", "make it a `@triton.jit` function"};
  case Construct::Dict: return {"a dict", "use a tuple, or separate names"};
  case Construct::Set: return {"a set", "use a tuple"};
  case Construct::IfOnTile:
    return {concat("`if` on a block of shape ", to_string(use.shape)), "use `tl.where`, or a mask"};
  case Construct::Builtin:
    return {concat("Python's `", name, '`'), is_one_of(name, "abs sum")
                                                 ? concat("write `tl.", name, '`')
                                                 : "compute it in host code"};
  case Construct::Conversion:
    return {concat('`', name, "` of a run-time value"), concat("write `.to(tl.", name, "32)`")};
  case Construct::MathFunction:
    return {concat("`math.", name, "` of a run-time value"),
            "use the function of `tl` or of `libdevice`"};
  case Construct::PrintWithoutText:
    return {"a `print` whose first argument is no string",
            "put a label first, as in `print(\"x\", x)`"};
  case Construct::PlainFunction:
    return {concat("a call of the plain Python function `", name, '`'),
            concat("put `@triton.jit` on `", name, '`')};
  case Construct::UseAfterLoop:
  case Construct::UseAfterIf: break;
  }
  return {
      concat('`', name, "` after the ", use.construct == Construct::UseAfterLoop ? "loop" : "`if`",
             " that first binds it"),
      concat("give `", name, "` a value of the same type before line ", use.scope.start().line)};
}

Verdict verdict(const triton::UnsupportedPython& use) {
  const auto [what, instead] = words_for(use);
  return Finding{
      concat("Triton cannot compile ", what), {use.span, "not in a kernel"}, {}, instead};
}

} // namespace

extern const Rule definition{
    "triton-unsupported-python",
    Severity::Error,
    "A kernel uses Python that Triton does not compile.",
    R"text(
Triton's interpreter runs these constructs, but its compiler rejects them:

- `break`, `continue`, `try`, `raise`, `del`, `import` and `global`;
- `lambda`, a nested `def`, dicts and sets;
- `return` inside a loop, and `else` on a loop;
- `a < b < c`, before Triton 3.9;
- `in`, `a = b = c`, `@`, and `**` on a run-time value;
- indexing a block with anything but `None` and `:`;
- `if` with a block as its condition;
- `float`, `int` or a `math` function on a run-time value;
- calling a plain Python function;
- reading a variable after the loop or the run-time branch that first assigns it.

Not reported: any of these in a branch that a constexpr condition removes; `while`; `assert`; an
early `return` outside loops; a file that sets `TRITON_INTERPRET` at its top level.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 0.0, mask=0 < i < n)

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 0.0, mask=(0 < i) & (i < n))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, 1000, BLOCK=1024)
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::triton_unsupported_python
