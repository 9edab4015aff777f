#include "core/compiler/program.hpp"

namespace esidh::core {

std::int64_t Program::price(int together) const {
  if (code_ == nullptr || sequence_price_ > 0) return together * sequence_price_;
  const fp_asm::Prices& prices = form_->prices();
  const int width = form_->width();
  std::int64_t total = together * (counts_.add * prices.add + counts_.reduce * prices.reduce);
  for (const Products& bundle : bundles_) {
    const auto& by_count = bundle.opcode == Opcode::mul ? prices.mul : prices.sqr;
    const int count = together * bundle.count;
    total += count / width * by_count.at(width) + by_count.at(count % width);
  }
  return total;
}

}  // namespace esidh::core
