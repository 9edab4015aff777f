#include "bench/peers/avxsike_peer.hpp"

#include <array>
#include <cstdint>

#include "bench/peers/peer_library.hpp"
#include "protocol/roles.hpp"

namespace esidh::bench {
namespace {

constexpr std::size_t lanes = 8;
/// In the vectors, an element of Fp has digits of this many bits. Those of a secret have all 64.
constexpr int element_radix = 51;
constexpr int secret_radix = 64;

/// How the numbers of one item are written, in our bytes and in its lane.
struct Shape {
  std::size_t numbers;
  std::size_t bytes;   ///< Each number has this many.
  std::size_t digits;  ///< And this many, of `radix` bits.
  int radix;
};

/// The functions take no lengths, so this has room for the keys of any set.
struct alignas(64) Vectors {
  /// Item i goes to lane i, digit by digit, and every other word becomes 0.
  void deal(std::span<const std::uint8_t> items, const Shape& shape) {
    words.fill(0);
    for (std::size_t number = 0; number < items.size() / shape.bytes; ++number) {
      const std::span bytes = items.subspan(number * shape.bytes, shape.bytes);
      __uint128_t pending = 0;
      int bits = 0;
      for (std::size_t digit = 0, next = 0; digit < shape.digits; ++digit) {
        for (; bits < shape.radix && next < bytes.size(); bits += 8)
          pending |= __uint128_t{bytes[next++]} << bits;
        words.at(place(number, digit, shape)) = pending & ((__uint128_t{1} << shape.radix) - 1);
        pending >>= shape.radix;
        bits -= shape.radix;
      }
    }
  }

  void gather(std::span<std::uint8_t> items, const Shape& shape) const {
    for (std::size_t number = 0; number < items.size() / shape.bytes; ++number) {
      __uint128_t pending = 0;
      int bits = 0;
      std::size_t digit = 0;
      for (std::uint8_t& byte : items.subspan(number * shape.bytes, shape.bytes)) {
        if (bits < 8 && digit < shape.digits) {
          pending += __uint128_t{words.at(place(number, digit++, shape))} << bits;
          bits += shape.radix;
        }
        byte = static_cast<std::uint8_t>(pending);
        pending >>= 8;
        bits -= 8;
      }
    }
  }

  unsigned char* data() { return reinterpret_cast<unsigned char*>(words.data()); }

  /// The numbers are counted through all items.
  static std::size_t place(std::size_t number, std::size_t digit, const Shape& shape) {
    return (number % shape.numbers * shape.digits + digit) * lanes + number / shape.numbers;
  }

  std::array<std::uint64_t, lanes * peer_buffer_size / sizeof(std::uint64_t)> words{};
};

class ForThroughput final : public Implementation {
 public:
  ForThroughput(std::vector<Function> functions, std::size_t prime_bits)
      : functions_(std::move(functions)), prime_bits_(prime_bits) {}

  void compute(std::size_t part, Call& call) override {
    const Shape key = shape_of(protocol::public_key_elements);
    const Shape result = part < alice_derive ? key : shape_of(1);
    // The room for the results tells how many items there are.
    const std::size_t items = call.outputs[0].size() / (result.numbers * result.bytes);
    const std::size_t bytes = call.inputs[0].size() / items;
    secrets_.deal(call.inputs[0], {1, bytes, (bytes + 7) / 8, secret_radix});
    if (part >= alice_derive) keys_.deal(call.inputs[1], key);
    results_.words.fill(0);  // No earlier result may pass.
    functions_.at(part)(std::array{secrets_.data(), keys_.data()}, std::array{results_.data()});
    results_.gather(call.outputs[0], result);
  }

 private:
  /// That of this many elements of Fp2.
  [[nodiscard]] Shape shape_of(std::size_t elements) const {
    return {2 * elements, (prime_bits_ + 7) / 8, (prime_bits_ + element_radix - 1) / element_radix,
            element_radix};
  }

  std::vector<Function> functions_;
  std::size_t prime_bits_;
  Vectors secrets_;
  Vectors keys_;
  Vectors results_;
};

}  // namespace

bool is_avxsike(void* library) { return dlsym(library, "mpi_conv_51to64") != nullptr; }

int avxsike_batch(void* library) {
  return dlsym(library, "EphemeralKeyGenSecAgr_A_parallel") != nullptr ? 0 : lanes;
}

std::unique_ptr<Implementation> open_avxsike_batch(std::vector<Function> functions, std::size_t prime_bits) {
  return std::make_unique<ForThroughput>(std::move(functions), prime_bits);
}

}  // namespace esidh::bench
