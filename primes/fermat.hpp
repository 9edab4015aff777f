#pragma once

#include <gmpxx.h>

#include <map>
#include <memory>
#include <utility>

#include "core/fp_asm/routines.hpp"

namespace esidh::primes {

/// Fermat's test to the base 2, which every odd prime passes and almost no composite. Where p + 1 has zero
/// limbs it runs on generated routines that skip them, made once for each size. One thread uses one.
class FermatTest {
 public:
  bool passes(const mpz_class& n);

 private:
  struct Generated {
    fp_asm::Routines routines;
    std::shared_ptr<const void> code;
  };
  std::map<std::pair<int, int>, Generated> by_shape_;  ///< The key is the limbs and the zero limbs.
};

}  // namespace esidh::primes
