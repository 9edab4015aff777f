#include "core/fp_asm/ifma/generator.hpp"

#include "core/fp_asm/ifma/karatsuba.hpp"

namespace esidh::fp_asm::ifma {

std::shared_ptr<const lanes::Compiler> generate_subroutines(const Digits& digits, int width) {
  if (takes_karatsuba(digits)) return Subroutines::finished(std::make_shared<Karatsuba>(digits, width));
  return Subroutines::finished(std::make_shared<Subroutines>(digits, width));
}

}  // namespace esidh::fp_asm::ifma
