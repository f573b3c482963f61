"""Plant faults in real Pallas code, one at a time, and count how many kernlint reports.

The places are found from Python's own syntax tree, with no help from kernlint:

- index maps: each lambda, or `def` of the same file, that a `BlockSpec` is given;
- block shapes: each tuple or list display that a `BlockSpec` with an index map is given;
- kernels: each `def` of the same file that a `pallas_call` is given, also through `partial`.
"""

import argparse
import ast
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FunctionNode = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True)
class Mutation:
    kind: str
    rules: tuple[str, ...]
    line: int
    column: int
    inserted: str
    removed: int = 0


def called_name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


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


def mutations_of_call(call: ast.Call, scopes: list[ast.AST]) -> Iterator[Mutation]:
    index_map = argument(call, 1, "index_map")
    if called_name(call) == "BlockSpec" and index_map is not None:
        for function in sources(index_map, scopes):
            # With `*args` or a default, one more parameter is no fault.
            if isinstance(function, FunctionNode) and function.args.args:
                if not function.args.vararg and not function.args.defaults:
                    first = function.args.args[0]
                    rules = ("pallas-index-map",)
                    yield Mutation("index map", rules, first.lineno, first.col_offset, "extra, ")
        for shape in sources(argument(call, 0, "block_shape"), scopes):
            if isinstance(shape, ast.Tuple | ast.List) and shape.elts:
                entry = shape.elts[0]
                rules2 = ("pallas-block-rank", "pallas-index-map")
                yield Mutation("block shape", rules2, entry.lineno, entry.col_offset, "1, ")
    elif called_name(call) == "pallas_call":
        for kernel in sources(argument(call, 0, "kernel"), scopes):
            if isinstance(kernel, ast.FunctionDef):
                statement = " " * kernel.body[0].col_offset + "return 0\n"
                line = (kernel.end_lineno or 0) + 1
                yield Mutation("kernel", ("pallas-kernel-returns",), line, 0, statement)


def mutations_in(text: str) -> list[Mutation]:
    tree = ast.parse(text)
    found = {m for call, scopes in calls(tree, [tree]) for m in mutations_of_call(call, scopes)}
    return sorted(found, key=lambda mutation: (mutation.line, mutation.column))


def mutate(text: str, mutation: Mutation) -> bytes:
    lines = [*text.encode().splitlines(keepends=True), b""]
    line = lines[mutation.line - 1]
    inserted = mutation.inserted.encode()
    rest = line[mutation.column + mutation.removed :]
    lines[mutation.line - 1] = line[: mutation.column] + inserted + rest
    return b"".join(lines)


def rules_reported(kernlint: Path, folder: Path) -> set[str]:
    command = [str(kernlint), "check", "--output-format", "json", str(folder)]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {finding["rule"] for finding in report["findings"]}


def measure(kernlint: Path, jax: Path) -> dict[str, list[tuple[str, bool]]]:
    """For each kind of mutation, its places and whether each was reported."""
    results: dict[str, list[tuple[str, bool]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        ops = Path(scratch, "jax/experimental/pallas/ops")
        shutil.copytree(jax / "experimental/pallas/ops", ops)
        for package in ops.parents[:3]:
            (package / "__init__.py").touch()
        if unexpected := rules_reported(kernlint, ops):
            raise SystemExit(f"the unchanged code has findings: {sorted(unexpected)}")
        for path in sorted(ops.rglob("*.py")):
            text = path.read_text(encoding="utf-8")
            for mutation in mutations_in(text):
                path.write_bytes(mutate(text, mutation))
                caught = not rules_reported(kernlint, path).isdisjoint(mutation.rules)
                place = f"{path.relative_to(ops)}:{mutation.line}"
                results.setdefault(mutation.kind, []).append((place, caught))
            path.write_text(text, encoding="utf-8")
    return results


def resolved_launches(kernlint: Path, ops: Path) -> tuple[int, int]:
    """How many calls of `pallas_call` are listed with a kernel, and how many there are."""
    sites = {
        (str(path.relative_to(ops)), call.lineno)
        for path in ops.rglob("*.py")
        for call, _ in calls(ast.parse(path.read_bytes()), [])
        if called_name(call) == "pallas_call"
    }
    command = [str(kernlint.resolve()), "kernels", "--output-format", "json"]
    report = json.loads(subprocess.run(command, cwd=ops, capture_output=True, check=True).stdout)
    analysed = [kernel for kernel in report["kernels"] if not kernel["skipped"]]
    launches = [use["launch"] for kernel in analysed for use in kernel["uses"] if use["launch"]]
    return len(sites & {(launch["path"], launch["line"]) for launch in launches}), len(sites)


def print_shares(results: dict[str, list[tuple[str, bool]]], verb: str) -> None:
    for kind, places in sorted(results.items()):
        missed = [place for place, caught in places if not caught]
        share = 1 - len(missed) / len(places)
        print(f"{kind}: {len(places) - len(missed)} of {len(places)} {verb} ({share:.0%})")
        for place in missed:
            print(f"  missed {place}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("jax", type=Path, help="the folder of the package")
    options = parser.parse_args()
    resolved, sites = resolved_launches(options.kernlint, options.jax / "experimental/pallas/ops")
    print(f"pallas_call: {resolved} of {sites} resolved to their kernel")
    print_shares(measure(options.kernlint, options.jax), "reported")


if __name__ == "__main__":
    main()
