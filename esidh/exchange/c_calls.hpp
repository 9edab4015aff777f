#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <utility>
#include <vector>

#include "core/numbers/constant_time.hpp"
#include "esidh/curve_point.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"

// What all calls of the C API share: they check their pointers, and return a code instead of throwing.

namespace esidh::detail {

/// It has a fixed size, so that reporting an error cannot fail. It holds the longest path and a sentence.
inline thread_local std::array<char, 4608> last_error{};

/// Runs `call`, and turns whatever it throws into a return code and this thread's last error.
template <typename Call>
int guarded(const Call& call) noexcept {
  try {
    call();
    return 0;
  } catch (...) {
    const Error error = support::current_error();
    std::snprintf(last_error.data(), last_error.size(), "%s", error.what());
    return static_cast<int>(error.kind());
  }
}

/// What `call` returns, or zero if it throws.
template <typename Call>
auto value_or_zero(const Call& call) noexcept {
  decltype(call()) value{};
  guarded([&] { value = call(); });
  return value;
}

template <typename T>
T* non_null(T* pointer, const char* name) {
  if (pointer == nullptr) support::fail_input("the argument '{}' is null; pass a valid pointer", name);
  return pointer;
}

template <typename Byte>
std::span<Byte> buffer(Byte* data, std::size_t size, const char* name) {
  return {non_null(data, name), size};
}

/// The same for `count` items that are laid end to end. The pointer may be null if there are none.
template <typename Byte>
std::span<Byte> items(Byte* data, std::size_t count, std::size_t size, const char* name) {
  std::size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX)
    support::fail_input("'{}' cannot hold {} items; pass a smaller count", name, count);
  return count == 0 ? std::span<Byte>() : buffer(data, total, name);
}

inline void require_element_size(std::size_t given, std::size_t needed) {
  if (given != needed) support::fail_input("an element cannot have {} bytes; pass {}", given, needed);
}

/// Copies `count` elements that are laid end to end.
inline std::vector<Bytes> elements(const std::uint8_t* data, std::size_t count, std::size_t size,
                                   const char* name) {
  const auto all = items(data, count, size, name);
  std::vector<Bytes> copies(count);
  for (std::size_t i = 0; i < count; ++i) copies[i].assign(&all[i * size], &all[i * size] + size);
  return copies;
}

/// Copies an x and a y. A null pointer stands for the neutral element.
inline CurvePoint point_or_neutral(const std::uint8_t* data, std::size_t size) {
  return data == nullptr ? CurvePoint() : CurvePoint{{data, data + size}, {data + size, data + 2 * size}};
}

/// The same for a point among others. No curve has the point (0, 1), so that stands for the neutral element.
inline CurvePoint point_in_list(const std::uint8_t* data, std::size_t size) {
  int differences = 0;
  for (std::size_t k = 0; k < 2 * size; ++k) differences |= data[k] ^ (k == size ? 1 : 0);
  return point_or_neutral(core::declassified(differences != 0) ? data : nullptr, size);
}

inline void wipe_pairs(std::span<std::array<CurvePoint, 2>> pairs) {
  for (std::array<CurvePoint, 2>& pair : pairs) {
    for (auto& [x, y] : pair) {
      for (Bytes* bytes : {&x, &y}) core::wipe(bytes->data(), bytes->size());
    }
  }
}

/// Copies pairs that are laid end to end. They are wiped when they go, since a kernel is among them.
struct ListedPairs {
  ListedPairs(std::span<const std::uint8_t> bytes, std::size_t size) : pairs(bytes.size() / (4 * size)) {
    for (std::size_t i = 0; i < 2 * pairs.size(); ++i)
      pairs[i / 2][i % 2] = point_in_list(&bytes[2 * i * size], size);
  }
  ListedPairs(const ListedPairs&) = delete;
  ListedPairs& operator=(const ListedPairs&) = delete;
  ~ListedPairs() { wipe_pairs(pairs); }

  std::vector<std::array<CurvePoint, 2>> pairs;
};

/// Throws the first of a batch's failures, if there is any.
inline void throw_first(std::span<const BatchFailure> failures, std::size_t count) {
  if (failures.empty()) return;
  const auto& [index, error] = failures.front();
  throw Error(error.kind(), fmt::format("item {} (the first of {} refused in {}): {}", index, failures.size(),
                                        count, error.what()));
}

/// It is null if that item did not fail.
inline const Error* error_of(std::span<const BatchFailure> failures, std::size_t index) {
  const auto found = std::ranges::lower_bound(failures, index, {}, &BatchFailure::index);
  return found != failures.end() && found->index == index ? &found->error : nullptr;
}

/// Writes an image that is one or more elements. A point of the kernel has empty ones, and gets zeros and a
/// flag.
inline void write_image(std::span<std::uint8_t> images, std::uint8_t* in_kernel, std::size_t index,
                        std::size_t size, std::initializer_list<const Bytes*> parts) {
  std::uint8_t* out = &images[index * parts.size() * size];
  std::fill_n(out, parts.size() * size, 0);
  for (const Bytes* part : parts) out = std::ranges::copy(*part, out).out;
  if (in_kernel != nullptr) in_kernel[index] = (*parts.begin())->empty() ? 1 : 0;
}

/// Reads the options of a chain.
inline std::pair<Options, Workbench> options_without_keys(const char* words) {
  auto both = Workbench::parse(words == nullptr ? "" : words);
  if (both.first.compress) support::fail_input("a chain has no key to compress; leave that option out");
  if (!both.first.validate)
    support::fail_input("a chain always checks its kernel; leave the option validate out");
  return both;
}

}  // namespace esidh::detail
