"""Faults in Pallas: in each function or display of a file that a `BlockSpec` or a launch gets."""

import ast
from collections.abc import Iterator

from faults import Edit, Kind, Source, called_name


def argument(call: ast.Call, position: int, keyword: str) -> ast.expr | None:
    if position < len(call.args):
        return call.args[position]
    return next((given.value for given in call.keywords if given.arg == keyword), None)


def bindings(scope: ast.AST, name: str) -> Iterator[ast.AST]:
    """What the scope itself assigns to the name, or defines under it."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef):
            if node.name == name:
                yield node
        elif isinstance(node, ast.Assign):
            if any(isinstance(target, ast.Name) and target.id == name for target in node.targets):
                yield node.value
        else:
            yield from bindings(node, name)


def sources(node: ast.AST | None, scopes: list[ast.AST], depth: int = 0) -> Iterator[ast.AST]:
    """The definitions and displays that an expression may stand for."""
    if node is None or depth > 4:
        return
    if isinstance(node, ast.Name):
        found = next(filter(None, (list(bindings(scope, node.id)) for scope in scopes)), [])
        for value in found:
            yield from sources(value, scopes, depth + 1)
    elif isinstance(node, ast.IfExp):
        yield from sources(node.body, scopes, depth + 1)
        yield from sources(node.orelse, scopes, depth + 1)
    elif isinstance(node, ast.Call) and called_name(node) == "partial" and node.args:
        yield from sources(node.args[0], scopes, depth + 1)
    else:
        yield node


def calls(node: ast.AST, scopes: list[ast.AST]) -> Iterator[tuple[ast.Call, list[ast.AST]]]:
    if isinstance(node, ast.Call):
        yield node, scopes
    for child in ast.iter_child_nodes(node):
        yield from calls(child, [node, *scopes] if isinstance(node, ast.FunctionDef) else scopes)


def given_to(source: Source, callee: str, position: int, keyword: str) -> Iterator[ast.AST]:
    for call, scopes in calls(source.tree, [source.tree]):
        if called_name(call) == callee and (
            callee != "BlockSpec" or argument(call, 1, "index_map")
        ):
            yield from sources(argument(call, position, keyword), scopes)


def one_more_parameter(source: Source, functions: Iterator[ast.AST]) -> Iterator[Edit]:
    for function in functions:
        # With `*args` or a default, one more parameter is no fault.
        if isinstance(function, ast.FunctionDef | ast.Lambda) and function.args.args:
            if not function.args.vararg and not function.args.defaults:
                yield source.before(function.args.args[0], "extra, ")


def kernels(source: Source) -> Iterator[ast.FunctionDef]:
    given = given_to(source, "pallas_call", 0, "kernel")
    return (kernel for kernel in given if isinstance(kernel, ast.FunctionDef))


def index_map(source: Source) -> Iterator[Edit]:
    return one_more_parameter(source, given_to(source, "BlockSpec", 1, "index_map"))


def block_shape(source: Source) -> Iterator[Edit]:
    for shape in given_to(source, "BlockSpec", 0, "block_shape"):
        if isinstance(shape, ast.Tuple | ast.List) and shape.elts:
            yield source.before(shape.elts[0], "1, ")


def arity(source: Source) -> Iterator[Edit]:
    return one_more_parameter(source, kernels(source))


def returns(source: Source) -> Iterator[Edit]:
    for kernel in kernels(source):
        if not isinstance(kernel.body[-1], ast.Return):
            yield source.append(kernel, "return 0")


def python_if(source: Source) -> Iterator[Edit]:
    """`@pl.when(test)` on a program's id becomes `if test:`."""
    for kernel in kernels(source):
        for statement in kernel.body:
            match statement:
                case ast.FunctionDef(decorator_list=[ast.Call(args=[test]) as when]):
                    given = (sources(name, [kernel]) for name in ast.walk(test))
                    if called_name(when) == "when" and any(
                        isinstance(one, ast.Call) and called_name(one) == "program_id"
                        for ones in given
                        for one in ones
                    ):
                        begin, end = source.begin(when) - 1, source.begin(statement.body[0])
                        indent = " " * statement.body[0].col_offset
                        if not getattr(statement.body[0], "decorator_list", []):
                            yield Edit(begin, end, f"if {ast.unparse(test)}:\n{indent}")


KINDS = [
    Kind("pallas", name, rules, places, b"pallas")
    for name, rules, places in [
        ("one more parameter on an index map", "index-map", index_map),
        ("one more axis in a block shape", "block-rank index-map", block_shape),
        ("one more parameter on a kernel", "kernel-arity", arity),
        ("a kernel returns 0", "kernel-returns", returns),
        ("`if` for `pl.when`", "traced-value", python_if),
    ]
]
