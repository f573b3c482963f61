"""Draw a random array program from a table of steps, and sometimes put one slip in it.

A step is code with holes. They are filled at random until a trial run shows that the step fits. A
slip then draws one hole again, or makes one edit to the text, with no regard to fit.
"""

import math
import random
import re
import textwrap
from dataclasses import dataclass, replace

EXTENTS = (1, 2, 3, 4, 4, 6, 8)
SLIP_SHARE = 0.4
EDIT_SHARE = 0.45
MAX_RANK = 4
MAX_SIZE = 1024
HOLE_KINDS = {
    "a": "operand",
    "b": "operand",
    "c": "operand",
    "x": "operand",
    "s": "operand",
    "ref": "operand",
    "last": "operand",
    "axis": "axis",
    "order": "axis",
    "k": "extent",
    "n": "extent",
    "shape": "extent",
    "regrouped": "extent",
    "dtype": "dtype",
    "index": "index",
    "subscripts": "subscripts",
    "keep": "keyword",
    "test": "condition",
}


class Unsafe(Exception):
    """The outcome depends on data or is undefined, so no framework could judge the program."""


@dataclass(frozen=True)
class Step:
    """`code` assigns to `{v}`. Slips may break `needs` but not `safe`.

    Holes that differ in a final digit are drawn alike. `declares` has holes that the launch uses.
    """

    code: str
    weight: float = 1
    needs: str = "True"
    safe: str = "True"
    declares: str = ""

    @property
    def holes(self):
        return list(dict.fromkeys(re.findall(r"\{(\w+)\}", self.code + self.declares)))


@dataclass(frozen=True)
class Edit:
    """A mistake in writing, as a substitution."""

    kind: str
    pattern: str
    replacement: str
    weight: float = 1


@dataclass(frozen=True)
class Statement:
    """A filled step. `scope` has the shape and dtype of each operand that it can use."""

    step: Step
    holes: dict
    scope: dict
    edit: Edit | None = None

    @property
    def text(self):
        text = self.step.code.format(**self.holes)
        return (
            re.sub(self.edit.pattern, self.edit.replacement, text, count=1) if self.edit else text
        )

    @property
    def guarded_text(self):
        safe, needs = (text.format(**self.holes) for text in (self.step.safe, self.step.needs))
        return f"if not ({safe}): raise Unsafe\nassert {needs}\n{self.text}"


def indented(lines):
    return textwrap.indent("\n".join(lines), "    ")


class Generator:
    """What all frameworks share. A subclass gives the tables, `trial` and `source`."""

    steps = endings = edits = ()
    words = {}
    dtypes = literals = ()
    module = ""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def trial(self, statements):
        """Run the guarded statements, and return the scope after them."""
        raise NotImplementedError

    def source(self, statements):
        raise NotImplementedError

    def program(self):
        """The source of a program, and the kind of its slip."""
        statements, scope = [], self.trial([])
        for steps in [self.steps] * self.random.randint(3, 8) + [self.endings]:
            scope = self.extend(statements, scope, steps)
        kind = "none"
        if self.random.random() < SLIP_SHARE:
            statements, kind = self.slip(statements)
        return self.source(statements), kind

    def extend(self, statements, scope, steps):
        """Append a statement that fits, and return the scope after it."""
        while True:
            step = self.weighted(steps)
            tried = []
            for _ in range(20):
                holes = {"v": f"v{len(statements)}"}
                for hole in step.holes:
                    holes[hole] = holes.get(hole) or self.draw(hole, holes, scope)
                if holes in tried:
                    continue
                tried.append(holes)
                statement = Statement(step, holes, scope)
                try:
                    after = self.trial([*statements, statement])
                except Exception:
                    continue
                if all(is_moderate(shape) for shape, _ in after.values()):
                    statements.append(statement)
                    return after

    def slip(self, statements):
        for _ in range(10):
            is_edit = self.random.random() < EDIT_SHARE
            for place, changed, kind in (self.edited if is_edit else self.redrawn)(statements):
                slipped = [*statements[:place], changed, *statements[place + 1 :]]
                try:
                    self.trial(slipped)
                except Unsafe:
                    continue
                except Exception:
                    return slipped, kind
                if is_edit:
                    return slipped, kind
        return statements, "none"

    def edited(self, statements):
        for _ in range(20):
            edit = self.weighted(self.edits)
            places = [i for i, one in enumerate(statements) if re.search(edit.pattern, one.text)]
            if places:
                place = self.random.choice(places)
                yield place, replace(statements[place], edit=edit), edit.kind

    def redrawn(self, statements):
        for _ in range(20):
            place = self.random.randrange(len(statements))
            old = statements[place]
            hole = self.random.choice([hole for hole in old.step.holes if hole != "v"] or ["v"])
            if hole in ("v", "last"):
                continue
            holes = old.holes | {hole: self.draw(hole, old.holes, old.scope)}
            kind = HOLE_KINDS.get(hole.rstrip("123"), "function")
            yield place, replace(old, holes=holes), kind

    def weighted(self, items):
        return self.random.choices(items, [item.weight for item in items])[0]

    def input_shapes(self, count):
        """Shapes made of the same few extents, so that operands often go together."""
        extents = self.random.choices(EXTENTS[1:], k=2) + [self.random.choice(EXTENTS)]
        first = tuple(self.random.sample(extents, self.random.choice((1, 2, 2, 2, 3))))
        others = [first, first, first[::-1], first[-1:], (first[-1], extents[2]), first[:1]]
        return [first, *self.random.choices(others, k=count - 1)]

    def draw(self, hole, holes, scope):
        """Text for a hole. It tends to suit the step's first operand, but need not."""
        choice = self.random.choice
        arrays = [name for name in scope if scope[name][0] and not name.endswith("_ref")]
        scalars = [name for name in scope if not scope[name][0]]
        first = holes.get("a") or holes.get("ref") or holes.get("last")
        shape, dtype = scope[first or choice(arrays)]
        other_shape = scope[choice(arrays)][0]
        match hole.rstrip("123"):
            case "a" | "b" | "c":
                return choice(arrays + arrays[-2:])
            case "s":
                return choice(choice([scalars or self.literals, self.literals]))
            case "x":
                return self.draw(choice("aas"), holes, scope)
            case "ref":
                return choice([name for name in scope if name.endswith("_ref")])
            case "last":
                return list(scope)[-1]
            case "axis":
                return choice(["0", "0", "1", "1", "-1", "-1", "2"])
            case "order":
                rank = choice([len(shape), len(shape), 2, 3])
                return str(tuple(self.random.sample(range(rank), rank)))
            case "k":
                return choice(["0", "0", "1", "2", "-1"])
            case "n":
                return str(choice([*shape, choice(EXTENTS)]))
            case "shape":
                return str(choice([shape, shape, shape, other_shape, (choice(EXTENTS), *shape)]))
            case "regrouped":
                return self.regrouped(math.prod(choice([shape, shape, other_shape])))
            case "dtype":
                name = choice([dtype.replace("bool", "bool_"), choice(self.dtypes)])
                return f"{self.module}.{name}"
            case "index":
                parts = [":", ":", ":", "0", "-1", "1:", ":-1", ":2", "::2", "1:3", "None", "..."]
                return ", ".join(self.random.choices(parts, k=choice([1, 2, 2, 3])))
            case name:
                return choice(self.words[name])

    def regrouped(self, size):
        rows = self.random.choice([n for n in range(1, 9) if size % n == 0])
        rest = size // rows
        return self.random.choice(
            [
                f"{rows}, {rest}",
                f"{rest}, {rows}",
                f"{rows}, -1",
                f"-1, {rows}",
                f"{rows}, 1, {rest}",
            ]
        )


def is_moderate(shape):
    return len(shape) <= MAX_RANK and 0 < math.prod(shape) <= MAX_SIZE
