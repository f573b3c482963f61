"""What Numba and JAX make of a generated program: a verdict, and the types of its locals."""

import ast
import multiprocessing
import re
import signal
import traceback
from collections import defaultdict

import numpy as np
from typed_locals import Type, numba_locals

RUN_SECONDS = 20
PREAMBLES = ("Failed in nopython", "- Resolution failure")


class Watcher(ast.NodeTransformer):
    """Passes each assigned name to `watch`, after the assignment."""

    def visit_Assign(self, node):
        names = [
            part.id
            for part in ast.walk(node)
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        ]
        return [node, *(ast.parse(f"watch({n!r}, {node.lineno}, {n})").body[0] for n in names)]

    visit_AugAssign = visit_Assign


def watched(tree, path):
    """The globals of a module to run, its code, and the types that its kernel will assign."""
    seen = defaultdict(list)

    def watch(name, line, value):
        if hasattr(value, "dtype"):
            seen[name, line].append(Type(value.dtype.name, list(value.shape)))

    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            Watcher().visit(node)
    return {"watch": watch}, compile(tree, path, "exec"), seen


def rejection(error, path):
    """The verdict for an exception, with the line of its message that says most."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    message = next((line for line in lines if not line.startswith(PREAMBLES)), "")
    places = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == str(path)
    ]
    places += re.findall(rf'{re.escape(path.name)}", line (\d+):', text)
    return {
        "verdict": "rejected",
        "error": f"{type(error).__name__}: {message}",
        "line": int(places[-1]) if places else None,
    }


def acceptance(types):
    return {"verdict": "accepted", "locals": [[*place, *kind] for place, kind in types.items()]}


def judge_pallas(path):
    import jax

    names, code, seen = watched(ast.parse(path.read_text()), path)
    try:
        exec(code, names)
        jax.block_until_ready(names["result"])
    except Exception as error:
        return rejection(error, path)
    return acceptance({place: kinds[0] for place, kinds in seen.items()})


def run_apart(kernel, arguments, path):
    """The result or the rejection, from a child process, since Numba checks no bounds."""

    def run():
        signal.alarm(RUN_SECONDS)
        try:
            sender.send({"result": kernel(*arguments)})
        except Exception as error:
            sender.send(rejection(error, path))

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=run)
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return {"verdict": "wrong", "error": "the process crashed"}
    finally:
        child.join()


def are_close(left, right):
    if isinstance(left, tuple):
        return all(map(are_close, left, right))
    return np.shape(left) == np.shape(right) and np.allclose(
        np.asarray(left, float), np.asarray(right, float), rtol=1e-2, atol=1e-3, equal_nan=True
    )


def judge_numba(path):
    import numba

    tree = ast.parse(path.read_text())
    call = tree.body.pop().value
    names = {}
    exec(compile(tree, path, "exec"), names)
    kernel, arguments = names["kernel"], [names[argument.id] for argument in call.args]
    try:
        kernel.compile(tuple(map(numba.typeof, arguments)))
    except Exception as error:
        return rejection(error, path)
    outcome = run_apart(kernel, arguments, path)
    if "verdict" in outcome:
        return outcome

    plain, code, seen = watched(tree, path)
    exec(code, plain)
    try:
        expected = plain["kernel"].py_func(*arguments)
    except Exception as error:
        return {"verdict": "wrong", "error": f"NumPy raises {type(error).__name__}: {error}"}
    if not are_close(outcome["result"], expected):
        return {"verdict": "wrong", "error": "the result differs from NumPy's"}

    types = numba_locals(kernel)
    for place, kind in types.items():
        shapes = {tuple(one.shape) for one in seen[place]}
        if len(shapes) == 1 and len(shape := shapes.pop()) == len(kind.shape):
            types[place] = kind._replace(shape=list(shape))
    return acceptance(types)
