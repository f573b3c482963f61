from jax.experimental.pallas import BlockSpec


# --- faulty
def batched_rows(rows, width):
    """A (rows, width) tile of one batch element, for a (batch, row block) grid."""
    return BlockSpec((None, rows, width), lambda b, i: (i, 0))  # error: pallas-index-map


# --- repaired
def batched_rows(rows, width):
    """A (rows, width) tile of one batch element, for a (batch, row block) grid."""
    return BlockSpec((None, rows, width), lambda b, i: (b, i, 0))
