import helpers

__all__ = ["SHOWN", "doubled"]
SHOWN = 7
NOT_LISTED = 8
_HIDDEN = 9


def doubled(n):
    return helpers.FACTOR * n
