#include "analyzer/frameworks/pykokkos/pykokkos.h"

namespace kernlint::pykokkos {

void add_models(Library& library) {
  library.add_package("pykokkos");
  add_types(library);
  add_intrinsics(library);
  add_workunits(library);
}

} // namespace kernlint::pykokkos
