#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/product.hpp"

namespace esidh {

/// Many chains of one degree, in either dimension. Each keeps to one vector lane, and the cores share them.
///
/// Opening plans them, so open once and compute many times, from one thread at a time. Every call throws
/// Error.
class ESIDH_API ChainBatch {
 public:
  static constexpr std::size_t max_points = 256;

  /// Each buffer has its items end to end, and an element of Fp(i) is encoded as in a public key.
  ///
  /// In dimension one, an item has one A, the x of its kernel's generator, and the x of each point. In
  /// dimension two it has two A, two pairs that generate its kernel, and its pairs. A pair is x1, y1, x2, y2,
  /// and a neutral component is x = 0, y = 1.
  struct Inputs {
    std::span<const std::uint8_t> curves_a{};
    std::span<const std::uint8_t> kernels{};
    std::span<const std::uint8_t> points{};
  };
  /// An item has an entry for each curve of its codomain, or for each component of its images. No buffer may
  /// overlap another, or an input.
  struct Outputs {
    std::span<std::uint8_t> curves_a{};
    std::span<std::uint8_t> images_x{};      ///< A neutral image is all zeros.
    std::span<std::uint8_t> neutral{};       ///< It gets a byte that is 1 for such an image. It may be empty.
    std::span<std::uint8_t> j_invariants{};  ///< It may be empty.
  };

  /// The arguments are those of IsogenyMaker, and the points that each item carries.
  ChainBatch(std::string_view prime, std::string_view degree, std::size_t points, const Options& options = {},
             const Workbench& workbench = {});
  /// The arguments are those of ProductChain. With ExtraTorsion::detect, a kernel of another kind than the
  /// first is walked twice.
  static ChainBatch of_products(std::string_view prime, std::size_t length, std::size_t points,
                                ExtraTorsion extra_torsion = ExtraTorsion::yes, const Options& options = {},
                                const Workbench& workbench = {});
  ChainBatch(ChainBatch&&) noexcept;
  ChainBatch& operator=(ChainBatch&&) noexcept;
  ~ChainBatch();

  [[nodiscard]] std::size_t element_size() const;
  /// By the last computation.
  [[nodiscard]] int threads_used() const;
  /// One line for each reason for which its team has been smaller than asked.
  [[nodiscard]] std::vector<std::string> notices() const;

  /// Each item gives what IsogenyChain or ProductChain would, and the time shows no more than theirs. A bad
  /// item spoils no other: its results are all zeros, and it is among the failures, which are in order.
  [[nodiscard]] std::vector<BatchFailure> compute_var(std::size_t count, const Inputs& inputs,
                                                      const Outputs& outputs);

 private:
  struct State;
  explicit ChainBatch(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace esidh
