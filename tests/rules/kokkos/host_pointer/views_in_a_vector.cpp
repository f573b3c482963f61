// The vector is on the host, but a copy of its element leads to the device. Model-labelled.
#include <Kokkos_Core.hpp>
#include <vector>

struct Field {
  Kokkos::View<double*> values;
  KOKKOS_FUNCTION double& at(int i) const { return values(i); }
};

// --- valid
void clear(Field& field) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { field.at(i) = 0; });
}

void run() {
  std::vector<Field> fields(2);
  clear(fields[0]);
}
