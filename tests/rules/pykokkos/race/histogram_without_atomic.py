# Iterations increment the same few bins with a plain +=, so updates are lost.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: counted 7839713 of 8000000 samples (varies from
# run to run)

"""Count the samples that fall on each phase of an 8-step clock."""
import numpy as np
import pykokkos as pk

SAMPLES = 8_000_000
PHASES = 8


# --- faulty
@pk.workunit
def count_phases(i: int, phases: int, counts: pk.View1D[pk.int32]):
    phase: int = i % phases
    counts[phase] += 1  # error: pykokkos-race


def main():
    counts = np.zeros(PHASES, dtype=np.int32)
    pk.parallel_for(SAMPLES, count_phases, phases=PHASES, counts=counts)
    assert counts.sum() == SAMPLES, f"counted {counts.sum()} of {SAMPLES} samples"
    print(counts)


if __name__ == "__main__":
    main()


# --- repaired
@pk.workunit
def count_phases(i: int, phases: int, counts: pk.View1D[pk.int32]):
    phase: int = i % phases
    pk.atomic_add(counts, [phase], 1)


def main():
    counts = np.zeros(PHASES, dtype=np.int32)
    pk.parallel_for(SAMPLES, count_phases, phases=PHASES, counts=counts)
    assert counts.sum() == SAMPLES, f"counted {counts.sum()} of {SAMPLES} samples"
    print(counts)


if __name__ == "__main__":
    main()
