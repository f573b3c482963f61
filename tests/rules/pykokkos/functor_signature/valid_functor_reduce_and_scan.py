# A functor's workunits may take an accumulator and a final-pass flag, and may call the class's own
# @pk.function.
# Ran on pykokkos b42c805.
# Result: the expected result

# --- valid
"""Daily and cumulative rainfall above a threshold."""
import pykokkos as pk


@pk.functor
class Rainfall:
    def __init__(self, days: int, threshold: float):
        self.days = days
        self.threshold: float = threshold
        self.daily: pk.View1D[pk.double] = pk.View([days], pk.double)
        self.running: pk.View1D[pk.double] = pk.View([days], pk.double)

    @pk.function
    def excess(self, day: int) -> float:
        return fmax(self.daily[day] - self.threshold, 0.0)

    @pk.workunit
    def total(self, day: int, acc: pk.Acc[pk.double]):
        acc = acc + self.excess(day)

    @pk.workunit
    def cumulate(self, day: int, acc: pk.Acc[pk.double], final: bool):
        acc += self.excess(day)
        if final:
            self.running[day] = acc


if __name__ == "__main__":
    rain = Rainfall(30, threshold=1.0)
    rain.daily.fill(3.0)
    assert pk.parallel_reduce(rain.days, rain.total) == 60.0
    pk.parallel_scan(rain.days, rain.cumulate)
    assert rain.running[29] == 60.0
    print(rain.running[29])
