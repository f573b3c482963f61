"""Runs a program on the real framework, in a child of a process that has imported it."""

import functools
import multiprocessing
import os
import re
import runpy
import sys
import warnings
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from rule_tests import Program

TIMEOUT_SECONDS = 120


@dataclass
class Outcome:
    failure: str | None = None
    compiled: bool = False
    launched_on_stand_in: bool = False
    timed_out: bool = False
    is_uninterpretable: bool = False


@functools.cache
def load(framework: str) -> None:
    """Does what all children would repeat. It must start no thread, which a fork would lose."""
    warnings.simplefilter("ignore")
    if framework == "numba":
        os.environ.setdefault("NUMBA_OPT", "0")
        os.environ.setdefault("NUMBA_NUM_THREADS", "2")
        import cuda_stand_in  # noqa: F401
        import numba

        numba.njit(lambda: 0)()
    elif framework == "triton":
        os.environ["OMP_NUM_THREADS"] = "1"
        import triton_stand_in  # noqa: F401
    else:
        os.environ["JAX_PLATFORMS"] = "cpu"
        import jax.experimental.pallas.tpu  # noqa: F401


def watch_numba(outcome: Outcome) -> None:
    import cuda_stand_in
    from numba.core import event

    class Passes(event.Listener):
        def on_start(self, _: Any) -> None:
            outcome.compiled = True

        on_end = on_start

    event.register("numba:run_pass", Passes())
    cuda_stand_in.install(lambda: setattr(outcome, "launched_on_stand_in", True))


def watch_pallas(outcome: Outcome, program: Program) -> None:
    """Also has the interpreter take the calls of a program that lowers for no accelerator."""
    from jax.experimental import pallas

    original = pallas.pallas_call
    lowers = program.mentions("lowering_platforms")

    def pallas_call(*args: Any, **options: Any) -> Any:
        if not lowers and not options.get("interpret"):
            options["interpret"] = True
        call = original(*args, **options)

        def launch(*operands: Any, **keywords: Any) -> Any:
            outcome.compiled = True
            return call(*operands, **keywords)

        return launch

    pallas.pallas_call = pallas_call


def run_as_child(program: Program, folder: Path, interprets: bool, parent: Connection) -> None:
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, sys.stdout.fileno())
    os.dup2(silence, sys.stderr.fileno())
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    sys.argv = ["main.py"]
    outcome = Outcome()
    if program.framework == "numba":
        watch_numba(outcome)
    elif program.framework == "triton":
        import triton_stand_in

        triton_stand_in.install(lambda: setattr(outcome, "compiled", True), interprets)
    else:
        watch_pallas(outcome, program)
    try:
        runpy.run_path(str(folder / "main.py"), run_name="__main__")
    except Exception as error:
        outcome.failure = f"{type(error).__name__}: {' '.join(str(error).split())}"[:1000]
    parent.send(outcome)


def run_once(program: Program, folder: Path, interprets: bool) -> Outcome:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=run_as_child, args=(program, folder, interprets, sender))
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(TIMEOUT_SECONDS) else Outcome(timed_out=True)
    except EOFError:
        child.join()
        return Outcome(failure=f"the process ended with status {child.exitcode}")
    finally:
        child.kill()
        child.join()
        receiver.close()


def run(program: Program, folder: Path) -> Outcome:
    """`folder` holds the program's files."""
    load(program.framework)
    outcome = run_once(program, folder, interprets=False)
    # Triton's first run computes nothing, so its assertions mean nothing.
    is_accepted = not outcome.failure or outcome.failure.startswith("AssertionError")
    if program.framework == "triton" and is_accepted and not outcome.timed_out:
        second = run_once(program, folder, interprets=True)
        is_verdict = not second.failure or re.search("AssertionError|IndexError", second.failure)
        return replace(second, compiled=outcome.compiled, is_uninterpretable=not is_verdict)
    return outcome
