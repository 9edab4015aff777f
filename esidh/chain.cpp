#include "esidh/chain.hpp"

#include "esidh/chains/chain_walker.hpp"
#include "esidh/chains/elements.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {

struct __attribute__((visibility("hidden"))) IsogenyChain::State : detail::ChainWalker {
  using ChainWalker::ChainWalker;
};

IsogenyChain::IsogenyChain(std::string_view prime, std::string_view degree, std::size_t points,
                           const Options& options, const Workbench& workbench) try {
  const int carried = protocol::checked_points(points, max_points);
  state_ = std::make_unique<State>(protocol::read_chain_setting(prime, degree, carried, options.model),
                                   options, protocol::Overrides::inside(workbench));
} catch (const std::exception&) {
  support::rethrow_as_error();
}
IsogenyChain::IsogenyChain(IsogenyChain&&) noexcept = default;
IsogenyChain& IsogenyChain::operator=(IsogenyChain&&) noexcept = default;
IsogenyChain::~IsogenyChain() = default;

std::size_t IsogenyChain::element_size() const { return 2 * state_->field().bytes(); }
int IsogenyChain::threads_used() const { return state_->threads_used(); }
std::vector<std::string> IsogenyChain::notices() const try {
  return state_->notices();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

IsogenyChain::Image IsogenyChain::compute_var(std::span<const std::uint8_t> curve_a,
                                              std::span<const std::uint8_t> kernel_x,
                                              const std::vector<Bytes>& points_x) try {
  const int riders = state_->spec().riders;
  if (std::ssize(points_x) != riders) {
    support::fail_input("the chain was opened for {}, not {}; give that many",
                        support::counted(riders, "point"), points_x.size());
  }
  const core::Field& field = state_->field();
  detail::ChainProblem problem{detail::read_curve(field, curve_a),
                               detail::read_element(field, kernel_x, "the kernel generator")};
  for (const Bytes& x : points_x) problem.points.push_back(detail::read_element(field, x, "a point"));

  state_->walk_var(problem);
  std::vector<Bytes> images = problem.written_result_var();
  Bytes codomain_a = std::move(images.front());
  images.erase(images.begin());
  return {std::move(codomain_a), std::move(images), problem.detour.has_value()};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
