#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "strategies/phase_spec.hpp"

namespace esidh::strategies {

/// The operations, each with its inputs. A task's degree is that of the isogeny or the multiplier; for a
/// comb, it is the base of the digits.
enum class Op : std::uint8_t {
  normalise,        ///< The peer's curve; gives the start curve.
  ladder_double,    ///< [2^i]Q and the start curve.
  ladder_add,       ///< A ladder's two points and [2^i]Q.
  ladder_finish,    ///< A ladder's two points; picks the result.
  comb_add,         ///< A comb's sum.
  comb_finish,      ///< A comb's sum; adds the last window and drops y.
  multiply_first,   ///< A point and the start curve.
  multiply,         ///< A point and its curve.
  construct,        ///< A kernel point and, above degree 4, its curve; gives the isogeny.
  codomain,         ///< An isogeny and, above degree 4, its domain; gives the next curve.
  evaluate,         ///< A point and an isogeny.
  evaluate_packed,  ///< No task has it. It prices each of two evaluations that share the lanes.
  first_evaluate,   ///< A point and the start curve; gives its image under the fixed first isogeny.
  first_codomain,   ///< The start curve; gives that isogeny's codomain, as a start curve.
  base_ladder,      ///< Over Fp: a ladder's two points and its constants.
  base_kernel,      ///< The same; gives the secret point.
  base_affine,      ///< A ladder's two points over Fp; gives the x of the result.
  public_key,       ///< Three points.
  j_invariant,      ///< A curve.
};
inline constexpr int op_count = static_cast<int>(Op::j_invariant) + 1;
inline constexpr int max_degree = 127;

std::string_view to_string(Op op);
/// Such as "ladder_add" or, with a degree, "evaluate_4".
std::string operation_name(Op op, int degree);

/// A task's index stands for its result. Negative values are no input, or one of the graph's givens.
using Value = std::int32_t;
inline constexpr Value no_value = -1;
constexpr Value given_value(int index) { return -2 - index; }
constexpr int given_index(Value value) { return -2 - value; }

struct Task {
  Op op = Op::evaluate;
  std::uint8_t degree = 0;
  /// The curve that it works on, counted in steps from the start; -1 while it makes a kernel generator.
  std::int16_t curve = -1;
  /// Ladders and combs: which of the graph's scalars. Otherwise unused.
  std::int16_t scalar = 0;
  /// Ladders: the bit. Combs: the row. Chains: the multiplications between the kernel generator and it.
  std::int16_t position = 0;
  std::array<Value, 3> inputs{no_value, no_value, no_value};
  /// In a plan: two evaluations of one isogeny that follow each other on a core. Both run when the second is
  /// due.
  enum class Pack : std::uint8_t { none, first, second } pack = Pack::none;

  [[nodiscard]] Op priced_as() const { return pack == Pack::none ? op : Op::evaluate_packed; }
};

/// The low digits of the secret that one ladder or comb uses, on one basis.
struct Scalar {
  Parts basis = 0;  ///< None for the secret of ECDH.
  int ell = 2;
  int digits = 0;  ///< It is m mod ell^digits.
  int shift = 0;   ///< A comb gives [ell^shift](P + [m]Q).

  bool operator==(const Scalar&) const = default;
};

/// An input of the phase.
struct Given {
  enum class Kind {
    peer_curve,
    start_curve,
    basis_q,         ///< Q, of the basis of scalar `index`.
    ladder_start,    ///< P and P - Q, likewise.
    comb_start,      ///< The first sum of scalar `index`.
    base_start,      ///< The two points that its ladder over Fp starts with.
    base_constants,  ///< Their difference, and the curve.
    rider,           ///< Point `index` of those that are carried.
    kernel,          ///< The generator, where no secret point makes it.
  };
  Kind kind = Kind::kernel;
  int index = 0;

  bool operator==(const Given&) const = default;
};

/// Tasks in an order that puts each after its inputs.
struct TaskGraph {
  std::vector<Task> tasks;
  std::vector<Scalar> scalars;
  std::vector<Given> givens;
  /// The results, which keep their storage: the key or the j-invariant, then the x of ECDH. Of
  /// PhaseKind::chain: the last curve, the riders on it, then each part's first leaf and its curve.
  std::vector<Value> outputs;
};

}  // namespace esidh::strategies
