#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <vector>

#include "strategies/tasks/op.hpp"
#include "strategies/tasks/step_kinds.hpp"

namespace esidh::strategies {

/// A set of parts: bit i stands for part i. The product of the first 448 primes is longer than any degree.
using Parts = std::bitset<448>;
inline Parts only(std::size_t part) { return Parts().set(part); }
inline Parts first_parts(std::size_t count) { return ~(~Parts() << count); }
/// The members of a set.
std::vector<PrimePower> chosen_from(const std::vector<PrimePower>& parts, const Parts& which);

/// P + [m mod residue]Q, where P and Q are a basis of the torsion of the parts in `basis`.
struct SecretPoint {
  Parts basis{};
  Parts residue{};

  bool operator==(const SecretPoint&) const = default;
};

/// The kernel of a chain: a secret point, times the parts in `cofactor`, through the chains before it.
struct Kernel {
  int point = 0;
  Parts cofactor{};

  bool operator==(const Kernel&) const = default;
};

/// What a phase starts from.
enum class Start {
  fixed_basis,  ///< The curve and the basis are known when the plan is bound, so tables can be made for them.
  given_basis,  ///< They come with each run.
  given_kernel,  ///< The curve and the kernel's generator come with each run, and there is no secret point.
  bare,  ///< This is the literature's problem: the generator is given, and an isogeny is there once its leaf
         ///< is.
  none,  ///< There is no chain, only the side ladder.
};

/// What a phase makes of the end of its chain. These are the first of the graph's outputs.
enum class Finish {
  none,
  affine_riders,  ///< One output: the x of each of three riders.
  j_invariant,    ///< One output: that of the last curve.
  image,      ///< The last curve and each rider on it, and then each part's first leaf and the curve of that
              ///< leaf.
  last_step,  ///< The last isogeny and each rider on its domain, and then the first leaf and the last.
};

/// An isogeny that needs no kernel. It comes before the first part, and takes so many digits of its order.
struct FixedStep {
  Op evaluate;
  Op codomain;
  int digits;

  bool operator==(const FixedStep&) const = default;
};

/// A left-to-right ladder: one task for each bit of a secret, and one that takes out the result.
struct PlainLadder {
  Op step;
  Op finish;
  int bits = 0;  ///< It is 0 if the secret is that of the first part.

  bool operator==(const PlainLadder&) const = default;
};

/// What a phase computes. Nothing in it depends on a secret.
struct PhaseSpec {
  Start start = Start::bare;
  std::vector<PrimePower> parts{};  ///< They are walked in this order.
  std::vector<SecretPoint> points{};
  std::vector<Kernel> kernels{};  ///< There is one for each part.
  int riders = 0;                 ///< This many given points are taken to the last curve.
  Finish finish = Finish::none;
  std::optional<FixedStep> fixed_step{};
  /// It makes the secret point, in the place of combs and right-to-left ladders.
  std::optional<PlainLadder> kernel_ladder{};
  /// It has a curve and a secret of its own, and its result is the last output.
  std::optional<PlainLadder> side_ladder{};
  /// The order of the basis has these factors too, and each secret point is multiplied by them.
  std::vector<PrimePower> surplus{};
  /// Each is a given point on the start curve, which is multiplied by these powers in turn. The multiples are
  /// the outputs after the j-invariant.
  std::vector<std::vector<PrimePower>> side_points{};
  /// The next output is the generator of the first step's kernel. If the degree is 2^e, [2^(e - 1)]Q follows.
  bool shows_kernel = false;
  bool has_combs = true;  ///< A fixed basis can have their tables.
  /// The planner may walk the parts in another order, and drop cofactors that the earlier steps clear.
  bool is_free = false;
  bool searches_order = true;  ///< Without this, it tries only the two sorted orders.
  /// The last outputs are what an evaluation reads of each step in turn: its isogeny or, if it is in pieces,
  /// its baby steps, each share's powers and its rest.
  bool keeps_steps = false;

  int dimension = 1;
  /// It turns a given curve into the start curve. Without it, those are the same.
  std::optional<Op> preparation = Op::normalise;

  // The planner sets these three.
  bool comb_trees = false;  ///< Long combs are summed as trees.
  /// One tree spans the steps of all parts. Its generator is the given one, or the only secret point.
  bool one_tree = false;
  /// The isogenies of these degrees are computed in pieces, with so many shares of giant steps.
  std::map<int, int> shares{};

  [[nodiscard]] StepRun run(std::size_t part) const { return run_of(parts[part], dimension); }
  bool operator==(const PhaseSpec&) const = default;
};

/// The degree of each step, with the steps of all parts numbered as one chain.
std::vector<int> step_degrees(const std::vector<PrimePower>& parts, int dimension = 1);
/// The number of each part's first step in that chain, and then the number of all steps.
std::vector<int> first_steps(const std::vector<PrimePower>& parts, int dimension = 1);
/// The same for the trees, of which each part has its own unless there is one for all.
std::vector<int> tree_starts(const PhaseSpec& spec);
/// The same phase with its parts in another order. Part order[i] becomes part i.
PhaseSpec reordered(const PhaseSpec& spec, const std::vector<int>& order);
/// The parts in ascending order of their primes, in which users give their lists.
std::vector<PrimePower> from_the_smallest(std::vector<PrimePower> parts);

/// The bit length of the largest residue modulo these prime powers.
int residue_bits(const std::vector<PrimePower>& modulus);

/// How many base-ell digits of the secret one window of a comb takes.
int comb_width(int ell);

}  // namespace esidh::strategies
