#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/context.hpp"

namespace esidh {

/// One isogeny of smooth degree between Montgomery curves y^2 = x^3 + Ax^2 + x over Fp(i), on k cores.
///
/// Opening plans it, so open once and compute many times, from one thread at a time. An element of Fp(i) is
/// encoded as in a public key. The steps go from the smallest prime to the largest. Every call throws Error.
class ESIDH_API IsogenyChain {
 public:
  static constexpr std::size_t max_points = 256;

  struct Image {
    Bytes curve_a;
    std::vector<Bytes> points;  ///< Their x; empty for a point of the kernel.
    /// The kernel held (0, 0), so the chain first moved to another Montgomery curve.
    bool changed_model = false;
  };

  /// `prime` and `degree` are expressions such as "5*2^248-1". The degree has only primes up to 2^17 and
  /// divides p^2 - 1. The chain carries `points` points. Of the options, the variant must be automatic.
  IsogenyChain(std::string_view prime, std::string_view degree, std::size_t points,
               const Options& options = {}, const Workbench& workbench = {});
  IsogenyChain(IsogenyChain&&) noexcept;
  IsogenyChain& operator=(IsogenyChain&&) noexcept;
  ~IsogenyChain();

  [[nodiscard]] std::size_t element_size() const;
  /// By the last computation.
  [[nodiscard]] int threads_used() const;
  /// One line for each reason for which its team has been smaller than asked.
  [[nodiscard]] std::vector<std::string> notices() const;

  /// Refuses a singular curve, and a kernel generator whose order is not exactly the degree. Of a sound
  /// kernel, the time shows only whether it holds (0, 0), which takes twice as long, and which of the points
  /// are in it.
  Image compute_var(std::span<const std::uint8_t> curve_a, std::span<const std::uint8_t> kernel_x,
                    const std::vector<Bytes>& points_x);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace esidh
