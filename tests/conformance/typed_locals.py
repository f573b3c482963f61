"""The types of local variables, as Numba and kernlint give them, and their comparison."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

KERNLINT = Path(__file__).resolve().parents[2] / "build/bin/kernlint"
TYPE = re.compile(r"(\?|bool|(?:u?int|b?float|complex)\d+)(?:\[(.*)\])?(?: \(([CFA])\))?")


class Type(NamedTuple):
    """None stands for an unknown part, or an unknown extent."""

    dtype: str | None
    shape: list | None
    layout: str | None = None

    def __str__(self):
        extents = ", ".join("?" if extent is None else str(extent) for extent in self.shape or ())
        shape = "[...]" if self.shape is None else f"[{extents}]" if extents else ""
        return f"{self.dtype or '?'}{shape}{f' ({self.layout})' if self.layout else ''}"

    @property
    def is_known(self):
        return bool(self.dtype) and self.shape is not None and None not in self.shape

    def agrees_with(self, other):
        pairs = [(self.dtype, other.dtype), (self.layout, other.layout)]
        if self.shape is not None and other.shape is not None:
            pairs += [(len(self.shape), len(other.shape))]
            pairs += zip(self.shape, other.shape, strict=False)
        return all(None in pair or pair[0] == pair[1] for pair in pairs)


def parse_type(text):
    """The type that kernlint means by `text`, or None if it is no scalar or array."""
    match = TYPE.fullmatch(text)
    if not match:
        return None
    dtype, extents, layout = match.groups()
    if text == "?" or extents == "...":
        shape = None
    else:
        # A symbolic extent can have commas of its own, as in min(n, 3).
        while re.search(r"\([^()]*\)|\[[^][]*\]", extents or ""):
            extents = re.sub(r"\([^()]*\)|\[[^][]*\]", "?", extents)
        parts = extents.split(", ") if extents else []
        shape = [int(part) if re.fullmatch(r"-?\d+", part) else None for part in parts]
    return Type(None if dtype == "?" else dtype, shape, layout)


def numba_locals(dispatcher):
    """The type of each assigned scalar and array, by name and line, for the first signature."""
    from numba.core import ir, types

    annotation = dispatcher.overloads[dispatcher.signatures[0]].type_annotation
    found = {}
    for block in annotation.blocks.values():
        for assignment in block.find_insts(ir.Assign):
            target, value = assignment.target, assignment.value
            name = target.name.partition(".")[0]
            is_join = isinstance(value, ir.Var) and value.name.partition(".")[0] == name
            if is_join or not name.isidentifier() or isinstance(value, ir.Arg):
                continue
            kind = types.unliteral(annotation.typemap[target.name])
            place = (name, assignment.loc.line)
            if isinstance(kind, types.Array):
                found.setdefault(place, Type(str(kind.dtype), [None] * kind.ndim, kind.layout))
            elif isinstance(kind, types.Number | types.Boolean):
                found.setdefault(place, Type(str(kind), []))
    return found


def run_kernlint(command, path):
    """The JSON report on a file or folder. Its paths are relative to the parent of that."""
    path = path.resolve()
    result = subprocess.run(
        [KERNLINT, *command, "--output-format", "json", path.name],
        cwd=path.parent,
        env=os.environ | {"VIRTUAL_ENV": sys.prefix},
        capture_output=True,
        text=True,
    )
    if result.returncode not in (0, 1):
        raise SystemExit(f"kernlint exited with {result.returncode}:\n{result.stderr}")
    return json.loads(result.stdout)


def kernlint_locals(path):
    """The locals of each kernel, by file name and kernel name: at its launches, if it has any."""
    found = defaultdict(list)
    for kernel in run_kernlint(["kernels", "-v"], path)["kernels"]:
        for use in [use for use in kernel["uses"] if use["launch"]] or kernel["uses"]:
            found[Path(kernel["path"]).name, kernel["name"]] += use.get("locals", [])
    return found


@dataclass
class Tally:
    expected: int = 0
    compared: int = 0
    known: int = 0
    typed: int = 0
    disagreeing: int = 0

    def compare(self, path, expected, listed):
        """Count one kernel's locals, and print each on which kernlint and the framework differ."""
        inferred = defaultdict(list)
        for local in listed:
            if kind := parse_type(local["type"]):
                inferred[local["name"], local["line"]].append(kind)
        self.expected += len(expected)
        for (name, line), truth in expected.items():
            kinds = inferred[name, line]
            if not kinds:
                continue
            self.compared += 1
            self.known += all(kind.is_known for kind in kinds)
            self.typed += all(kind.dtype and kind.shape is not None for kind in kinds)
            if wrong := [kind for kind in kinds if not kind.agrees_with(truth)]:
                self.disagreeing += 1
                print(f"disagreement: {path}:{line}: {name} is {truth}, not {wrong[0]}")
                print(f"    {source_line(path, line)}")

    def __str__(self):
        return (
            f"Locals: {self.compared} of {self.expected} compared, {self.typed} with known dtype "
            f"and rank, {self.known} fully known, {self.disagreeing} disagreeing."
        )


def source_line(path, line):
    return path.read_text().splitlines()[line - 1].strip()
