#pragma once

#include <memory>
#include <vector>

#include "engine/run.hpp"
#include "esidh/chain_batch.hpp"
#include "esidh/chains/chain_walker.hpp"
#include "protocol/chain_setting.hpp"

namespace esidh::detail {

/// One chain of a batch on its way. It has all that differs between the dimensions. Its calls throw Error if
/// the item is bad.
class BatchItem {
 public:
  using Fractions = std::vector<core::XPoint<core::Fp2>>;
  /// It gives the thread's walker for a chain that leaves the batch.
  using OwnWalker = parallel::FunctionRef<ChainWalker&()>;

  /// Reads the item's own part of each buffer. It keeps a reference to the operations.
  static std::unique_ptr<BatchItem> read(const ChainBatch::Inputs& own, const engine::Operations& operations,
                                         const protocol::ChainSetting& setting, ExtraTorsion asked);
  virtual ~BatchItem() = default;

  /// They last until finish_var() is called.
  [[nodiscard]] virtual engine::Inputs inputs() = 0;
  /// Gives the A of each curve of the codomain and then the x of each image, or nothing if the plan must run
  /// again. There is no run if the chain is too short for a plan.
  virtual Fractions finish_var(const strategies::PhaseSpec& spec, const engine::Run* run, OwnWalker own) = 0;
  /// Finds out whether its generators have extra torsion, if the user has not said. finish_var() does that
  /// too where the plan fails, and gives nothing if the plan is for the other kind.
  virtual void detect_torsion_var() {}
  [[nodiscard]] virtual bool has_extra_torsion() const { return true; }
};

}  // namespace esidh::detail
