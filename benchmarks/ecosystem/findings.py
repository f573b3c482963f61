"""Check real projects, and compare their errors and warnings with `verdicts.toml`.

It fails on a finding that has no verdict or a false one, and on a true one that is gone.
"""

import argparse
import resource
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from projects import HERE, Project, add_arguments, chosen, report_of

# A rule, and `path:line`.
Key = tuple[str, str]
SOURCES = "known", "loaded", "opaque"
HEADINGS = (
    "project files kernels skipped partial accesses known loaded true false notes seconds".split()
)


def read_verdicts(project: Project) -> dict[Key, bool]:
    verdicts = tomllib.loads((HERE / "verdicts.toml").read_text(encoding="utf-8"))
    return {
        (entry["rule"], place): entry["verdict"]
        for entry in verdicts.get(project.name, [])
        for place in entry["places"]
    }


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def count_accesses(kernlint: Path, project: Project) -> Counter[str]:
    """A helper's access counts once, by the least that any of its kernels knows of it."""
    sources = defaultdict(set)
    for kernel in report_of(kernlint, project, "kernels")["kernels"]:
        for access in kernel["accesses"]:
            place = access["path"], access["line"], access["column"], access["writes"]
            sources[place].add(access["index"])
    counts = Counter(max(seen, key=SOURCES.index) for seen in sources.values())
    counts["accesses"] = len(sources)
    return counts


def measure(kernlint: Path, project: Project, complaints: list[str]) -> Counter[str]:
    start = cpu_seconds()
    report = report_of(kernlint, project, "check", "--no-cache")
    counts = Counter(
        milliseconds=round(1000 * (cpu_seconds() - start)),
        files=report["summary"]["files"],
        kernels=report["summary"]["kernels"],
        skipped=report["summary"]["kernels_skipped"],
        partial=report["summary"]["kernels_partial"],
    )
    counts.update(count_accesses(kernlint, project))

    verdicts = read_verdicts(project)
    seen = set()
    for finding in report["findings"]:
        if finding["severity"] == "note":
            counts["notes"] += 1
            continue
        key = finding["rule"], f"{finding['path']}:{finding['line']}"
        seen.add(key)
        verdict = {True: "true", False: "false", None: "unjudged"}[verdicts.get(key)]
        counts[verdict] += 1
        if verdict != "true":
            complaints.append(f"{verdict}: {project.name} {key[1]} {key[0]}: {finding['message']}")
    for (rule, place), is_true in verdicts.items():
        if is_true and (rule, place) not in seen:
            complaints.append(f"lost: {project.name} {place} {rule}")
    return counts


def print_row(name: str, counts: Counter[str]) -> None:
    shares = {
        kind: f"{counts[kind] / counts['accesses']:.1%}" if counts["accesses"] else ""
        for kind in ("known", "loaded")
    }
    texts = {"project": name, "seconds": f"{counts['milliseconds'] / 1000:.1f}", **shares}
    print("|", " | ".join(texts.get(one, f"{counts[one]:,}") for one in HEADINGS), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    options = parser.parse_args()
    projects = chosen(options)
    print("|", " | ".join(HEADINGS), "|\n|" + " --- |" * len(HEADINGS))
    complaints: list[str] = []
    total: Counter[str] = Counter()
    for project in projects:
        counts = measure(options.kernlint, project, complaints)
        print_row(project.name, counts)
        total += counts
    print_row(f"all {len(projects)}", total)
    if complaints:
        raise SystemExit("\n".join(complaints))


if __name__ == "__main__":
    main()
