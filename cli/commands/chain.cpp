#include "esidh/chain.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_options.hpp"
#include "core/curves/backend_race.hpp"
#include "core/curves/points.hpp"
#include "core/numbers/expression.hpp"
#include "core/torsion/parameter_set.hpp"

namespace esidh::cli {
namespace {

mpz_class given_number(const Arguments& arguments, const std::string& option, int max_bits) {
  try {
    return core::read_positive(arguments.value(option), max_bits);
  } catch (const Error& error) {
    throw Error(error.kind(), option + ": " + error.what());
  }
}

Bytes given_element(const core::Field& field, const std::string& option, const std::string& text) {
  Bytes bytes(2 * field.bytes());
  field.encode(bytes.data(), core::fp2_var(field, parse_element(option, text, field.prime())).data(), 2);
  return bytes;
}

/// The chain gives only elements in range, so decoding them cannot fail.
core::Fp2 computed_element(const core::Field& field, const Bytes& bytes) {
  core::Fp2 x(field);
  field.decode_var(x.data(), bytes.data(), 2);
  return x;
}

/// A table has a line for each point, and JSON has one list.
Record image_record(const core::Field& field, const IsogenyChain::Image& image, bool json) {
  const core::Fp2 a = computed_element(field, image.curve_a);
  Record record = {{"changed_model", image.changed_model},
                   {"curve_a", Coordinate{to_gaussian_var(a)}},
                   {"j", Coordinate{to_gaussian_var(j_invariant(curve_with(a, one(field))))}}};
  std::vector<Coordinate> points(image.points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!image.points[i].empty()) points[i].parts = to_gaussian_var(computed_element(field, image.points[i]));
    if (!json) record.push_back({fmt::format("point {}", i + 1), points[i]});
  }
  if (json) record.push_back({"points", points});
  return record;
}

void run_chain(const Arguments& arguments) {
  const mpz_class p = given_number(arguments, "--prime", core::max_prime_bits);
  const mpz_class degree = given_number(arguments, "--degree", core::max_prime_bits + 1);
  const std::vector<std::string> point_texts = arguments.values("--point");
  const auto [options, overrides] = read_computing_options(arguments);
  // This comes before the field, which takes its prime on trust.
  IsogenyChain chain(arguments.value("--prime"), arguments.value("--degree"), point_texts.size(), options,
                     overrides.wrapped());
  const Backend backend = core::usable_backend(options.backend, p);
  const core::Field field(p, backend);

  const Bytes curve_a = given_element(field, "--curve", arguments.value("--curve"));
  const Bytes kernel_x = given_element(field, "--kernel", arguments.value("--kernel"));
  std::vector<Bytes> points_x;
  points_x.reserve(point_texts.size());
  for (const std::string& text : point_texts) points_x.push_back(given_element(field, "--point", text));
  const IsogenyChain::Image image = chain.compute_var(curve_a, kernel_x, points_x);

  for (const std::string& notice : chain.notices()) warn(notice);
  warn_if_folded(overrides, chain.threads_used());
  if (field.backend() != backend)
    warn("the system refuses executable memory, so the slower portable back end is in use");
  Record record = {{"prime", core::prime_expression(p)},
                   {"degree", core::factor_smooth(degree).to_string()},
                   {"schedule", std::string(to_string(options.schedule))},
                   {"model", std::string(to_string(options.model))},
                   {"backend", std::string(to_string(field.backend()))},
                   {"threads", chain.threads_used()}};
  add_departures(record, overrides);
  for (const Field& each : image_record(field, image, arguments.json())) record.push_back(each);
  print_record(arguments, record);
  if (image.changed_model && !arguments.json())
    print("\nThe kernel holds (0,0), so the curve was first moved to another Montgomery model.\n");
}

}  // namespace

Command chain_command() {
  using enum Option::Use;
  std::vector<Option> options = {
      {"--prime", "EXPR", "A prime p that is 3 mod 4, such as 5*2^248-1", required},
      {"--degree", "EXPR", "A divisor of p^2-1 with primes up to 2^17, such as 2^248", required},
      {"--curve", "A", "The A of y^2 = x^3 + Ax^2 + x over Fp(i), such as '329*i + 423'", required},
      {"--kernel", "X", "The x of a point whose order is exactly the degree", required},
      {"--point", "X", "The x of a point to carry through the isogeny; repeatable", repeatable}};
  for (const Option& option : computing_options(Computes::a_chain)) options.push_back(option);
  return {"chain", "Compute one isogeny from a curve and a kernel, and carry points through it", options,
          run_chain};
}

}  // namespace esidh::cli
