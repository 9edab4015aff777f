#include "core/fp_asm/ifma/generator.hpp"

#include "core/fp_asm/ifma/karatsuba.hpp"

namespace esidh::fp_asm::ifma {

std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits) {
  if (takes_karatsuba(digits)) return Subroutines::finished(std::make_shared<Karatsuba>(digits));
  return Subroutines::finished(std::make_shared<Subroutines>(digits));
}

}  // namespace esidh::fp_asm::ifma
