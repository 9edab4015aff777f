#include "strategies/trees/piece_maker.hpp"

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
  const Value point = whole.inputs[0];
  const Value polynomials = add(whole, Op::polynomials, 0, point, babies_);
  return add(whole, Op::evaluate_large, 0, point, rest_,
             product_over_shares(whole, polynomials, Op::resultant, Op::merge));
}

Value PieceMaker::codomain(const Task& whole) {
  const Value polynomials = add(whole, Op::curve_polynomials, 0, babies_);
  return add(whole, Op::codomain_large, 0, rest_, whole.inputs[1],
             product_over_shares(whole, polynomials, Op::curve_resultant, Op::curve_merge));
}

Value PieceMaker::add(Task like, Op op, int share, Value a, Value b, Value c) {
  like.op = op;
  like.scalar = static_cast<std::int16_t>(share);
  like.inputs = {a, b, c};
  return maker_.add(like);
}

/// A share's powers are the first input, so that a scheduler keeps their readers on the core that has them.
Value PieceMaker::product_over_shares(const Task& whole, Value polynomials, Op resultant, Op merge) {
  Value product = no_value;
  for (int share = 0; share < std::ssize(powers_); ++share) {
    const Value own = add(whole, resultant, share, powers_[share], polynomials);
    product = share == 0 ? own : add(whole, merge, share, own, product);
  }
  return product;
}

}  // namespace esidh::strategies
