"""What a planted fault is, and what the finders of places in Python share.

Places are found from Python's own syntax tree, or from C++'s text, with no help from kernlint.
"""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

Placed = ast.expr | ast.stmt | ast.arg | ast.keyword
Node = TypeVar("Node", bound=ast.AST)


@dataclass(frozen=True, order=True)
class Edit:
    begin: int
    end: int
    text: str


@dataclass(frozen=True)
class Source:
    text: bytes

    @cached_property
    def tree(self) -> ast.Module:
        try:
            return ast.parse(self.text)
        except SyntaxError:
            return ast.Module([], [])

    @cached_property
    def starts(self) -> list[int]:
        starts = [0]
        for line in self.text.splitlines(keepends=True):
            starts.append(starts[-1] + len(line))
        return starts

    def begin(self, node: Placed) -> int:
        return self.starts[node.lineno - 1] + node.col_offset

    def end(self, node: Placed) -> int:
        return self.starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    def before(self, node: Placed, text: str) -> Edit:
        return Edit(self.begin(node), self.begin(node), text)

    def replace(self, node: Placed, text: str) -> Edit:
        return Edit(self.begin(node), self.end(node), text)

    def drop_last(self, call: ast.Call) -> Edit:
        """Take out the last of two or more arguments."""
        arguments: list[Placed] = [*call.args, *call.keywords]
        kept = ", ".join(ast.unparse(argument) for argument in arguments[:-1])
        return self.replace(call, f"{ast.unparse(call.func)}({kept})")

    def append(self, function: ast.FunctionDef, statement: str) -> Edit:
        at = self.starts[function.end_lineno or 0]
        return Edit(at, at, f"\n{' ' * function.body[0].col_offset}{statement}\n")

    def decorated(self, *marks: str) -> list[ast.FunctionDef]:
        return [
            function
            for function in find(self.tree, ast.FunctionDef)
            if any(mark in ast.unparse(one) for one in function.decorator_list for mark in marks)
        ]


@dataclass(frozen=True)
class Kind:
    framework: str
    name: str
    # It counts as reported if one of these gives a new error or warning. They lack the prefix.
    rules: str
    places: Callable[[Source], Iterator[Edit]]
    # Only files that hold this text, and have one of these suffixes, are searched.
    marker: bytes
    suffixes: str = ".py"


def find(node: ast.AST, kind: type[Node]) -> Iterator[Node]:
    return (one for one in ast.walk(node) if isinstance(one, kind))


def find_live(node: ast.AST, kind: type[Node]) -> Iterator[Node]:
    """Those under no condition, which could make a fault dead code."""
    for child in getattr(node, "body", []) if isinstance(node, ast.FunctionDef) else [node]:
        if isinstance(child, ast.If | ast.IfExp | ast.FunctionDef | ast.Lambda):
            continue
        if isinstance(child, kind):
            yield child
        for part in ast.iter_child_nodes(child):
            if not isinstance(part, ast.FunctionDef):
                yield from find_live(part, kind)


def called_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def mentions(node: ast.AST, name: str) -> bool:
    return any(one.id == name for one in find(node, ast.Name))


def is_closed(call: ast.Call) -> bool:
    """Whether it has no `*args` and no `**kwargs`."""
    starred = any(isinstance(argument, ast.Starred) for argument in call.args)
    return not starred and all(keyword.arg for keyword in call.keywords)


def shared_stores(source: Source, body: list[ast.stmt], counter: str) -> Iterator[Edit]:
    """`out[i] = f(i)` becomes `out[0] = f(i)`, where `out` comes from outside `body`."""
    names = (name for statement in body for name in find(statement, ast.Name))
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for statement in body:
        match statement:
            case ast.Assign([ast.Subscript(ast.Name(array), ast.Name(index) as place)], value):
                if index == counter and array not in own and mentions(value, counter):
                    yield source.replace(place, "0")
