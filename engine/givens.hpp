#pragma once

#include "engine/fixed_bases.hpp"
#include "engine/inputs.hpp"
#include "engine/workspace.hpp"

// Writing a graph's givens into its workspace, as the programs want them.

namespace esidh::engine {

/// Writes those that a fixed basis settles, once for all runs.
void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 FixedBases& fixed);
/// Writes those that come with one item of a run. It allocates nothing.
void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 const Inputs& inputs, int item);

}  // namespace esidh::engine
