// Races between an access whose index the code fixes and one whose index depends on data:
//
//     table[threadIdx.x] = code[threadIdx.x];
//     out[i] = table[in[i]];
//
// The data is given small values, and the threads are run with those. A race counts if two values
// show it, since one element may have a job of its own that the data never points to.
//
// In global memory only an atomic against the store of a constant counts. Graph algorithms read and
// write there through loaded indices on purpose, as in `label[i] = label[parent[i]]`.
#pragma once

#include "analyzer/analyses/races/races.h"
#include "analyzer/analyses/simulation/simulator.h"

namespace kernlint::analyses {

/// Passes over the buffers on which `races` has a certain race already.
void add_races_through_data(Simulator& simulator, std::vector<Race>& races);

} // namespace kernlint::analyses
