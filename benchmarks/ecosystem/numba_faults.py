"""Faults in functions that Numba compiles."""

import ast
from collections import Counter
from collections.abc import Iterator

from faults import Edit, Kind, Source, called_name, find, find_live, is_closed, shared_stores

LENGTHS = "len({})", "{}.shape[0]"


def jitted(source: Source) -> list[ast.FunctionDef]:
    return source.decorated("njit", "nopython=True")


def allocations(function: ast.FunctionDef) -> Iterator[tuple[str, ast.Tuple]]:
    """The arrays that are made once, with a tuple for their shape."""
    stores = Counter(one.id for one in find(function, ast.Name) if isinstance(one.ctx, ast.Store))
    for assignment in find_live(function, ast.Assign):
        match assignment:
            case ast.Assign([ast.Name(name)], ast.Call(args=[ast.Tuple() as shape, *_]) as call):
                if called_name(call) in ("zeros", "empty", "ones", "full") and stores[name] == 1:
                    yield name, shape


def plain_helper(source: Source) -> Iterator[Edit]:
    functions = jitted(source)
    for helper in functions:
        callers = (one for one in functions if one is not helper)
        calls = (call for caller in callers for call in find_live(caller, ast.Call))
        if len(helper.decorator_list) == 1 and helper.col_offset == 0:
            if any(ast.unparse(call.func) == helper.name for call in calls):
                yield Edit(source.begin(helper.decorator_list[0]) - 1, source.begin(helper), "")


def listed_shape(source: Source) -> Iterator[Edit]:
    for function in jitted(source):
        for _, shape in allocations(function):
            yield source.replace(shape, ast.unparse(ast.List(shape.elts)))


def float_index(source: Source) -> Iterator[Edit]:
    for function in jitted(source):
        for loop in find_live(function, ast.For):
            if isinstance(loop.iter, ast.Call) and called_name(loop.iter) in ("range", "prange"):
                counter = ast.unparse(loop.target)
                for subscript in find_live(loop, ast.Subscript):
                    if ast.unparse(subscript.slice) == counter:
                        yield source.replace(subscript.slice, f"{counter} / 2")


def extra_index(source: Source) -> Iterator[Edit]:
    for function in jitted(source):
        ranks = {name: len(shape.elts) for name, shape in allocations(function)}
        for subscript in find_live(function, ast.Subscript):
            match subscript:
                case ast.Subscript(ast.Name(name), ast.Tuple(indices)):
                    if ranks.get(name) == len(indices):
                        yield source.before(indices[0], "0, ")


def race(source: Source) -> Iterator[Edit]:
    for function in source.decorated("parallel=True"):
        for loop in function.body:
            match loop:
                case ast.For(ast.Name(counter), ast.Call() as call, body):
                    if called_name(call) == "prange":
                        yield from shared_stores(source, body, counter)


def short_launch(source: Source) -> Iterator[Edit]:
    kernels = {kernel.name for kernel in source.decorated("cuda.jit")}
    for call in find(source.tree, ast.Call):
        match call:
            case ast.Call(ast.Subscript(ast.Name(name)), [_, _, *_]):
                if name in kernels and is_closed(call):
                    yield source.drop_last(call)


def long_loop(source: Source) -> Iterator[Edit]:
    """A loop over the first axis of an array, which it always indexes, goes one further."""
    for function in jitted(source):
        for loop in find_live(function, ast.For):
            match loop:
                case ast.For(ast.Name(counter), ast.Call(ast.Name("range"), [count])):
                    arrays = {
                        ast.unparse(one.value)
                        for one in find_live(loop, ast.Subscript)
                        if ast.unparse(one.slice).strip("(").split(",")[0] == counter
                    }
                    lengths = [form.format(one) for one in arrays for form in LENGTHS]
                    exits = [*find(loop, ast.Break), *find(loop, ast.Return)]
                    if ast.unparse(count) in lengths and not exits:
                        yield source.replace(count, f"{ast.unparse(count)} + 1")


def empty_total(source: Source) -> Iterator[Edit]:
    """An array of zeros that is only ever added to is left empty."""
    for function in jitted(source):
        updated = [one.target for one in find_live(function, ast.AugAssign)]
        for assignment in find_live(function, ast.Assign):
            match assignment:
                case ast.Assign([ast.Name(name)], ast.Call() as call):
                    stores = [
                        one
                        for one in find(function, ast.Subscript)
                        if isinstance(one.ctx, ast.Store) and ast.unparse(one.value) == name
                    ]
                    if called_name(call) == "zeros" and stores and set(stores) <= set(updated):
                        yield source.replace(
                            call.func, ast.unparse(call.func).replace("zeros", "empty")
                        )


KINDS = [
    Kind("numba", name, rules, places, b"numba")
    for name, rules, places in [
        ("a helper loses its decorator", "non-jit-call", plain_helper),
        ("a list for a shape", "unsupported-numpy invalid-index", listed_shape),
        ("`i / 2` as an index", "invalid-index", float_index),
        ("one more index on a local array", "invalid-index", extra_index),
        ("all iterations store to element 0", "prange-race", race),
        ("a CUDA launch lacks an argument", "cuda-launch", short_launch),
        ("a loop runs one element too far", "out-of-bounds", long_loop),
        ("`empty` for `zeros` under `+=`", "uninitialized-output", empty_total),
    ]
]
