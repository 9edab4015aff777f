#include "strategies/trees/piece_maker.hpp"

#include <functional>

#include "strategies/tasks/piece_order.hpp"

namespace esidh::strategies {

PieceMaker::PieceMaker(PointMaker& maker, const Task& construct, int shares) : maker_(maker) {
  const auto [kernel, domain, none] = construct.inputs;
  Value steps = babies_ = add(construct, Op::baby_steps, 0, kernel, domain);
  for (int share = 0; share < shares; ++share) {
    steps = add(construct, Op::giant_steps, share, steps, domain);
    powers_.push_back(add(construct, Op::giant_powers, share, steps));
  }
  rest_ = add(construct, Op::rest_steps, 0, kernel, domain);
}

std::vector<Value> PieceMaker::constants() const {
  std::vector<Value> all{babies_};
  all.insert(all.end(), powers_.begin(), powers_.end());
  all.push_back(rest_);
  return all;
}

Value PieceMaker::evaluate(const Task& whole) {
  return evaluated_in_pieces<Value>(whole.inputs[0], constants(), no_value,
                                    std::bind_front(&PieceMaker::add, this, whole));
}

Value PieceMaker::codomain(const Task& whole) {
  const Value polynomials = add(whole, Op::curve_polynomials, 0, babies_);
  const auto product = product_over_shares<Value>(powers_, polynomials, Op::curve_resultant, Op::curve_merge,
                                                  no_value, std::bind_front(&PieceMaker::add, this, whole));
  return add(whole, Op::codomain_large, 0, rest_, whole.inputs[1], product);
}

Value PieceMaker::add(Task like, Op op, int share, Value a, Value b, Value c) {
  like.op = op;
  like.scalar = static_cast<std::int16_t>(share);
  like.inputs = {a, b, c};
  return maker_.add(like);
}

}  // namespace esidh::strategies
