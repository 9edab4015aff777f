#include "esidh/chain.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/run_options.hpp"
#include "core/curves/backend_race.hpp"
#include "core/curves/points.hpp"
#include "core/numbers/expression.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/product.hpp"
#include "protocol/chain_setting.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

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
  return written(core::fp2_var(field, parse_element(option, text, field.prime())));
}

/// No bytes stand for the point at infinity.
Coordinate coordinate_of(const core::Field& field, const Bytes& x) {
  return x.empty() ? Coordinate{} : Coordinate{to_gaussian_var(read_var(field, x).value())};
}

Coordinate j_of(const core::Field& field, const Bytes& a) {
  return {to_gaussian_var(j_invariant(curve_with(read_var(field, a).value(), one(field))))};
}

/// A table has a line for each point, and JSON has one list.
template <class Point>
void add_points(Record& record, const Arguments& arguments, const std::vector<Point>& points) {
  if (arguments.json()) return record.push_back({"points", points});
  for (std::size_t i = 0; i < points.size(); ++i)
    record.push_back({fmt::format("point {}", i + 1), points[i]});
}

/// The values of an option that comes once for each dimension.
std::vector<std::string> one_each(const Arguments& arguments, const std::string& option, int dimension) {
  std::vector<std::string> values = arguments.values(option);
  if (std::ssize(values) != dimension) {
    support::fail_input("{} is given {} in dimension {}; give it {}", option,
                        support::counted(values.size(), "time"), dimension,
                        dimension == 1 ? "once" : "twice");
  }
  return values;
}

CurvePair given_pair(const core::Field& field, const std::string& option, const std::string& text) {
  CurvePair pair;
  std::ranges::transform(parse_pair(option, text, field.prime()), pair.begin(), [&](const auto& xy) {
    return xy.empty()
               ? CurvePoint()
               : CurvePoint{written(core::fp2_var(field, xy[0])), written(core::fp2_var(field, xy[1]))};
  });
  return pair;
}

Record computed(IsogenyChain& chain, const core::Field& field, const Arguments& arguments) {
  const Bytes curve_a = given_element(field, "--curve", one_each(arguments, "--curve", 1)[0]);
  const Bytes kernel_x = given_element(field, "--kernel", one_each(arguments, "--kernel", 1)[0]);
  std::vector<Bytes> points_x;
  for (const std::string& text : arguments.values("--point"))
    points_x.push_back(given_element(field, "--point", text));
  const IsogenyChain::Image image = chain.compute_var(curve_a, kernel_x, points_x);

  Record record = {{"changed_model", image.changed_model},
                   {"curve_a", coordinate_of(field, image.curve_a)},
                   {"j", j_of(field, image.curve_a)}};
  std::vector<Coordinate> points(image.points.size());
  std::ranges::transform(image.points, points.begin(),
                         [&](const Bytes& x) { return coordinate_of(field, x); });
  add_points(record, arguments, points);
  return record;
}

Record computed(ProductChain& chain, const core::Field& field, const Arguments& arguments) {
  TwoElements curves;
  std::array<CurvePair, 2> kernel;
  for (int i = 0; i < 2; ++i) {
    curves[i] = given_element(field, "--curve", one_each(arguments, "--curve", 2)[i]);
    kernel[i] = given_pair(field, "--kernel", one_each(arguments, "--kernel", 2)[i]);
  }
  std::vector<CurvePair> pairs;
  for (const std::string& text : arguments.values("--point"))
    pairs.push_back(given_pair(field, "--point", text));
  const ProductChain::Image image = chain.compute_var(curves, kernel, pairs);

  const auto both = [&](const TwoElements& two) {
    return std::vector{coordinate_of(field, two[0]), coordinate_of(field, two[1])};
  };
  Record record = {{"dimension", 2},
                   {"planned", chain.was_planned()},
                   {"curves_a", both(image.curves_a)},
                   {"j", std::vector{j_of(field, image.curves_a[0]), j_of(field, image.curves_a[1])}}};
  std::vector<std::vector<Coordinate>> points(image.points.size());
  std::ranges::transform(image.points, points.begin(), both);
  add_points(record, arguments, points);
  return record;
}

void run_chain(const Arguments& arguments) {
  const mpz_class p = given_number(arguments, "--prime", core::max_prime_bits);
  const mpz_class degree = given_number(arguments, "--degree", core::max_prime_bits + 1);
  const std::string& prime = arguments.value("--prime");
  const std::size_t points = arguments.values("--point").size();
  const protocol::ChainShape shape = read_shape(arguments);
  const auto chosen = read_computing_options(arguments);
  const Options& options = chosen.first;
  // The chain is opened before the field, which takes its prime on trust.
  const auto report = [&](auto chain) {
    const Backend backend = core::usable_backend(options.backend, p);
    const core::Field field(p, backend);
    const Record image = computed(chain, field, arguments);
    for (const std::string& notice : chain.notices()) warn(notice);
    warn_if_folded(chosen.second, chain.threads_used());
    if (field.backend() != backend)
      warn("the system refuses executable memory, so the slower portable back end is in use");
    Record record = {{"prime", core::prime_expression(p)},
                     {"degree", core::factor_smooth(degree).to_string()},
                     {"schedule", std::string(to_string(options.schedule))},
                     {"model", std::string(to_string(options.model))},
                     {"backend", std::string(to_string(field.backend()))},
                     {"threads", chain.threads_used()}};
    add_departures(record, chosen.second);
    record.insert(record.end(), image.begin(), image.end());
    print_record(arguments, record);
    if (image[0].key == "changed_model" && std::get<bool>(image[0].value) && !arguments.json())
      print("\nThe kernel holds (0,0), so the chain first moved to another Montgomery curve.\n");
  };
  if (shape.dimension == 1)
    return report(IsogenyChain(prime, arguments.value("--degree"), points, options, chosen.second.wrapped()));
  const int length = protocol::read_chain_setting(prime, arguments.value("--degree"), 0, options.model, shape)
                         .parts[0]
                         .exponent;
  report(ProductChain(prime, length, points, shape.extra_torsion ? ExtraTorsion::yes : ExtraTorsion::no,
                      options, chosen.second.wrapped()));
}

}  // namespace

Command chain_command() {
  using enum Option::Use;
  std::vector<Option> options = {
      {"--prime", "EXPR", "A prime p that is 3 mod 4, such as 5*2^248-1", required},
      {"--degree", "EXPR", "A divisor of p^2-1 with primes up to 2^17, such as 2^248", required},
      {"--curve", "A", "The A of y^2 = x^3 + Ax^2 + x over Fp(i), such as '329*i + 423'; two in dimension 2",
       repeatable},
      {"--kernel", "X",
       "The x of a point whose order is exactly the degree; in dimension 2, two pairs 'x1, y1; x2, y2'",
       repeatable},
      {"--point", "X", "The x of a point to carry through the isogeny, or a pair; repeatable", repeatable}};
  for (const Option& option : shape_options()) options.push_back(option);
  for (const Option& option : computing_options(Computes::a_chain)) options.push_back(option);
  return {"chain", "Compute one isogeny from a curve and a kernel, and carry points through it", options,
          run_chain};
}

}  // namespace esidh::cli
