import dataclasses
import enum
import functools
from typing import NamedTuple

from helpers import doubled, renamed
from helpers.inner import *
from elsewhere import decorator


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


@logged
def combine(a, b=2, *rest, c, **more):
    return a, b, rest, c, more


@decorator
def hidden():
    return 1


@dataclasses.dataclass(frozen=True)
class Tiles:
    m: int
    n: int = 8
    tags: list = dataclasses.field(default_factory=list)

    @property
    def area(self):
        return self.m * self.n

    @classmethod
    def square(cls, side):
        return cls(side, n=side)


class Base:
    def __init__(self, size):
        self.size = size

    def hook(self):
        return None

    def run(self):
        reveal_type(self.hook())  # revealed: ?


class Child(Base):
    def __init__(self):
        super().__init__(5)


class Pair(NamedTuple):
    left: int
    right: int = 0


class Mode(enum.Enum):
    FAST = enum.auto()
    SLOW = enum.auto()


def counter():
    count = 0

    def bump():
        nonlocal count
        count += 1
        return count

    return bump


def forever(n):
    return forever(n + 1)


def uses():
    reveal_type(functools.partial(combine, 1, c=3)(4, 5, d=6))  # revealed: (1, 4, (5), 3, dict {'d': 6})
    reveal_type(combine(1))  # revealed: ?
    reveal_type((hidden(), forever(0)))  # revealed: (?, ?)
    reveal_type((Tiles(2).area, Tiles.square(3).area, Tiles(1).tags))  # revealed: (16, 9, list ())
    reveal_type(dataclasses.replace(Tiles(2), n=1).area)  # revealed: 2
    reveal_type((Child().size, Pair(1), isinstance(Child(), Base)))  # revealed: (5, (1, 0), True)
    reveal_type(Mode.FAST == Mode.SLOW)  # revealed: False
    bump = counter()
    reveal_type((bump(), bump()))  # revealed: (1, 2)
    reveal_type((doubled(4), renamed, SHOWN, _HIDDEN, NOT_LISTED))  # revealed: (8, 7, 7, ?, ?)
