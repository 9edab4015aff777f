#pragma once

namespace esidh::core {

/// How the square-root Velu formulas cover half of a kernel, whose generator is K. The baby steps are K, 3K
/// and so on up to (2b - 1)K, and the giant steps are 2bK, 6bK, 10bK and so on. Their sums and differences
/// are the first odd multiples of K. The other odd ones are the negatives of 2K, 4K and so on: the rest.
struct KernelLayout {
  /// The layout for an odd prime that takes the least work and waiting, by counts of products. It is the same
  /// on every back end.
  static KernelLayout for_degree(int degree);

  int babies = 0;  ///< It is 2 less than a power of 2.
  int shares = 0;  ///< The giant steps come in this many equal shares. A degree below 11 has none.
  int giants = 0;  ///< Each share has this many.
  int rest = 0;
};

}  // namespace esidh::core
