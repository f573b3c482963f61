# Only PyKokkos's own `Serial`, `Debug` and `Atomic` say how a workunit runs.
import pykokkos as pk
import serial
from settings import Level, Update

port, level, update = serial.Serial(), Level.Debug, Update.Atomic


@pk.workunit
def count(i: int, total: pk.View1D[int]):
    total[0] += 1  # error: pykokkos-race


pk.parallel_for(100, count, total=pk.View([1], pk.int32))
