"""Faults in PyKokkos's workunits and their launches."""

import ast
from collections import Counter
from collections.abc import Iterator

from faults import Edit, Kind, Source, called_name, find, is_closed, shared_stores


def workunits(source: Source) -> list[ast.FunctionDef]:
    return source.decorated("pk.workunit")


def launches(source: Source, kind: str) -> Iterator[ast.Call]:
    return (call for call in find(source.tree, ast.Call) if called_name(call) == kind)


def launched_by(source: Source, kind: str) -> Iterator[tuple[ast.FunctionDef, list[str]]]:
    """The workunits, with their parameters after `self`."""
    arguments = (argument for call in launches(source, kind) for argument in call.args)
    names = {ast.unparse(argument).rpartition(".")[2] for argument in arguments}
    for workunit in workunits(source):
        if workunit.name in names:
            yield workunit, [one.arg for one in workunit.args.args if one.arg != "self"]


def no_annotation(source: Source) -> Iterator[Edit]:
    for workunit in workunits(source):
        declared = Counter(ast.unparse(one.target) for one in find(workunit, ast.AnnAssign))
        for one in find(workunit, ast.AnnAssign):
            if one.value and declared[ast.unparse(one.target)] == 1:
                yield Edit(source.end(one.target), source.end(one.annotation), "")


def comma_index(source: Source) -> Iterator[Edit]:
    for workunit in workunits(source):
        for outer in find(workunit, ast.Subscript):
            match outer:
                case ast.Subscript(ast.Subscript(ast.Name() | ast.Attribute(), first), second):
                    view = ast.unparse(outer.value).partition("[")[0]
                    indices = f"{ast.unparse(first)}, {ast.unparse(second)}"
                    yield source.replace(outer, f"{view}[{indices}]")


def short_launch(source: Source) -> Iterator[Edit]:
    for call in [*launches(source, "parallel_for"), *launches(source, "parallel_reduce")]:
        if call.keywords and call.args and is_closed(call):
            yield source.drop_last(call)


def overwritten_sum(source: Source) -> Iterator[Edit]:
    for workunit, parameters in launched_by(source, "parallel_reduce"):
        for update in find(workunit, ast.AugAssign):
            if ast.unparse(update.target) in parameters[1:2]:
                text = f"{ast.unparse(update.target)} = {ast.unparse(update.value)}"
                yield source.replace(update, text)


def race(source: Source) -> Iterator[Edit]:
    for workunit, parameters in launched_by(source, "parallel_for"):
        yield from shared_stores(source, workunit.body, parameters[0]) if parameters else ()


KINDS = [
    Kind("pykokkos", name, rules, places, b"pykokkos")
    for name, rules, places in [
        ("a local loses its annotation", "missing-annotation undefined-name", no_annotation),
        ("`v[i, j]` for `v[i][j]`", "index-rank", comma_index),
        ("a launch lacks a keyword", "launch-arguments", short_launch),
        ("`acc =` for `acc +=`", "reduction-operator", overwritten_sum),
        ("all iterations store to element 0", "race", race),
    ]
]
