import enum

import numpy as np


class Base:
    size = 1


class Mixin(Base): ...


class Grid(Base):
    size = 2


class Model(Mixin, Grid): ...


class Doubled:
    def __init__(self):
        self._size = 0
        self.size = 3

    @property
    def size(self):
        return self._size

    @size.setter
    def size(self, value):
        self._size = 2 * value


class Logged:
    def __setattr__(self, name, value): ...


class Level(enum.Enum):
    LOW = 1
    DEFAULT = 1
    HIGH = 2


def leaves_early(sizes):
    try:
        return 1
    finally:
        sizes[0] = 5


def uses():
    reveal_type((Model.size, Model().size, isinstance(Model(), Base)))  # revealed: (2, 2, True)
    doubled = Doubled()
    reveal_type((doubled.size, doubled._size))  # revealed: (?, ?)
    logged = Logged()
    logged.size = 3
    reveal_type(logged.size)  # revealed: ?
    reveal_type((Level.LOW == Level.DEFAULT, Level.LOW == Level.HIGH))  # revealed: (True, False)
    sizes = [3]
    leaves_early(sizes)
    reveal_type(sizes[0])  # revealed: ?
    sizes = [3, 5, 7]
    del (sizes[0], sizes[0])
    reveal_type(sizes[0])  # revealed: 7
    turns = iter([3, 5, 7, 9])
    reveal_type(list(zip(turns, turns))[0])  # revealed: ?
    reveal_type(np.diff(np.zeros(2), 5).shape)  # revealed: (0)
