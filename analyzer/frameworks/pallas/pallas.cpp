#include "analyzer/frameworks/pallas/pallas.h"

namespace kernlint::pallas {

void add_models(Library& library) {
  library.add_alias("jax.pallas", pl);
  add_launchers(library);
  add_specs(library);
  add_intrinsics(library);
}

} // namespace kernlint::pallas
