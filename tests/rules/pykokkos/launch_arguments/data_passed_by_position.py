# The views follow the workunit as positional arguments; a launch takes them by keyword only.
# Ran on pykokkos b42c805.
# With the fault: TypeError: ERROR: wrong arguments (<RangePolicy>, <function to_celsius>, <View>,
# <View>) (object addresses removed)

"""Convert sensor readings from Fahrenheit to Celsius."""
import pykokkos as pk


@pk.workunit
def to_celsius(i: int, raw: pk.View1D[pk.double], celsius: pk.View1D[pk.double]):
    celsius[i] = (raw[i] - 32.0) * 5.0 / 9.0


# --- faulty
class Station:
    def __init__(self, sensors):
        self.sensors = sensors
        self.raw = pk.View([sensors], pk.double)
        self.celsius = pk.View([sensors], pk.double)

    def convert(self):
        policy = pk.RangePolicy(0, self.sensors)
        pk.parallel_for(policy, to_celsius, self.raw, self.celsius)  # error: pykokkos-launch-arguments
        return self.celsius


if __name__ == "__main__":
    station = Station(6)
    station.raw.fill(212.0)
    assert station.convert()[5] == 100.0
    print(station.celsius)


# --- repaired
class Station:
    def __init__(self, sensors):
        self.sensors = sensors
        self.raw = pk.View([sensors], pk.double)
        self.celsius = pk.View([sensors], pk.double)

    def convert(self):
        policy = pk.RangePolicy(0, self.sensors)
        pk.parallel_for(policy, to_celsius, raw=self.raw, celsius=self.celsius)
        return self.celsius


if __name__ == "__main__":
    station = Station(6)
    station.raw.fill(212.0)
    assert station.convert()[5] == 100.0
    print(station.celsius)
