"""Count the Triton launches that kernlint binds, and the planted faults that it reports.

The places are found from Python's own syntax tree, with no help from kernlint:

- a launch is each `name[...](...)` whose name is that of a `triton.jit` function of the package,
  or ends in `kernel` in a file that defines one;
- each kernel that its own file launches gets one more parameter;
- each of those also loses the `tl.constexpr` of its first parameter that bounds an `arange`.
"""

import argparse
import ast
import itertools
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mutations import Mutation, called_name, mutate, print_shares


def kernels_in(tree: ast.AST) -> Iterator[ast.FunctionDef]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            if any("triton.jit" in ast.unparse(one) for one in node.decorator_list):
                yield node


def launches_in(tree: ast.AST) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Subscript):
            yield ast.unparse(node.func.value).rpartition(".")[2], node.lineno


def mutations_of(kernel: ast.FunctionDef) -> Iterator[Mutation]:
    first = kernel.args.args[0]
    yield Mutation("parameter", ("triton-launch-args",), first.lineno, first.col_offset, "extra, ")
    bounds = {
        ast.unparse(call.args[-1])
        for call in ast.walk(kernel)
        if isinstance(call, ast.Call) and called_name(call) == "arange" and call.args
    }
    for parameter in kernel.args.args:
        if parameter.arg in bounds and "constexpr" in ast.unparse(parameter):
            end = parameter.col_offset + len(parameter.arg)
            length = (parameter.end_col_offset or end) - end
            rules = ("triton-missing-constexpr",)
            yield Mutation("constexpr", rules, parameter.lineno, end, "", removed=length)
            return


def errors_in(kernlint: Path, path: Path) -> set[str]:
    command = [str(kernlint), "check", "--output-format", "json", str(path)]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return {finding["rule"] for finding in report["findings"] if finding["severity"] == "error"}


def measure(kernlint: Path, package: Path, every: int) -> dict[str, list[tuple[str, bool]]]:
    results: dict[str, list[tuple[str, bool]]] = {}
    numbers = itertools.count()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(package, Path(scratch, package.name)))
        if unexpected := errors_in(kernlint, copy):
            raise SystemExit(f"the unchanged code has errors: {sorted(unexpected)}")
        for path in sorted(copy.rglob("*.py")):
            text = path.read_text(encoding="utf-8")
            tree = ast.parse(text)
            launched = {name for name, _ in launches_in(tree)}
            kernels = [kernel for kernel in kernels_in(tree) if kernel.name in launched]
            kernels = [kernel for kernel in kernels if next(numbers) % every == 0]
            for mutation in (one for kernel in kernels for one in mutations_of(kernel)):
                path.write_bytes(mutate(text, mutation))
                caught = not errors_in(kernlint, path).isdisjoint(mutation.rules)
                place = f"{path.relative_to(copy)}:{mutation.line}"
                results.setdefault(mutation.kind, []).append((place, caught))
            path.write_text(text, encoding="utf-8")
    return results


def bound_launches(kernlint: Path, package: Path) -> list[tuple[str, bool]]:
    trees = {path: ast.parse(path.read_bytes()) for path in sorted(package.rglob("*.py"))}
    names = {path: {kernel.name for kernel in kernels_in(tree)} for path, tree in trees.items()}
    all_names = set().union(*names.values())
    command = [str(kernlint), "kernels", "--output-format", "json", "--no-cache"]
    report = json.loads(subprocess.run(command, cwd=package, capture_output=True).stdout)
    analysed = [kernel for kernel in report["kernels"] if not kernel["skipped"]]
    launches = [use["launch"] for kernel in analysed for use in kernel["uses"] if use["launch"]]
    bound = {f"{launch['path']}:{launch['line']}" for launch in launches}
    places = [
        f"{path.relative_to(package)}:{line}"
        for path, tree in trees.items()
        for name, line in launches_in(tree)
        if name in all_names or (names[path] and name.endswith("kernel"))
    ]
    return [(place, place in bound) for place in places]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("package", type=Path, help="its folder")
    parser.add_argument("--every", type=int, default=1, help="plant in one of this many kernels")
    options = parser.parse_args()
    kernlint, package = options.kernlint.resolve(), options.package.resolve()
    print_shares({"launch": bound_launches(kernlint, package)}, "bound")
    print_shares(measure(kernlint, package, options.every), "reported")


if __name__ == "__main__":
    main()
