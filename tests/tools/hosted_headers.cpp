// For the linter: the headers of a harness for CUDA on the host that need no model.
#include <kernlint/hosted/launch.h>
#include <kernlint/hosted/warps.h>
