// Peers for a chain in dimension two, and those of them that have the calls of our C API.

#include "bench/peers/peer.hpp"
#include "bench/peers/peer_library.hpp"
#include "bench/peers/sqisign_peer.hpp"
#include "esidh/esidh.h"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

struct ProductCalls {
  decltype(&esidh_product_chain_open) open;
  decltype(&esidh_product_chain_close) close;
  decltype(&esidh_product_chain_compute) compute;
};

class ProductApiPeer final : public Implementation {
 public:
  ProductApiPeer(std::string path, const ProductCalls& calls, const core::Field& field,
                 const protocol::ChainSetting& chain)
      : path_(std::move(path)),
        calls_(calls),
        size_(2 * field.bytes()),
        count_(chain.points),
        chain_(nullptr, calls.close) {
    esidh_product_chain* opened = nullptr;
    const int status = calls.open(&opened, field.prime().get_str().c_str(), chain.parts[0].exponent, count_,
                                  chain.shape.extra_torsion ? "cores=1" : "cores=1 extra-torsion=0");
    if (status != ESIDH_OK)
      support::fail_input("peer {} returned {} on opening this chain; give a prime and a degree that it has",
                          path_, status);
    chain_.reset(opened);
  }

  void load(const Call& call) override {
    in_.assign(call.inputs.size() * size_, 0);
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
      std::ranges::copy(call.inputs[i], &in_[i * size_]);
      if (call.inputs[i].empty()) in_[i * size_] = i % 2;  // A neutral component is (0, 1).
    }
    out_.assign((2 + 2 * count_) * size_, 0xff);
    neutral_.assign(2 + 2 * count_, 0);
  }

  void compute(std::size_t /*part*/, Call& /*call*/) override {
    require_peer_success(path_, calls_.compute(chain_.get(), size_, in_.data(), in_.data() + 2 * size_,
                                               in_.data() + 10 * size_, out_.data(), out_.data() + 2 * size_,
                                               neutral_.data() + 2));
  }

  void store(Call& call) const override {
    call.outputs.clear();
    for (std::size_t factor = 0; factor < 2; ++factor) {
      for (std::size_t i = factor; i < neutral_.size(); i += 2) {
        const auto x = std::span(out_).subspan(i * size_, neutral_[i] == 0 ? size_ : 0);
        call.outputs.emplace_back(x.begin(), x.end());
      }
    }
  }

 private:
  std::string path_;
  ProductCalls calls_;
  std::size_t size_;
  std::size_t count_;
  std::unique_ptr<esidh_product_chain, decltype(ProductCalls::close)> chain_;
  Bytes in_;       ///< The curves, the generators and the pairs.
  Bytes out_;      ///< The codomain's curves, and the images.
  Bytes neutral_;  ///< It has a flag for each element of those.
};

}  // namespace

Peer load_product_peer(const std::string& path, const core::Field& field,
                       const protocol::ChainSetting& chain) {
  void* library = open_peer_library(path);
  ProductCalls calls{};
  if (find_symbol(library, "esidh_product_chain_open", calls.open) &&
      find_symbol(library, "esidh_product_chain_close", calls.close) &&
      find_symbol(library, "esidh_product_chain_compute", calls.compute))
    return {std::make_unique<ProductApiPeer>(path, calls, field, chain)};
  if (auto sqisign = open_sqisign_product_peer(library, path, field, chain))
    return {.code = std::move(sqisign), .projective = true};
  support::fail_input(
      "peer {} computes no chain in dimension two; give a library with esidh_product_chain_open, _close and "
      "_compute, or with SQIsign's theta_chain_compute_and_eval",
      path);
}

}  // namespace esidh::bench
