"""kernlint is a native program. This package only finds it, for `python -m kernlint`."""

from importlib.metadata import files
from pathlib import Path


def find_program() -> Path:
    """The `kernlint` that was installed with this package, wherever the installer put it."""
    for file in files("kernlint") or []:
        if file.name == "kernlint":
            return Path(file.locate()).resolve()
    raise FileNotFoundError("the kernlint program is missing; install the package again")
