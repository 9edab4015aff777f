#pragma once

#include <cstddef>
#include <vector>

#include "esidh/context.hpp"

namespace esidh::bench {

/// One part of a job, in bytes. The lists are in the order of the arguments of the C API:
///
/// | Part | Inputs | Outputs |
/// |---|---|---|
/// | A key generation | The secret | The public key |
/// | An agreement | The secret, the other party's key | The shared secret |
/// | SIKE's key generation | | The public key, the secret key |
/// | Its encapsulation | The public key | The ciphertext, the shared secret |
/// | Its decapsulation | The ciphertext, the secret key | The shared secret |
/// | A chain | The curve's A, the kernel's x, and each point's x | The codomain's A, and each image's x |
/// | In dimension two | Both A, then x1, y1, x2, y2 of each generator and pair | A chain's, for each factor |
///
/// A batch has its items end to end, and a point at infinity has no bytes.
struct Call {
  std::vector<Bytes> inputs{};
  std::vector<Bytes> outputs{};
};

/// Code that does a job: this library's, or a peer's. Only compute() is timed. Every call throws Error.
class Implementation {
 public:
  virtual ~Implementation() = default;

  /// Lets code with a form of its own convert the inputs.
  virtual void load(const Call& /*call*/) {}
  /// The outputs have their sizes already.
  virtual void compute(std::size_t part, Call& call) = 0;
  /// Lets code with a form of its own convert the outputs.
  virtual void store(Call& /*call*/) const {}

  /// Gives null for a peer, and for a job that has none.
  [[nodiscard]] virtual const Context* context() const { return nullptr; }
  /// Gives the threads of the last computation, or 0 where that cannot be known.
  [[nodiscard]] virtual int threads_used() const {
    return context() == nullptr ? 0 : context()->threads_used();
  }

  /// Makes all three calls, and returns the outputs.
  std::vector<Bytes> answer(std::size_t part, Call call) {
    load(call);
    compute(part, call);
    store(call);
    return std::move(call.outputs);
  }
};

}  // namespace esidh::bench
