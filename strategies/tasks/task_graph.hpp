#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "strategies/tasks/phase_spec.hpp"

namespace esidh::strategies {

/// The operations, each with what it reads and gives. engine/operations/operation_table.cpp describes them. A
/// task's degree is that of the isogeny or the multiplier; for a comb, it is the base of the digits.
enum class Op : std::uint8_t {
  normalise,        ///< A given curve -> the start curve.
  ladder_double,    ///< [2^i]Q, the start curve -> [2^(i + 1)]Q.
  ladder_add,       ///< A ladder's two points, [2^i]Q -> its next two points.
  ladder_finish,    ///< A ladder's two points -> the one that is its result.
  comb_add,         ///< A comb's sum -> that sum with one more window.
  comb_merge,       ///< The sums of two branches of a comb -> their sum.
  comb_finish,      ///< A comb's sum -> that sum with the last window, and without y.
  multiply_first,   ///< A point, the start curve -> its multiple.
  multiply,         ///< A point, its curve -> its multiple.
  construct,        ///< A kernel's generator, above degree 4 its curve -> the isogeny.
  codomain,         ///< An isogeny, above degree 4 its domain -> the next curve.
  evaluate,         ///< A point, an isogeny -> the image.
  evaluate_packed,  ///< No task has it. It prices each evaluation of a full pack.
  first_evaluate,   ///< A point, the start curve -> its image under the fixed first isogeny.
  first_codomain,   ///< The start curve -> that isogeny's codomain, as a start curve.
  base_ladder,      ///< A ladder's two points over Fp, its constants -> its next two points.
  base_kernel,      ///< The same -> the secret point.
  base_affine,      ///< A ladder's two points over Fp -> the x of its result.
  affine_riders,    ///< Three points -> their x.
  j_invariant,      ///< A curve -> its j-invariant.
  // An isogeny of a large degree has these pieces in the place of construct, evaluate and codomain.
  baby_steps,         ///< A kernel's generator, its curve -> the baby steps.
  giant_steps,        ///< The baby steps or a share of the giant steps, the curve -> the next share.
  giant_powers,       ///< A share -> what the polynomials read of it.
  rest_steps,         ///< A kernel's generator, its curve -> the kernel's points that those steps leave out.
  polynomials,        ///< A point, the baby steps -> the point's polynomials.
  resultant,          ///< A share's powers, a point's polynomials -> the product of their values.
  merge,              ///< Two such products -> their product.
  evaluate_large,     ///< A point, the rest, the product over all shares -> the image.
  curve_polynomials,  ///< The baby steps -> the codomain's polynomials.
  curve_resultant,    ///< These two are as for a point.
  curve_merge,
  codomain_large,  ///< The rest, the domain, the product over all shares -> the next curve.
  count,
};

/// Whether it is an evaluation, or a piece of one.
constexpr bool evaluates(Op op) {
  return op == Op::evaluate || (op >= Op::polynomials && op <= Op::evaluate_large);
}

/// A pack is a *host* and its *guests*. This gives the operation of a host's guests, or Op::count if it has
/// none.
constexpr Op guest_of(Op host) {
  if (host == Op::evaluate || host == Op::multiply || host == Op::codomain) return Op::evaluate;
  if (host == Op::ladder_add) return Op::ladder_double;
  return host == Op::comb_add || host == Op::multiply_first ? host : Op::count;
}

/// A task's index stands for its result. Negative values are no input, or one of the graph's givens.
using Value = std::int32_t;
inline constexpr Value no_value = -1;
constexpr Value given_value(int index) { return -2 - index; }
constexpr int given_index(Value value) { return -2 - value; }

struct Task {
  Op op = Op::evaluate;
  std::int32_t degree = 0;
  /// The curve that it works on, counted in steps from the start; -1 while it makes a kernel generator.
  std::int16_t curve = -1;
  /// For a ladder or a comb, this says which of the graph's scalars it uses. For a piece, it is the share.
  std::int16_t scalar = 0;
  /// This is a ladder's bit, a comb's row, or the number of multiplications since the generator.
  std::int16_t position = 0;
  std::array<Value, 3> inputs{no_value, no_value, no_value};
  /// In a plan, independent tasks of one degree that follow each other on a core can be a pack. They all run
  /// when the last is due, which is the host.
  enum class Pack : std::uint8_t { none, deferred, last } pack = Pack::none;
  std::uint8_t pack_size = 1;
  Op host = Op::evaluate;  ///< In a pack, this is the operation of its host.
  /// In a chain, the tree whose generator the point comes from. The carried points count on after the parts.
  std::int16_t origin = 0;

  [[nodiscard]] Op priced_as() const { return pack == Pack::none ? op : Op::evaluate_packed; }
};

/// The low digits of the secret that one ladder or comb uses, on one basis.
struct Scalar {
  Parts basis{};  ///< It is empty for the side ladder, which has a secret of its own.
  int ell = 2;
  int digits = 0;   ///< It is m mod ell^digits.
  int shift = 0;    ///< A comb gives [ell^shift](P + [m]Q).
  Parts modulus{};  ///< If a ladder has any parts here, it takes the bits of m modulo those instead.

  bool operator==(const Scalar&) const = default;
};

/// An input of the phase.
struct Given {
  enum class Kind {
    given_curve,
    start_curve,
    basis_q,         ///< Q, of the basis of scalar `index`.
    ladder_start,    ///< P and P - Q, likewise.
    comb_start,      ///< The first sum of scalar `index`.
    comb_branch,     ///< That of a further branch.
    base_start,      ///< The two points that its ladder over Fp starts with.
    base_constants,  ///< Their difference, and the curve.
    rider,           ///< Point `index` of those that are carried.
    side_point,      ///< Side point `index`.
    kernel,          ///< The generator, where no secret point makes it.
  };
  Kind kind = Kind::kernel;
  int index = 0;
  int weight = 1;  ///< A comb's branch starts at this multiple of its P.

  bool operator==(const Given&) const = default;
};

/// Tasks in an order that puts each after its inputs.
struct TaskGraph {
  std::vector<Task> tasks;
  std::vector<Scalar> scalars;
  std::vector<Given> givens;
  /// The results that PhaseSpec describes. They keep their storage.
  std::vector<Value> outputs;
  std::vector<PrimePower> parts{};  ///< They are those of the PhaseSpec, which a scalar's basis refers to.
  bool one_tree = false;            ///< So is this.
};

}  // namespace esidh::strategies
