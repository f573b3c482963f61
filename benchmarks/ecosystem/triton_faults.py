"""Faults in the Triton kernels that their own file launches."""

import ast
from collections.abc import Iterator

from faults import Edit, Kind, Source, called_name, find, find_live


def kernels(source: Source) -> Iterator[ast.FunctionDef]:
    callees = (call.func for call in find(source.tree, ast.Call))
    launched = {ast.unparse(one.value) for one in callees if isinstance(one, ast.Subscript)}
    return (kernel for kernel in source.decorated("triton.jit") if kernel.name in launched)


def calls_of(kernel: ast.FunctionDef, name: str) -> Iterator[ast.Call]:
    return (call for call in find_live(kernel, ast.Call) if called_name(call) == name and call.args)


def arity(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        yield source.before(kernel.args.args[0], "extra, ")


def no_constexpr(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        bounds = {ast.unparse(call.args[-1]) for call in calls_of(kernel, "arange")}
        for parameter in kernel.args.args:
            if parameter.arg in bounds and "constexpr" in ast.unparse(parameter):
                yield source.replace(parameter, parameter.arg)


def odd_block(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        for call in calls_of(kernel, "arange"):
            if ast.unparse(call.args[0]) == "0" and isinstance(call.args[-1], ast.Name):
                yield source.before(call.args[-1], "3 * ")


def lone_other(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        for call in calls_of(kernel, "load"):
            kept = [keyword for keyword in call.keywords if keyword.arg != "mask"]
            if len(kept) < len(call.keywords) and any(one.arg == "other" for one in kept):
                yield source.replace(call, ast.unparse(ast.Call(call.func, call.args, kept)))


def float_offset(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        for call in calls_of(kernel, "store"):
            match call.args[0]:
                case ast.BinOp(_, ast.Add(), ast.Name(offset) as place):
                    yield source.replace(place, f"{offset} / 2")


def wrong_accumulator(source: Source) -> Iterator[Edit]:
    """What `tl.dot` is added to in a loop starts with one axis too few."""
    for kernel in kernels(source):
        updates = (one for loop in find_live(kernel, ast.For) for one in loop.body)
        sums = {
            ast.unparse(update.target)
            for update in updates
            if isinstance(update, ast.AugAssign) and ast.unparse(update.value).startswith("tl.dot(")
        }
        for assignment in find_live(kernel, ast.Assign):
            match assignment:
                case ast.Assign([ast.Name(name)], ast.Call(args=[shape, *_]) as call):
                    if name in sums and called_name(call) == "zeros":
                        if isinstance(shape, ast.Tuple | ast.List) and len(shape.elts) == 2:
                            yield source.replace(shape, f"[{ast.unparse(shape.elts[1])}]")


KINDS = [
    Kind("triton", name, rules, places, b"triton")
    for name, rules, places in [
        ("one more parameter on a kernel", "launch-args", arity),
        ("a bound of `arange` loses `tl.constexpr`", "missing-constexpr", no_constexpr),
        ("`arange(0, 3 * BLOCK)`", "power-of-two", odd_block),
        ("a load keeps `other` and loses its mask", "other-without-mask", lone_other),
        ("`offset / 2` is added to a pointer", "pointer-arithmetic", float_offset),
        ("an accumulator loses an axis", "type-change shape-mismatch", wrong_accumulator),
    ]
]
