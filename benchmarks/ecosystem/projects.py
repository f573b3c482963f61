"""The projects of `projects.toml`, where their sources lie, and how kernlint is run on one."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))


@dataclass(frozen=True)
class Project:
    name: str
    folder: Path
    # For the C++ compiler.
    flags: tuple[str, ...] = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("projects", nargs="*", help="names from projects.toml, or local folders")
    parser.add_argument("--kernlint", type=Path, default=HERE.parents[1] / "build/bin/kernlint")
    # Outside the repository, whose settings and ignore files must not apply to them.
    parser.add_argument("--sources", type=Path, default=CACHE / "kernlint-ecosystem")


def install(name: str, version: str, folder: Path) -> None:
    """Unpack a wheel, or else the source archive. Nothing of the package is run."""
    from unearth import PackageFinder, TargetPython

    asked = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    configured = subprocess.run(asked, capture_output=True, text=True).stdout
    indexes = (os.environ.get("PIP_INDEX_URL") or configured).split()
    finder = PackageFinder(index_urls=indexes, target_python=TargetPython((3, 13, 0)))
    package = finder.find_best_match(f"{name}=={version}").best
    if package is None:
        raise SystemExit(f"the package index has no {name} {version}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch, name)
        unpacked.mkdir()
        result = finder.download_and_unpack(package.link, unpacked, scratch)
        if result.is_file():
            with zipfile.ZipFile(result) as wheel:
                wheel.extractall(unpacked)
            result.unlink()
        unpacked.rename(folder)


def locate(name: str, pin: dict[str, str], sources: Path) -> Path | None:
    if "version" in pin:
        folder = sources / f"{name}-{pin['version']}"
        if not folder.is_dir():
            install(name, pin["version"], folder)
        return folder
    folder = sources / name
    head = subprocess.run(["git", "-C", folder, "rev-parse", "HEAD"], capture_output=True)
    if head.stdout.decode().startswith(pin["commit"]):
        return folder
    print(f"Left out: {name}. Check out {pin['repository']} at {pin['commit']} in {folder}.")
    return None


def chosen(options: argparse.Namespace) -> list[Project]:
    groups = tomllib.loads((HERE / "projects.toml").read_text(encoding="utf-8"))
    listed = {name: pin for pins in groups.values() for name, pin in pins.items()}
    projects = []
    for name in options.projects or listed:
        if name in listed:
            pin = listed[name]
            if folder := locate(name, pin, options.sources.resolve()):
                flags = tuple(pin.get("flags", "").split())
                projects.append(Project(name, folder / pin.get("folder", ""), flags))
        elif Path(name).is_dir():
            projects.append(Project(Path(name).resolve().name, Path(name).resolve()))
        else:
            raise SystemExit(f"{name} is neither a folder nor a name in projects.toml")
    return projects


def report_of(
    kernlint: Path, project: Project, *arguments: str, text: bytes = b""
) -> dict[str, Any]:
    """The JSON report of one command. `text` is its standard input."""
    command = [str(kernlint.resolve()), *arguments, "--output-format", "json"]
    command += ["--", *project.flags] if project.flags else []
    result = subprocess.run(command, cwd=project.folder, input=text, capture_output=True)
    # A project with one unreadable file gives status 2, and still a report on the others.
    if result.returncode not in (0, 1, 2) or not result.stdout:
        reason = result.stderr.decode(errors="replace")
        raise SystemExit(
            f"{project.name}: kernlint ended with status {result.returncode}\n{reason}"
        )
    report: dict[str, Any] = json.loads(result.stdout)
    return report
