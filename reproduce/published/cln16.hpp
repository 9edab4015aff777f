#pragma once

#include <array>
#include <string_view>

// Published figures of Costello, Longa and Naehrig, "Efficient algorithms for supersingular isogeny
// Diffie-Hellman", full version. Times are millions of cycles on one core of an Intel Core i7-4770 (Haswell).

namespace esidh::reproduce::published::cln16 {

/// Table 1: the subroutines that have a counterpart here, by the names of OperationRig. A ladder is per bit.
struct Subroutine {
  std::string_view name;
  std::array<std::string_view, 2> operations;  ///< To be added up; the second may be empty.
  int mul, sqr, add, invert;
};
inline constexpr std::array<Subroutine, 14> table1{{
    {"j_inv", {"j_invariant"}, 3, 4, 8, 1},
    {"xDBLADD", {"base_ladder"}, 6, 4, 8, 0},
    {"xADD", {"ladder_add"}, 3, 2, 6, 0},
    {"xDBL, and xDBLe a step", {"multiply_2"}, 4, 2, 4, 0},
    {"LADDER, a bit", {"base_ladder"}, 5, 4, 9, 0},
    {"LADDER_3_pt, a bit", {"ladder_double", "ladder_add"}, 9, 6, 14, 0},
    {"xTPL, and xTPLe a step", {"multiply_3"}, 8, 4, 8, 0},
    {"get_3_isog", {"isogeny_3"}, 3, 3, 8, 0},
    {"eval_3_isog", {"evaluate_3"}, 6, 2, 2, 0},
    {"first_4_isog", {"first_evaluate"}, 4, 2, 9, 0},
    {"get_4_isog", {"isogeny_4"}, 0, 5, 7, 0},
    {"eval_4_isog", {"evaluate_4"}, 9, 1, 6, 0},
    {"secret_pt, after its ladder", {"base_kernel"}, 16, 3, 11, 0},
    {"inv_3_way, and three products", {"public_key"}, 9, 0, 0, 1},
}};

/// Section 4: the relative costs of a multiplication and an evaluation, for Alice and for Bob.
inline constexpr std::array multiplication_cost{258, 278};
inline constexpr std::array evaluation_cost{228, 170};

/// Section 6: multiplications and evaluations in the four phases.
struct Counts {
  int multiplications;
  int evaluations;
};
inline constexpr std::array<Counts, 4> optimal{{{638, 1330}, {811, 1841}, {638, 772}, {811, 1124}}};
inline constexpr std::array<Counts, 4> multiplication_based{
    {{17020, 744}, {28441, 956}, {17020, 186}, {28441, 239}}};

/// Tables 2 and 3: the four phases and their total.
inline constexpr std::array sidh_haswell{46, 52, 44, 50, 192};
inline constexpr std::array hybrid_haswell{52, 58, 50, 57, 217};
inline constexpr int sidh_key_bytes = 564;
inline constexpr int hybrid_key_bytes = 658;

/// Section 9: validating Alice's key and Bob's.
inline constexpr std::array validation_haswell{21, 18};

}  // namespace esidh::reproduce::published::cln16
