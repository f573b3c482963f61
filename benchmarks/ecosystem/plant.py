"""Plant certain faults in real kernels, one at a time, and count those that kernlint reports.

For each kind, the seed draws places from the projects in turn. No file is changed: kernlint gets
the faulty text on its standard input.
"""

import argparse
import itertools
import random
import re
import warnings
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import application_faults
import cpp_faults
import numba_faults
import pallas_faults
import pykokkos_faults
import triton_faults
import triton_wrapper_faults
from faults import Edit, Kind, Source
from projects import Project, add_arguments, chosen, report_of

MODULES = (
    pallas_faults,
    numba_faults,
    pykokkos_faults,
    triton_faults,
    triton_wrapper_faults,
    cpp_faults,
    application_faults,
)


@dataclass(frozen=True)
class Fault:
    kind: Kind
    project: Project
    path: Path
    edit: Edit

    def __str__(self) -> str:
        line = self.path.read_bytes().count(b"\n", 0, self.edit.begin) + 1
        return f"{self.project.name} {self.path.relative_to(self.project.folder)}:{line}"


def faults_in(project: Project, kinds: list[Kind]) -> dict[Kind, list[Fault]]:
    found = defaultdict(list)
    for path in sorted(project.folder.rglob("*.*")):
        suited = [kind for kind in kinds if path.suffix in kind.suffixes.split()]
        source = Source(path.read_bytes() if suited and path.is_file() else b"")
        for kind in suited:
            for edit in sorted(set(kind.places(source))) if kind.marker in source.text else []:
                found[kind].append(Fault(kind, project, path, edit))
    return found


def draw(projects: list[Project], kinds: list[Kind], count: int, seed: int) -> list[Fault]:
    found = [faults_in(project, kinds) for project in projects]
    drawn: list[Fault] = []
    for kind in kinds:
        chance = random.Random(f"{seed} {kind.framework} {kind.name}")
        heaps = [chance.sample(own[kind], len(own[kind])) for own in found if own[kind]]
        chance.shuffle(heaps)
        in_turn = itertools.chain.from_iterable(itertools.zip_longest(*heaps))
        drawn += itertools.islice(filter(None, in_turn), count)
    return drawn


@cache
def rules_in(kernlint: Path, project: Project, path: Path, text: bytes) -> Counter[str]:
    arguments = ["check", "--jobs", "1", "--stdin-filename", str(path), "-"]
    findings = report_of(kernlint, project, *arguments, text=text)["findings"]
    return Counter(finding["rule"] for finding in findings if finding["severity"] != "note")


def is_reported(kernlint: Path, fault: Fault) -> bool:
    text, edit = fault.path.read_bytes(), fault.edit
    check = partial(rules_in, kernlint, fault.project, fault.path)
    after = check(text[: edit.begin] + edit.text.encode() + text[edit.end :])
    rules = [f"{fault.kind.framework}-{rule}" for rule in fault.kind.rules.split()]
    return any(after[rule] > check(text)[rule] for rule in rules if after[rule])


def print_shares(heading: str, results: list[tuple[str, bool]]) -> None:
    print(f"\n| {heading} | reported | share |\n| --- | --- | --- |")
    reported = Counter(name for name, is_caught in results if is_caught)
    for name, planted in Counter(name for name, _ in results).items():
        print(f"| {name} | {reported[name]} of {planted} | {reported[name] / planted:.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=10, help="the most faults of one kind")
    parser.add_argument("--kinds", default="", help="a pattern for `framework: kind`")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    kinds = [kind for module in MODULES for kind in module.KINDS]
    kinds = [kind for kind in kinds if re.search(options.kinds, f"{kind.framework}: {kind.name}")]
    faults = draw(chosen(options), kinds, options.count, options.seed)
    results = []
    with ThreadPoolExecutor(2) as pool:
        verdicts = pool.map(lambda fault: is_reported(options.kernlint, fault), faults)
        for fault, is_caught in zip(faults, verdicts, strict=True):
            results.append((fault.kind, is_caught))
            if not is_caught:
                print(f"missed: {fault}: {fault.kind.name}", flush=True)
    print_shares("fault", [(f"{kind.framework}: {kind.name}", ok) for kind, ok in results])
    by_framework = [(kind.framework, ok) for kind, ok in results]
    print_shares("framework", by_framework + [("all", ok) for _, ok in results])


if __name__ == "__main__":
    main()
