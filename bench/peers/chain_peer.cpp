// Peers for a chain, and those of them that have the calls of our C API.

#include "bench/peers/peer.hpp"
#include "bench/peers/peer_library.hpp"
#include "bench/peers/sqisign_peer.hpp"
#include "esidh/esidh.h"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

struct ChainCalls {
  decltype(&esidh_chain_open) open;
  decltype(&esidh_chain_close) close;
  decltype(&esidh_chain_element_size) element_size;
  decltype(&esidh_chain_compute) compute;
  decltype(&esidh_last_error) last_error;  ///< A peer may lack this one.
};

class ChainApiPeer final : public Implementation {
 public:
  ChainApiPeer(std::string path, const ChainCalls& calls, const core::Field& field, const mpz_class& degree,
               int points)
      : path_(std::move(path)), calls_(calls), size_(2 * field.bytes()), chain_(nullptr, calls.close) {
    // The numbers are decimal, so that a peer needs no parser for expressions.
    esidh_chain* opened = nullptr;
    const int status =
        calls.open(&opened, field.prime().get_str().c_str(), degree.get_str().c_str(), points, "cores=1");
    if (status != ESIDH_OK) {
      const char* why = calls.last_error == nullptr ? nullptr : calls.last_error();
      support::fail_input(
          "peer {} returned {} on opening this chain{}; give a prime and a degree that it has", path_, status,
          why == nullptr ? "" : ", with " + support::in_quotes(why));
    }
    chain_.reset(opened);
    if (const std::size_t size = calls.element_size(opened); size != size_) {
      support::refuse("peer {} has elements of {} bytes, not {}; check that it was built for this prime",
                      path_, size, size_);
    }
  }

  void load(const Call& call) override {
    points_x_.clear();
    for (const Bytes& x : std::span(call.inputs).subspan(2))
      points_x_.insert(points_x_.end(), x.begin(), x.end());
    images_x_.assign(points_x_.size(), 0xff);
    in_kernel_.assign(call.inputs.size() - 2, 0);
  }

  void compute(std::size_t /*part*/, Call& call) override {
    require_peer_success(
        path_, calls_.compute(chain_.get(), size_, call.inputs[0].data(), call.inputs[1].data(),
                              points_x_.data(), call.outputs[0].data(), images_x_.data(), in_kernel_.data()));
  }

  void store(Call& call) const override {
    for (std::size_t i = 0; i < in_kernel_.size(); ++i) {
      const auto x = std::span(images_x_).subspan(i * size_, in_kernel_[i] == 0 ? size_ : 0);
      call.outputs.at(i + 1).assign(x.begin(), x.end());
    }
  }

 private:
  std::string path_;
  ChainCalls calls_;
  std::size_t size_;
  std::unique_ptr<esidh_chain, decltype(ChainCalls::close)> chain_;
  Bytes points_x_;
  Bytes images_x_;
  Bytes in_kernel_;
};

}  // namespace

Peer load_chain_peer(const std::string& path, const core::Field& field, const mpz_class& degree, int points) {
  void* library = open_peer_library(path);
  ChainCalls calls{};
  find_symbol(library, "esidh_last_error", calls.last_error);
  // An adapter around SQIsign has both, and is there to be used.
  if (find_symbol(library, "esidh_chain_open", calls.open) &&
      find_symbol(library, "esidh_chain_close", calls.close) &&
      find_symbol(library, "esidh_chain_element_size", calls.element_size) &&
      find_symbol(library, "esidh_chain_compute", calls.compute))
    return {std::make_unique<ChainApiPeer>(path, calls, field, degree, points)};
  if (auto sqisign = open_sqisign_peer(library, path, field, degree))
    return {.code = std::move(sqisign), .projective = true};
  support::fail_input(
      "peer {} computes no chain; give a library with esidh_chain_open, _close, _element_size and _compute, "
      "or with SQIsign's ec_eval_even",
      path);
}

}  // namespace esidh::bench
