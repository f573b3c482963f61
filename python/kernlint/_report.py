"""The JSON report of `kernlint check`, as typed objects."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, Literal


@dataclass(frozen=True)
class Label:
    """Another place that explains a finding, such as the launch."""

    path: str
    line: int
    column: int
    message: str
    cell: int | None


@dataclass(frozen=True)
class Finding:
    """Lines and columns start at 1. `cell` is None outside a notebook."""

    rule: str
    severity: Literal["error", "warning", "note"]
    message: str
    help: str | None
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    cell: int | None
    labels: tuple[Label, ...]

    def __str__(self) -> str:
        place = f"{_line_of(self)}:{self.column}"
        return f"{place}: {self.severity}[{self.rule}]: {self.message}"


@dataclass(frozen=True)
class Skipped:
    """A file, a kernel or a launch that was not analysed in full."""

    path: str
    line: int
    reason: str
    cell: int | None

    def __str__(self) -> str:
        return f"{_line_of(self)}: not analysed in full: {self.reason}"


@dataclass(frozen=True)
class Report:
    """`files` and `kernels` count what was found. `kernels` includes the skipped ones."""

    findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...]
    files: int
    kernels: int

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.findings, *self.skipped])) or "no findings"


def _line_of(item: Finding | Skipped) -> str:
    cell = "" if item.cell is None else f":cell {item.cell}"
    return f"{item.path}{cell}:{item.line}"


def _values_for(kind: type[Any], item: dict[str, Any]) -> dict[str, Any]:
    return {field.name: item.get(field.name) for field in fields(kind)}


def _read_finding(item: dict[str, Any]) -> Finding:
    labels = tuple(Label(**_values_for(Label, label)) for label in item["labels"])
    return Finding(**_values_for(Finding, item | {"labels": labels}))


def read_report(document: dict[str, Any]) -> Report:
    return Report(
        findings=tuple(map(_read_finding, document["findings"])),
        skipped=tuple(Skipped(**_values_for(Skipped, item)) for item in document["skipped"]),
        files=document["summary"]["files"],
        kernels=document["summary"]["kernels"],
    )
