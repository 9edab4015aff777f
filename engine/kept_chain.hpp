#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/formulas/dual.hpp"
#include "engine/run.hpp"
#include "support/fork_safe.hpp"

namespace esidh::engine {

/// What the kept chains of one plan share. Threads may use it at once.
class ChainFormulas {
 public:
  struct Step {
    int degree;
    int shares;  ///< It is 0 for the plain formulas.
  };
  struct ForTangents {
    std::map<int, core::Program> plain;
    std::map<int, core::LargeTangentPrograms> in_pieces;
  };

  /// `spec` is as the planner has arranged it, on Montgomery curves.
  ChainFormulas(std::shared_ptr<const Operations> operations, const strategies::PhaseSpec& spec);

  [[nodiscard]] const Operations& operations() const { return *operations_; }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  /// They are compiled when they are first asked for.
  [[nodiscard]] const ForTangents& for_tangents() const;

 private:
  std::shared_ptr<const Operations> operations_;
  std::vector<Step> steps_;
  support::Lazy<ForTangents> for_tangents_;
};

/// The constants of every step of one chain, through which points can be taken at any later time. It is
/// immutable, and wipes them when it goes.
class KeptChain {
 public:
  /// Copies them from a plan that has run, and whose phase has `keeps_steps`.
  KeptChain(std::shared_ptr<const ChainFormulas> formulas, const Run& run);
  KeptChain(const KeptChain&) = delete;
  KeptChain& operator=(const KeptChain&) = delete;
  ~KeptChain();

  /// These replace up to fp_asm::max_width points by their images. The points share the lanes.
  void evaluate(std::span<core::XPoint<core::Fp2>> points) const;
  void evaluate(std::span<core::Tangent<core::Fp2>> tangents) const;

 private:
  std::shared_ptr<const ChainFormulas> formulas_;
  std::vector<core::Limb> limbs_;
  std::vector<const core::Limb*> constants_;  ///< They are in the order of PhaseSpec::keeps_steps.
};

}  // namespace esidh::engine
