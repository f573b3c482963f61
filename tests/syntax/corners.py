# Valid Python that is easy to misread.
a = [*x.shape]
b = *x.shape, n
c = a ^ b & c
(x := a if b else c)
with a if b else c as d:
    pass
type(x).f = 1
field: float32[:] = x[*(1, 2)]
either: A[int] | B | None = None
packed: Tuple[*Shapes] = ()
named = "\N{BULLET} \N{greek small letter alpha}"


def gradients(dx, out: float32[:, ::1]):
    total = (dx +
  1)
    items = [
# a comment at the margin
        dx,
    ]
    return dx, *[None] * 10


class Holder:
    @staticmethod
# a comment after a decorator
    def method(): ...
