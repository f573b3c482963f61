# Of three lists that start empty, only the one whose elements receive a method call before the
# first append makes an inference pass fail; the module has no call site.
# Ran on numba 0.68.0, DEBUG log of numba.core.typeinfer captured, called from another module.
# With the fault: runs correctly, but logs TypingError: Undecided type $246load_attr.18 :=
# <undecided> for line 19; good logs none
# See https://github.com/foundation-model-stack/fms-acceleration/issues/100

# --- faulty
import numba


@numba.njit
def group_padded(lengths, budget):
    """Group sequences so that longest * count stays within the budget."""
    longest = []
    count = []
    members = []
    for row, length in enumerate(lengths):
        target = -1
        for g in range(len(longest)):
            if max(longest[g], length) * (count[g] + 1) <= budget:
                target = g
                break
        if target >= 0:
            longest[target] = max(longest[target], length)
            count[target] += 1
            members[target].append(row)  # note: numba-undecided-type
        else:
            longest.append(length)
            count.append(1)
            members.append([row])
    return members


# --- repaired
import numba
from numba import types
from numba.typed import List

ROW_IDS = types.ListType(types.int64)


@numba.njit
def group_padded(lengths, budget):
    """Group sequences so that longest * count stays within the budget."""
    longest = []
    count = []
    members = List.empty_list(ROW_IDS)
    for row, length in enumerate(lengths):
        target = -1
        for g in range(len(longest)):
            if max(longest[g], length) * (count[g] + 1) <= budget:
                target = g
                break
        if target >= 0:
            longest[target] = max(longest[target], length)
            count[target] += 1
            members[target].append(row)
        else:
            longest.append(length)
            count.append(1)
            members.append(List([row]))
    return members
