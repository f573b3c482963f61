"""Tile sizes."""

# --- faulty
BLOCK_M = 64
BLOCK_N = 64


# --- repaired
BLOCK_M = 64
BLOCK_N = 256
