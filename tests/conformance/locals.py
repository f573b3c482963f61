"""Compare the types that kernlint infers for the locals of `locals_sample.py` with Numba's."""

import sys
from pathlib import Path

import locals_sample
from numba.extending import is_jitted
from typed_locals import Tally, kernlint_locals, numba_locals


def main():
    path = Path(locals_sample.__file__)
    listed = kernlint_locals(path)
    functions = {name: value for name, value in vars(locals_sample).items() if is_jitted(value)}
    tally = Tally()
    for name, function in functions.items():
        tally.compare(path, numba_locals(function), listed[path.name, name])
    print(f"Functions: {len(functions)}.")
    print(tally)
    if tally.disagreeing or not tally.compared:
        sys.exit(1)


if __name__ == "__main__":
    main()
