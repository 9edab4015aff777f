#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bench/peers/implementation.hpp"
#include "bench/results/job.hpp"
#include "core/field/field.hpp"
#include "esidh/parameters.hpp"
#include "protocol/chain_setting.hpp"

// Each of these functions loads, and so runs, a shared library, and throws Error if that cannot do the job.

namespace esidh::bench {

struct PeerRequest {
  std::string path;
  /// The threads of a library that takes their number from OpenMP. With 0, that setting is left alone.
  int cores = 0;
};

/// Another library's code for one job.
struct Peer {
  std::unique_ptr<Implementation> code{};
  std::optional<Parameters> set{};  ///< A chain has none.
  int batch = 0;                    ///< It runs this many exchanges at once, or one at a time if this is 0.
  bool projective = false;          ///< It is timed from decoded inputs to projective outputs.
};

/// Tries whether some code is for this set.
using Trial = std::function<bool(const Parameters&, Implementation&)>;

/// Finds the candidates for which a library has PQCrypto-SIDH's functions for exchanges or for SIKE. A suffix
/// such as _SIDHp434, _SIDHp434_Compressed or _SIKEp434 names a set, and the trial finds that of functions
/// without one. The library may also be a build of AVXSIKE.
std::vector<Peer> load_peers(const PeerRequest& asked, Job job, bool compressed,
                             const std::vector<Parameters>& candidates, const Trial& trial);

/// Opens one chain in a library that has the esidh_chain calls of the C API, or else SQIsign's ec_eval_even.
/// The field must outlive the result.
Peer load_chain_peer(const std::string& path, const core::Field& field, const mpz_class& degree, int points);
/// The same in dimension two, with the esidh_product_chain calls or SQIsign's theta_chain_compute_and_eval.
Peer load_product_peer(const std::string& path, const core::Field& field,
                       const protocol::ChainSetting& chain);

}  // namespace esidh::bench
