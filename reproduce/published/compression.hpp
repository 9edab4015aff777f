#pragma once

#include <array>

// Published figures of Costello, Jao, Longa, Naehrig, Renes and Urbanik, "Efficient compression of SIDH
// public keys" (Eurocrypt 2017), on p751. Times are millions of cycles on one core of an Intel Core i7-4770
// (Haswell).

namespace esidh::reproduce::published::compression {

/// One logarithm with n nested windows: products and squares in Fp, and the table's elements of Fp2.
struct LogarithmRow {
  const char* windows;
  int mul, sqr, table;
};
using LogarithmTable = std::array<LogarithmRow, 5>;

inline constexpr LogarithmTable table1{{{"none", 1116, 138756, 375},
                                        {"19", 1125, 14891, 43},
                                        {"51, 7", 1931, 8847, 25},
                                        {"84, 21, 5", 2150, 7652, 25},
                                        {"114, 35, 11, 3", 3197, 7835, 27}}};
inline constexpr LogarithmTable table2{{{"none", 58077, 28837, 242},
                                        {"15", 8340, 4328, 35},
                                        {"39, 6", 6220, 3512, 22},
                                        {"61, 15, 3", 5320, 3349, 17},
                                        {"79, 26, 8, 3", 5717, 3932, 16}}};

/// Table 3, for Alice and for Bob. The paper names a key's size after the torsion in it; here it is by owner.
inline constexpr int uncompressed_bytes = 564;
inline constexpr std::array compressed_bytes{330, 328};
inline constexpr std::array keygen_and_agreement{80, 92};
inline constexpr std::array compressing{109, 112};
inline constexpr std::array decompressing{42, 34};

}  // namespace esidh::reproduce::published::compression
