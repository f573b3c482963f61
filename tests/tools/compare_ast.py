"""Hold kernlint's syntax tree against CPython's: structure, literal values and expression spans.

    python tests/tools/compare_ast.py [--stdlib] [PATH...]

Type parameters and the `async` of loops, `with` and comprehensions are not compared, since
kernlint's tree leaves them out. Files that this Python cannot parse are counted and passed over.
"""

import argparse
import ast
import io
import os
import re
import struct
import subprocess
import sys
import sysconfig
import tokenize
import warnings
from pathlib import Path

HERE = Path(__file__).resolve().parent
OPERATORS = dict(
    zip(
        "Add Sub Mult MatMult Div FloorDiv Mod Pow LShift RShift BitAnd BitOr BitXor UAdd USub "
        "Invert Not Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn".split(),
        "+,-,*,@,/,//,%,**,<<,>>,&,|,^,+,-,~,not,==,!=,<,<=,>,>=,is,is not,in,not in".split(","),
        strict=True,
    )
)
RENAMED = {"AsyncFor": "For", "AsyncWith": "With", "TryStar": "Try"}
UNCOMPARED_FIELDS = {"ctx", "type_comment", "type_params"}
COMPREHENSIONS = {"ListComp": "List", "SetComp": "Set", "DictComp": "Dict"}
# Before 3.12, CPython gives the expressions inside f-strings unreliable positions.
SPANS_IN_FSTRINGS = sys.version_info >= (3, 12)


def hexed(value):
    if isinstance(value, str):
        value = re.sub("[\ud800-\udfff]", "\ufffd", value).encode()
    return "x" + value.hex()


class Printer(ast.NodeVisitor):
    """Prints CPython's tree in the notation of `dump_ast.cpp`."""

    def __init__(self, text):
        self.starts = [0] + [end.end() for end in re.finditer(rb"\r\n|\r|\n", text.encode())]

    def node(self, name, *parts):
        return f"({' '.join([name, *map(self.show, parts)])})"

    def show(self, item):
        if isinstance(item, list):
            return f"[{' '.join(map(self.show, item))}]"
        if not isinstance(item, ast.AST):
            return "_" if item is None else str(item)
        if not isinstance(item, ast.expr):
            return OPERATORS.get(type(item).__name__) or self.visit(item)
        begin = self.starts[item.lineno - 1] + item.col_offset
        end = self.starts[item.end_lineno - 1] + item.end_col_offset
        return f"{self.visit(item)}@{begin}:{end}"

    def generic_visit(self, node):
        name = type(node).__name__
        if isinstance(node, ast.pattern):
            return self.pattern(node)
        if hasattr(node, "generators"):
            key, value = (node.key, node.value) if name == "DictComp" else (None, node.elt)
            clauses = [self.node("for", g.target, g.iter, g.ifs) for g in node.generators]
            return self.node("Comp", COMPREHENSIONS.get(name, "Generator"), key, value, clauses)
        if name.endswith("FunctionDef"):
            parts = node.args, node.returns, node.decorator_list, node.body
            return self.node(name, node.name, *parts)
        parts = [value for key, value in ast.iter_fields(node) if key not in UNCOMPARED_FIELDS]
        return self.node(RENAMED.get(name, name), *parts)

    def visit_Constant(self, node):
        value = node.value
        if value is None or value is ... or isinstance(value, bool):
            return self.node(repr(value))
        if isinstance(value, int):
            return self.node("Int", value if value < 2**63 else "big")
        if isinstance(value, str | bytes):
            return self.node("Str" if isinstance(value, str) else "Bytes", hexed(value))
        name, number = ("Float", value) if isinstance(value, float) else ("Imaginary", value.imag)
        return self.node(name, *struct.unpack("Q", struct.pack("d", number)))

    def visit_JoinedStr(self, node):
        def nested(field):
            for inner in field.format_spec.values if field.format_spec else []:
                if isinstance(inner, ast.FormattedValue):
                    yield inner.value
                    yield from nested(inner)

        parts, text = [], ""
        for part in node.values:
            if isinstance(part, ast.Constant):
                text += part.value
            else:
                parts.append(self.node("part", hexed(text), part.value, list(nested(part))))
                text = ""
        return self.node("JoinedStr", [*parts, self.node("part", hexed(text), None, [])])

    def visit_BoolOp(self, node):
        return self.node(type(node.op).__name__.lower(), node.values)

    def visit_Compare(self, node):
        steps = zip(node.ops, node.comparators, strict=True)
        return self.node("Compare", node.left, [self.node(self.show(op), x) for op, x in steps])

    def visit_Dict(self, node):
        items = zip(node.keys, node.values, strict=True)
        return self.node("Dict", [self.node("item", *item) for item in items])

    def visit_Assign(self, node):
        return self.node("Assign", node.targets, node.value, None)

    def visit_AnnAssign(self, node):
        return self.node("Assign", [node.target], node.value, node.annotation)

    def visit_ClassDef(self, node):
        parts = node.bases, node.keywords, node.decorator_list, node.body
        return self.node("ClassDef", node.name, *parts)

    def visit_TypeAlias(self, node):
        return self.node("TypeAlias", node.name.id, node.value)

    def visit_arguments(self, node):
        positional = node.posonlyargs + node.args
        defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
        rows = [
            (int(index >= len(node.posonlyargs)), *pair)
            for index, pair in enumerate(zip(positional, defaults, strict=True))
        ]
        rows.append((2, node.vararg, None))
        rows += [(3, *pair) for pair in zip(node.kwonlyargs, node.kw_defaults, strict=True)]
        rows.append((4, node.kwarg, None))
        return self.show(
            [self.node("parameter", kind, p.arg, p.annotation, d) for kind, p, d in rows if p]
        )

    def pattern(self, node, keyword=None):
        kind, value, name = 0, None, getattr(node, "name", None)
        children = [self.pattern(child) for child in getattr(node, "patterns", [])]
        match node:
            case ast.MatchValue():
                value = node.value
            case ast.MatchSingleton():
                value = ast.copy_location(ast.Constant(node.value), node)
            case ast.MatchAs():
                kind, children = 1, [self.pattern(node.pattern)] if node.pattern else []
            case ast.MatchMapping():
                keys = [self.pattern(ast.MatchValue(key)) for key in node.keys]
                kind, children = 4, [x for pair in zip(keys, children, strict=True) for x in pair]
                children += [self.pattern(ast.MatchStar(node.rest))] if node.rest else []
            case ast.MatchClass():
                kind, value = 5, node.cls
                children += map(self.pattern, node.kwd_patterns, node.kwd_attrs)
            case _:
                kind = {ast.MatchStar: 2, ast.MatchSequence: 3, ast.MatchOr: 6}[type(node)]
        return self.node("pattern", kind, value, name, keyword, children)


def expected_tree(path):
    """CPython's tree of a file, or None if CPython refuses it."""
    data = path.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
        text = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    except (SyntaxError, ValueError):
        return None
    return Printer(text).show(tree.body)


def difference(expected, actual):
    if not SPANS_IN_FSTRINGS and "(JoinedStr" in expected:
        expected, actual = (re.sub(r"@\d+:\d+", "", tree) for tree in (expected, actual))
    if expected == actual:
        return None
    start = max(len(os.path.commonprefix([expected, actual])) - 70, 0)
    return f"  CPython:  {expected[start : start + 160]}\n  kernlint: {actual[start : start + 160]}"


def compare(dumper, paths):
    """Returns the differences by path, and the number of files that were compared."""
    sys.setrecursionlimit(50_000)
    differences, compared = {}, 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([dumper], **pipes) as process:
        for path in paths:
            print(path, file=process.stdin, flush=True)
            expected, actual = expected_tree(path), process.stdout.readline().rstrip("\n")
            compared += expected is not None
            if expected is not None and (found := difference(expected, actual)):
                differences[path] = found
    return differences, compared


def known_differences():
    lines = (HERE / "known_ast_differences.txt").read_text().splitlines()
    return [line.split()[0] for line in lines if line and not line.startswith("#")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--stdlib", action="store_true", help="add this Python's own library")
    parser.add_argument("--dumper", default=HERE.parents[1] / "build/bin/dump-ast")
    options = parser.parse_args()
    paths = [f for p in options.paths for f in (sorted(p.rglob("*.py")) if p.is_dir() else [p])]
    if options.stdlib:
        library = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
        paths += [path for path in library if "site-packages" not in path.parts]
    differences, compared = compare(options.dumper, paths)
    new = [path for path in differences if not any(map(path.match, known_differences()))]
    for path in new:
        print(f"{path}\n{differences[path]}")
    print(
        f"{compared} files compared: {len(new)} differ, {len(differences) - len(new)} more for a "
        f"listed reason; CPython refused {len(paths) - compared}"
    )
    return bool(new)


if __name__ == "__main__":
    sys.exit(main())
