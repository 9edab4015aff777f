#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/curve_point.hpp"

namespace esidh {

/// A point of a product of two curves.
using CurvePair = std::array<CurvePoint, 2>;
/// One element of Fp(i) for each of two curves: their A, or the x of a pair. A neutral component has no
/// bytes.
using TwoElements = std::array<Bytes, 2>;

/// The orders of the two generators of a kernel, for a chain of n steps.
enum class ExtraTorsion {
  yes,     ///< They have the order 2^(n + 2), and their multiples by 4 generate the kernel.
  no,      ///< They have the order 2^n.
  detect,  ///< Each kernel may be of either kind, and the time shows which.
};

/// One isogeny between products of curves, which takes any pairs at any time without walking its kernel
/// again.
///
/// It is immutable, so copies are cheap and threads may share one. It may outlive its chain.
class ESIDH_API ProductIsogeny {
 public:
  [[nodiscard]] std::size_t element_size() const;
  /// The A of the codomain's two factors.
  [[nodiscard]] const TwoElements& curves_a() const;
  /// The time shows which components of the images are neutral. Throws Error.
  [[nodiscard]] std::vector<TwoElements> images_x_var(std::span<const CurvePair> points) const;

 private:
  friend class ProductChain;
  struct State;
  explicit ProductIsogeny(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

/// Isogenies of the degree (2^n, 2^n) between products of Montgomery curves over Fp(i), on k cores.
///
/// Opening plans them, so open once and compute many times, from one thread at a time. An element of Fp(i) is
/// encoded as in a public key. Every call throws Error.
class ESIDH_API ProductChain {
 public:
  static constexpr std::size_t max_points = 256;

  struct Image {
    TwoElements curves_a;
    std::vector<TwoElements> points;
  };

  /// The chain has `length` steps, and carries `points` pairs. Of the options, the variant and the model must
  /// have their defaults.
  ProductChain(std::string_view prime, std::size_t length, std::size_t points,
               ExtraTorsion extra_torsion = ExtraTorsion::yes, const Options& options = {},
               const Workbench& workbench = {});
  ProductChain(ProductChain&&) noexcept;
  ProductChain& operator=(ProductChain&&) noexcept;
  ~ProductChain();

  [[nodiscard]] std::size_t element_size() const;
  /// By the last computation.
  [[nodiscard]] int threads_used() const;
  /// Whether the plans served the last kernel. They do not if it has a diagonal step or meets a product on
  /// its way, or if the chain is tiny. A slower walk on one core then takes over.
  [[nodiscard]] bool was_planned() const;
  /// One line for each reason for which its team has been smaller than asked.
  [[nodiscard]] std::vector<std::string> notices() const;

  /// Refuses singular curves, points off their curves, generators of another order, dependent ones and a
  /// kernel that is not isotropic. The error's kind is `not_a_product` if the codomain is a Jacobian. Where
  /// the plans serve, the time shows only that, and which components of the images are neutral.
  Image compute_var(const TwoElements& curves_a, const std::array<CurvePair, 2>& kernel,
                    std::span<const CurvePair> points);
  /// The same isogeny as an object. The chain must have been opened for no points.
  ProductIsogeny make_var(const TwoElements& curves_a, const std::array<CurvePair, 2>& kernel);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace esidh
