#pragma once

#include <vector>

namespace esidh::strategies {

/// One prime power of a party's degree. Its isogeny is a chain of steps of degree `ell`; for 2, of degree
/// 4, after one of degree 2 if the exponent is odd.
struct Part {
  int ell = 0;
  int exponent = 0;

  [[nodiscard]] int steps() const { return ell == 2 ? (exponent + 1) / 2 : exponent; }
  [[nodiscard]] int step_degree(int step) const {
    return ell != 2 || (step == 0 && exponent % 2 == 1) ? ell : 4;
  }
  /// The degree of all steps but perhaps the first.
  [[nodiscard]] int main_degree() const { return ell == 2 ? 4 : ell; }
  /// The exponent of the order of a point that generates the kernel of the first `count` steps.
  [[nodiscard]] int digits_of(int count) const { return ell == 2 ? 2 * count - exponent % 2 : count; }

  bool operator==(const Part&) const = default;
};

/// A set of parts: bit i stands for part i.
using Parts = unsigned;

/// P + [m mod residue]Q, where P and Q are a basis of the torsion of the parts in `basis`.
struct SecretPoint {
  Parts basis = 0;
  Parts residue = 0;

  bool operator==(const SecretPoint&) const = default;
};

/// The kernel of a chain: a secret point, times the parts in `cofactor`, through the chains before it.
struct Kernel {
  int point = 0;
  Parts cofactor = 0;

  bool operator==(const Kernel&) const = default;
};

enum class PhaseKind {
  keygen,     ///< Fixed bases; the three riders become the key.
  agreement,  ///< The basis comes with the peer's key; the result is a j-invariant.
  chain,      ///< The curve, the kernel and the riders are given; the results are the graph's outputs.
  ecdh,       ///< Nothing but the ladder of `ecdh_bits`.
  bare,       ///< The literature's problem: the kernel is given, and an isogeny is there once its leaf is.
};

/// What a phase computes. Nothing in it depends on a secret.
struct PhaseSpec {
  PhaseKind kind = PhaseKind::bare;
  std::vector<Part> parts;  ///< In the order walked.
  std::vector<SecretPoint> points;
  std::vector<Kernel> kernels;  ///< One for each part.
  int carried = 0;              ///< The riders of PhaseKind::chain.
  /// CLN16: a fixed 4-isogeny, which needs no kernel, comes before the power of 2 in `parts`.
  bool first_isogeny = false;
  /// CLN16: the secret point comes from a ladder over Fp.
  bool base_field_kernel = false;
  int ecdh_bits = 0;  ///< The length of an independent ladder over Fp, for a second secret.
  /// With a compressed key, the basis has these parts in its order too, and each secret point is multiplied
  /// by them.
  std::vector<Part> surplus{};

  /// The points that are taken to the last curve.
  [[nodiscard]] int riders() const { return kind == PhaseKind::keygen ? 3 : carried; }
  bool operator==(const PhaseSpec&) const = default;
};

/// The bit length of the largest residue modulo these prime powers.
int residue_bits(const std::vector<Part>& modulus);

/// How many base-ell digits of the secret one window of a comb takes.
int comb_width(int ell);

}  // namespace esidh::strategies
