#include "strategies/tasks/phase_spec.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace esidh::strategies {

std::vector<PrimePower> chosen_from(const std::vector<PrimePower>& parts, const Parts& which) {
  std::vector<PrimePower> chosen;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (which[part]) chosen.push_back(parts[part]);
  }
  return chosen;
}

std::vector<int> step_degrees(const std::vector<PrimePower>& parts, int dimension) {
  std::vector<int> degrees;
  for (const PrimePower& part : parts) {
    const StepRun run = run_of(part, dimension);
    for (int step = 0; step < run.count; ++step) degrees.push_back(run.degree_of(step));
  }
  return degrees;
}

std::vector<int> first_steps(const std::vector<PrimePower>& parts, int dimension) {
  std::vector<int> firsts{0};
  for (const PrimePower& part : parts) firsts.push_back(firsts.back() + run_of(part, dimension).count);
  return firsts;
}

std::vector<int> tree_starts(const PhaseSpec& spec) {
  const std::vector<int> firsts = first_steps(spec.parts, spec.dimension);
  return spec.one_tree ? std::vector{0, firsts.back()} : firsts;
}

PhaseSpec reordered(const PhaseSpec& spec, const std::vector<int>& order) {
  const auto renumber = [&](Parts& parts) {
    const Parts before = std::exchange(parts, {});
    for (std::size_t i = 0; i < order.size(); ++i) parts[i] = before[order[i]];
  };
  PhaseSpec walked = spec;
  for (std::size_t i = 0; i < order.size(); ++i) walked.parts[i] = spec.parts[order[i]];
  for (std::size_t i = 0; i < spec.kernels.size(); ++i)
    renumber((walked.kernels[i] = spec.kernels[order[i]]).cofactor);
  for (SecretPoint& point : walked.points) {
    renumber(point.basis);
    renumber(point.residue);
  }
  return walked;
}

std::vector<PrimePower> from_the_smallest(std::vector<PrimePower> parts) {
  std::ranges::sort(parts, {}, &PrimePower::ell);
  return parts;
}

int residue_bits(const std::vector<PrimePower>& modulus) {
  return core::bit_length(core::Factored{modulus}.value() - 1);
}

int comb_width(int ell) {
  // A row has an entry for every second value of a window. Longer rows crowd the cache, which takes as much
  // time as their fewer additions save.
  constexpr int most_values = 49;
  int width = 1;
  for (int values = ell; values <= most_values / ell; values *= ell) ++width;
  return width;
}

}  // namespace esidh::strategies
