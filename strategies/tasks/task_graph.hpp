#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "strategies/tasks/phase_spec.hpp"

namespace esidh::strategies {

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
  bool one_tree = false;            ///< So are these.
  int dimension = 1;
};

}  // namespace esidh::strategies
