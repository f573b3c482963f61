# The inner lists of `[[] for ...]` are reached only through indexing, and an append on an element
# does not type the outer list.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: Undecided type $114load_attr.7 := <undecided>

import numba as nb


# --- faulty
@nb.njit(nogil=True)
def adjacency(n_nodes, heads, tails):
    """Neighbour lists of an undirected graph given as two edge arrays."""
    neighbours = [[] for _ in range(n_nodes)]  # error: numba-untyped-container
    for e in range(heads.size):
        neighbours[heads[e]].append(tails[e])
        neighbours[tails[e]].append(heads[e])
    return neighbours


# --- repaired
@nb.njit(nogil=True)
def adjacency(n_nodes, heads, tails):
    """Neighbour lists of an undirected graph given as two edge arrays."""
    neighbours = [[0][:0] for _ in range(n_nodes)]
    for e in range(heads.size):
        neighbours[heads[e]].append(tails[e])
        neighbours[tails[e]].append(heads[e])
    return neighbours
