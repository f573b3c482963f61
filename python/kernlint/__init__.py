"""Run kernlint from Python, as in a test suite or in a tool that generates kernels.

report = kernlint.check_source(source, "kernel.cu")
assert not report.findings, report
"""

from kernlint._program import KernlintError, check, check_source, find_program
from kernlint._report import Finding, Label, Report, Skipped

__all__ = [
    "Finding",
    "KernlintError",
    "Label",
    "Report",
    "Skipped",
    "check",
    "check_source",
    "find_program",
]
