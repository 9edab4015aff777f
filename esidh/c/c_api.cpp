// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "core/numbers/expression.hpp"
#include "esidh/esidh.hpp"
#include "esidh/exchange/c_calls.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

struct esidh_context {
  esidh::Context context;
  std::string notices;
  std::string description{};
  std::optional<esidh::Kem> kem{};              ///< It is made at its first use.
  std::vector<esidh::BatchFailure> failures{};  ///< They are those of the last batch.
};

using esidh::detail::buffer;
using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;

namespace {

using esidh::Error;

static_assert(ESIDH_OK == 0);
static_assert(ESIDH_REFUSED == static_cast<int>(Error::Kind::refused));
static_assert(ESIDH_BAD_INPUT == static_cast<int>(Error::Kind::bad_input));
static_assert(ESIDH_INTERNAL == static_cast<int>(Error::Kind::internal));

template <typename Handle>
auto& context_of(Handle* handle) {
  return non_null(handle, "context")->context;
}

/// Checks the buffer for a result of `needed` bytes, which the C++ API would return by value.
std::uint8_t* exact_buffer(std::uint8_t* data, std::size_t size, std::size_t needed, const char* name) {
  if (size != needed) {
    throw Error(Error::Kind::bad_input,
                fmt::format("the buffer '{}' has {} bytes; pass one of {}", name, size, needed));
  }
  return non_null(data, name);
}

template <typename Batch>
int guarded_batch(esidh_context* handle, std::size_t count, const Batch& batch) noexcept {
  return guarded([&] {
    non_null(handle, "context")->failures.clear();
    handle->failures = batch(handle->context);
    esidh::detail::throw_first(handle->failures, count);
  });
}

esidh::Kem& kem_of(esidh_context* handle) {
  esidh::Context& context = context_of(handle);
  return handle->kem ? *handle->kem : handle->kem.emplace(context);
}

std::size_t kem_size(const esidh_context* handle, std::size_t esidh::Kem::Sizes::* member) {
  return value_or_zero([&] { return esidh::Kem::sizes_for(context_of(handle).parameters()).*member; });
}

esidh::Parameters set_named(std::string_view params) {
  // A path may start with a brace too, but hardly holds a quote then.
  const bool is_text = esidh::support::trimmed(esidh::support::without_bom(params)).starts_with('{') &&
                       params.find('"') != params.npos;
  return is_text ? esidh::Parameters::from_json(params) : esidh::Parameters::load(params);
}

nlohmann::json described(const esidh::Parameters& set) {
  nlohmann::json variants = nlohmann::json::array();
  for (const esidh::Variant variant : set.variants()) variants.push_back(to_string(variant));
  return {{"name", set.name()},
          {"bits", set.prime_bits()},
          {"prime", set.prime()},
          {"alice_degree", set.degree(esidh::Role::alice)},
          {"bob_degree", set.degree(esidh::Role::bob)},
          {"variants", variants},
          {"notices", set.notices()},
          {"file", set.to_json()}};
}

/// A notice may quote a path, which need not be UTF-8.
std::string text_of(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

esidh::Role role_of(int role) {
  if (role != ESIDH_ALICE && role != ESIDH_BOB) {
    throw Error(Error::Kind::bad_input, fmt::format("{} is not a role; pass ESIDH_ALICE or ESIDH_BOB", role));
  }
  return role == ESIDH_ALICE ? esidh::Role::alice : esidh::Role::bob;
}

}  // namespace

int esidh_open(esidh_context** out, const char* params, const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench] = esidh::Workbench::parse(options == nullptr ? "" : options);
    const auto parameters = set_named(non_null(params, "params"));
    *out = new esidh_context{esidh::Context(parameters, parsed, workbench), {}};
  });
}

void esidh_close(esidh_context* context) { delete context; }

const char* esidh_last_error() { return esidh::detail::last_error.data(); }

int esidh_describe_set(const char* params, const char** json) {
  thread_local std::string description;
  return guarded([&] {
    *non_null(json, "json") = nullptr;
    description = text_of(described(set_named(non_null(params, "params"))));
    *json = description.c_str();
  });
}

const char* esidh_describe(esidh_context* context) {
  return value_or_zero([&] {
    const esidh::Options& options = context_of(context).options();
    context->description = text_of({{"set", described(context->context.parameters())},
                                    {"variant", to_string(options.variant)},
                                    {"cores", options.cores},
                                    {"schedule", to_string(options.schedule)},
                                    {"model", to_string(options.model)},
                                    {"backend", to_string(options.backend)},
                                    {"compress", options.compress},
                                    {"validate", options.validate},
                                    {"fallback", options.fallback.value_or(false)}});
    return context->description.c_str();
  });
}

int esidh_read_integer(const char* expression, uint8_t* value, size_t size) {
  return guarded([&] {
    const auto bits = static_cast<int>(8 * std::min<std::size_t>(size, std::size_t{1} << 20));
    const mpz_class n = esidh::core::read_positive(non_null(expression, "expression"), bits);
    std::ranges::fill(buffer(value, size, "value"), 0);
    mpz_export(value, nullptr, -1, 1, 0, 0, n.get_mpz_t());
  });
}

size_t esidh_secret_size(const esidh_context* context, int role) {
  return value_or_zero([&] { return context_of(context).secret_size(role_of(role)); });
}

size_t esidh_public_key_size(const esidh_context* context, int owner) {
  return value_or_zero([&] { return context_of(context).public_key_size(role_of(owner)); });
}

size_t esidh_shared_size(const esidh_context* context) {
  return value_or_zero([&] { return context_of(context).shared_size(); });
}

int esidh_random_secret(const esidh_context* context, int role, uint8_t* secret, size_t secret_size) {
  return guarded([&] {
    const esidh::Secret drawn = context_of(context).random_secret(role_of(role));
    if (secret_size != drawn.bytes().size()) {
      throw Error(Error::Kind::bad_input,
                  fmt::format("the buffer for the secret has {} bytes; pass one of {} (esidh_secret_size)",
                              secret_size, drawn.bytes().size()));
    }
    std::copy_n(drawn.bytes().data(), secret_size, non_null(secret, "secret"));
  });
}

int esidh_keygen(esidh_context* context, int role, const uint8_t* secret, size_t secret_size,
                 uint8_t* public_key, size_t public_key_size) {
  return guarded([&] {
    context_of(context).keygen(role_of(role), buffer(secret, secret_size, "secret"),
                               buffer(public_key, public_key_size, "public_key"));
  });
}

int esidh_derive(esidh_context* context, int role, const uint8_t* secret, size_t secret_size,
                 const uint8_t* peer_key, size_t peer_key_size, uint8_t* shared, size_t shared_size) {
  return guarded([&] {
    context_of(context).derive(role_of(role), buffer(secret, secret_size, "secret"),
                               buffer(peer_key, peer_key_size, "peer_key"),
                               buffer(shared, shared_size, "shared"));
  });
}

int esidh_keygen_batch(esidh_context* context, int role, size_t count, const uint8_t* secrets,
                       size_t secret_size, uint8_t* public_keys, size_t public_key_size) {
  return guarded_batch(context, count, [&](esidh::Context& own) {
    return own.keygen_batch(role_of(role), count, items(secrets, count, secret_size, "secrets"),
                            items(public_keys, count, public_key_size, "public_keys"));
  });
}

int esidh_derive_batch(esidh_context* context, int role, size_t count, const uint8_t* secrets,
                       size_t secret_size, const uint8_t* peer_keys, size_t peer_key_size, uint8_t* shared,
                       size_t shared_size) {
  return guarded_batch(context, count, [&](esidh::Context& own) {
    return own.derive_batch(role_of(role), count, items(secrets, count, secret_size, "secrets"),
                            items(peer_keys, count, peer_key_size, "peer_keys"),
                            items(shared, count, shared_size, "shared"));
  });
}

const char* esidh_batch_error(const esidh_context* context, size_t index) {
  const Error* const error = context == nullptr ? nullptr : esidh::detail::error_of(context->failures, index);
  return error == nullptr ? nullptr : error->what();
}

int esidh_validate(esidh_context* context, int owner, const uint8_t* public_key, size_t public_key_size) {
  return guarded([&] {
    context_of(context).validate(role_of(owner), buffer(public_key, public_key_size, "public_key"));
  });
}

int esidh_compress(esidh_context* context, int owner, const uint8_t* public_key, size_t public_key_size,
                   uint8_t* compressed, size_t compressed_size) {
  return guarded([&] {
    esidh::Context& own = context_of(context);
    const esidh::Bytes key = own.compress(role_of(owner), buffer(public_key, public_key_size, "public_key"));
    std::ranges::copy(key, exact_buffer(compressed, compressed_size, key.size(), "compressed"));
  });
}

size_t esidh_kem_public_key_size(const esidh_context* context) {
  return kem_size(context, &esidh::Kem::Sizes::public_key);
}

size_t esidh_kem_secret_key_size(const esidh_context* context) {
  return kem_size(context, &esidh::Kem::Sizes::secret_key);
}

size_t esidh_kem_ciphertext_size(const esidh_context* context) {
  return kem_size(context, &esidh::Kem::Sizes::ciphertext);
}

size_t esidh_kem_shared_size(const esidh_context* context) {
  return kem_size(context, &esidh::Kem::Sizes::shared);
}

int esidh_kem_keygen(esidh_context* context, uint8_t* public_key, size_t public_key_size, uint8_t* secret_key,
                     size_t secret_key_size) {
  return guarded([&] {
    esidh::Kem& kem = kem_of(context);
    auto* public_out = exact_buffer(public_key, public_key_size, kem.sizes().public_key, "public_key");
    auto* secret_out = exact_buffer(secret_key, secret_key_size, kem.sizes().secret_key, "secret_key");
    const esidh::Kem::KeyPair keys = kem.keygen();
    std::ranges::copy(keys.public_key, public_out);
    std::ranges::copy(keys.secret_key.bytes(), secret_out);
  });
}

int esidh_kem_encaps(esidh_context* context, const uint8_t* public_key, size_t public_key_size,
                     uint8_t* ciphertext, size_t ciphertext_size, uint8_t* shared, size_t shared_size) {
  return guarded([&] {
    esidh::Kem& kem = kem_of(context);
    auto* ciphertext_out = exact_buffer(ciphertext, ciphertext_size, kem.sizes().ciphertext, "ciphertext");
    auto* shared_out = exact_buffer(shared, shared_size, kem.sizes().shared, "shared");
    const auto sent = kem.encapsulate(buffer(public_key, public_key_size, "public_key"));
    std::ranges::copy(sent.ciphertext, ciphertext_out);
    std::ranges::copy(sent.shared.bytes(), shared_out);
  });
}

int esidh_kem_decaps(esidh_context* context, const uint8_t* secret_key, size_t secret_key_size,
                     const uint8_t* ciphertext, size_t ciphertext_size, uint8_t* shared, size_t shared_size) {
  return guarded([&] {
    esidh::Kem& kem = kem_of(context);
    auto* shared_out = exact_buffer(shared, shared_size, kem.sizes().shared, "shared");
    const esidh::Secret received = kem.decapsulate(buffer(secret_key, secret_key_size, "secret_key"),
                                                   buffer(ciphertext, ciphertext_size, "ciphertext"));
    std::ranges::copy(received.bytes(), shared_out);
  });
}

int esidh_kem_validate_secret_key(esidh_context* context, const uint8_t* secret_key, size_t secret_key_size) {
  return guarded(
      [&] { kem_of(context).validate_secret_key(buffer(secret_key, secret_key_size, "secret_key")); });
}

int esidh_threads_used(const esidh_context* context) {
  return value_or_zero([&] { return context_of(context).threads_used(); });
}

const char* esidh_notices(esidh_context* context) {
  return value_or_zero([&] {
    std::string lines;
    for (const std::string& notice : context_of(context).notices()) lines += notice + '\n';
    context->notices = std::move(lines);
    return context->notices.c_str();
  });
}
