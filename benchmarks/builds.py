"""Time one build of kernlint beside another, with no cache, and print the ratios of the medians."""

import argparse
from pathlib import Path

from timing import ROUNDS, Contender, race


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("other", type=Path, help="the build to compare with")
    parser.add_argument("folders", type=Path, nargs="+", help="each is checked within its project")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--flags", default="", help="for the compiler, as in --flags=-DGPU")
    options = parser.parse_args()
    check = ["check", "--no-cache", ".", "--", *options.flags.split()]
    ours, other = (
        Contender(str(program), [str(program.resolve()), *check], "Checked")
        for program in (options.kernlint, options.other)
    )
    for folder in options.folders:
        race(folder.name, ours, other, folder, options.rounds)


if __name__ == "__main__":
    main()
