"""Finding the native program, and running it."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable, Sequence
from importlib.metadata import files
from pathlib import Path

from kernlint._report import Report, read_report


class KernlintError(Exception):
    """An option or a configuration is wrong, or a file cannot be read or parsed."""


def find_program() -> Path:
    """The `kernlint` that was installed with this package, wherever the installer put it."""
    recorded = [Path(file.locate()) for file in files("kernlint") or [] if file.name == "kernlint"]
    # `pip install --target` records the program's place before it moves it beside the package.
    for program in [*recorded, Path(__file__).resolve().parents[1] / "bin/kernlint"]:
        if program.exists():
            return program.resolve()
    raise FileNotFoundError("the kernlint program is missing; install the package again")


def check(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    options: Sequence[str] = (),
    cwd: str | os.PathLike[str] | None = None,
) -> Report:
    """Check files and folders, as `kernlint check` does.

    `options` are those of the command line, such as `["--extend-select", "hazards"]`. Paths in the
    arguments and in the report are relative to `cwd`.
    """
    given = [paths] if isinstance(paths, (str, os.PathLike)) else list(paths)
    if not given:
        raise ValueError("there are no paths to check")
    # With `./` in front, no path can be read as an option.
    return _run([os.path.join(os.curdir, path) for path in given], options, cwd, "")


def check_source(
    text: str,
    filename: str | os.PathLike[str],
    *,
    options: Sequence[str] = (),
    cwd: str | os.PathLike[str] | None = None,
) -> Report:
    """Check `text` as if it were saved as `filename`, whose extension gives the language."""
    return _run([f"--stdin-filename={os.fspath(filename)}", "-"], options, cwd, text)


def _run(
    inputs: list[str], options: Sequence[str], cwd: str | os.PathLike[str] | None, text: str
) -> Report:
    if isinstance(options, str):
        raise TypeError("`options` takes a list of arguments, not one string")
    command = [str(find_program()), "check", "--output-format=json", *inputs, *options]
    run = subprocess.run(command, cwd=cwd, input=text.encode(), capture_output=True, check=False)
    if run.returncode not in (0, 1):
        cause = run.stderr.decode(errors="replace").strip()
        raise KernlintError(cause or f"kernlint ended with status {run.returncode}")
    try:
        return read_report(json.loads(run.stdout))
    except ValueError:
        raise KernlintError(f"with the options {list(options)}, kernlint gives no report") from None
