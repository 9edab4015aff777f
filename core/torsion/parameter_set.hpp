#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/torsion/basis.hpp"

namespace esidh::core {

/// A well-formed parameter set that cannot be used. Unless it is unsupported, it is mathematically wrong.
class InvalidParameters : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A parameter set that may well be sound, but is beyond what the protocols handle.
class UnsupportedParameters : public InvalidParameters {
 public:
  using InvalidParameters::InvalidParameters;
};

/// A prime, a supersingular curve and a basis for each party, all checked. Immutable.
class ParameterSet {
 public:
  static constexpr int alice = 0;
  static constexpr int bob = 1;

  /// The contents of a parameter file, not checked yet.
  struct Description {
    struct Party {
      mpz_class degree;
      Gaussian xp, xq;
      /// One of these two is needed. A checked set always has x(P - Q).
      std::optional<Gaussian> xpq;
      std::optional<std::array<Gaussian, 2>> ys{};  ///< These are y(P) and y(Q).
    };
    /// y^2 = x^3 + a x^2 + x over Fp, with the x of a point of prime order.
    struct Ecdh {
      mpz_class a, x, order;
    };
    std::string name;
    mpz_class prime;
    Gaussian curve_a;
    std::array<Party, 2> parties;
    Design design = Design::sike;
    std::optional<Ecdh> ecdh{};  ///< Only a hybrid has it.
  };

  /// Throws InvalidParameters.
  explicit ParameterSet(Description description);

  using Degrees = std::array<std::vector<PrimePower>, 2>;
  /// The factors of degrees that the parties may have with this prime. Throws InvalidParameters.
  static Degrees checked_degrees(const mpz_class& p, const std::array<mpz_class, 2>& degrees);

  [[nodiscard]] const Description& description() const { return description_; }
  [[nodiscard]] const mpz_class& prime() const { return description_.prime; }
  /// Its primes are in ascending order.
  [[nodiscard]] const std::vector<PrimePower>& degree(int party) const { return degrees_.at(party); }

  [[nodiscard]] bool is_on_twist(int party) const {
    return core::is_on_twist(prime(), description_.parties.at(party).degree);
  }
  /// The one whose degree is even, or Alice if neither is.
  [[nodiscard]] int even_party() const { return degree(bob).front().ell == 2 ? bob : alice; }

  /// The Q of an even degree must lie above (0, 0). Where the description has it elsewhere, the set is moved
  /// to an isomorphic curve, which changes no j-invariant. The next two then give that curve and the bases on
  /// it.
  [[nodiscard]] bool is_moved() const { return moved_.has_value(); }
  [[nodiscard]] Curve<Fp2> curve(const Field& field) const;
  [[nodiscard]] Basis basis(const Field& field, int party) const;
  /// The basis on the curve of the description.
  [[nodiscard]] Basis given_basis(const Field& field, int party) const;

 private:
  void check_prime() const;
  void check_curve_and_bases();
  void complete_basis(const Field& field, int party);
  void check_cln16(const Field& field) const;
  void check_ecdh(const Field& field, const Description::Ecdh& ecdh) const;

  Description description_;
  /// These are the curve's A, and then x(P), x(Q) and x(P - Q) of each party.
  std::optional<std::array<Gaussian, 7>> moved_;
  Degrees degrees_;
};

/// Written like "2^372*3^239-1".
std::string prime_expression(const mpz_class& p);

}  // namespace esidh::core
