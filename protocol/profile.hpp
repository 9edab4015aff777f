#pragma once

#include <string>

#include "engine/operations/costs.hpp"
#include "engine/operations/operations.hpp"

// The file that stores measured costs. docs/files.md describes it.

namespace esidh::protocol {

/// Where the costs were measured.
struct ProfileOrigin {
  std::string cpu;
  std::string compiler;
  std::string commit;
};

std::string to_profile_file(const engine::Operations& operations, Model model,
                            const strategies::CostModel& costs, const ProfileOrigin& origin);
/// The costs in the text of a profile file, which must be for this prime and model, and have all the
/// operations. `what` names the file. Throws Error.
engine::Costs parse_profile_file(const std::string& text, const std::string& what,
                                 const engine::Operations& operations, Model model);

}  // namespace esidh::protocol
