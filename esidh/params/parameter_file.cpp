#include "esidh/params/parameter_file.hpp"

#include <algorithm>

#include "core/numbers/expression.hpp"
#include "protocol/roles.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"

namespace esidh::detail {
namespace {

using Description = core::ParameterSet::Description;

constexpr std::size_t max_name_bytes = 128;

std::string read_name(const support::JsonReader& file) {
  std::string name = file.text("name");
  const bool printable =
      std::none_of(name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; });
  file.expect(!name.empty() && name.size() <= max_name_bytes && printable, "name",
              fmt::format("1 to {} bytes of printable text", max_name_bytes));
  return name;
}

mpz_class evaluate(const support::JsonReader& object, const std::string& key, const std::string& text) {
  try {
    return core::evaluate_expression(text, core::max_prime_bits);
  } catch (const std::invalid_argument& error) {
    object.fail(key, fmt::format("cannot be read: {}", error.what()));
  }
}

mpz_class read_integer(const support::JsonReader& object, const std::string& key) {
  return evaluate(object, key, object.text(key));
}

core::Gaussian read_element(const support::JsonReader& object, const std::string& key) {
  const nlohmann::json& parts = object.member(key);
  object.expect(parts.is_array() && parts.size() == 2 && parts[0].is_string() && parts[1].is_string(), key,
                "a list of a real and an imaginary part, each in quotes");
  return {evaluate(object, key, parts[0].get<std::string>()),
          evaluate(object, key, parts[1].get<std::string>())};
}

Description::Party read_party(const support::JsonReader& party) {
  return {read_integer(party, "degree"), read_element(party, "xp"), read_element(party, "xq"),
          read_element(party, "xpq")};
}

}  // namespace

Description read_parameter_file(std::string_view text, std::string_view source) {
  const nlohmann::json document = support::parse_stored_json(text, source);
  const support::JsonReader file(document, source, "`esidh params show p434 --json` prints a sound file");
  Description description{read_name(file),
                          read_integer(file, "prime"),
                          read_element(file, "curve_a"),
                          {read_party(file.object("alice")), read_party(file.object("bob"))}};
  if (file.has("design") && file.text("design") != "sike") {
    file.expect(file.text("design") == "cln16", "design", R"("sike" or "cln16")");
    description.design = core::Design::cln16;
  }
  if (file.has("ecdh")) {
    const support::JsonReader ecdh = file.object("ecdh");
    description.ecdh = {read_integer(ecdh, "a"), read_integer(ecdh, "x"), read_integer(ecdh, "order")};
  }
  return description;
}

std::string write_parameter_file(const core::ParameterSet& set) {
  using nlohmann::ordered_json;
  const auto element = [](const core::Gaussian& x) {
    return ordered_json::array(
        {fmt::format("0x{}", x.real.get_str(16)), fmt::format("0x{}", x.imaginary.get_str(16))});
  };
  const Description& description = set.description();
  ordered_json file{{"format", support::stored_format},
                    {"name", description.name},
                    {"prime", core::prime_expression(set.prime())},
                    {"curve_a", element(description.curve_a)}};
  for (const Role role : {Role::alice, Role::bob}) {
    const Description::Party& party = description.parties.at(protocol::party_of(role));
    file[std::string(to_string(role))] = {
        {"degree", core::Factored{set.degree(protocol::party_of(role))}.to_string()},
        {"xp", element(party.xp)},
        {"xq", element(party.xq)},
        {"xpq", element(party.xpq)}};
  }
  if (description.design == core::Design::cln16) file["design"] = "cln16";
  if (const auto& ecdh = description.ecdh)
    file["ecdh"] = {
        {"a", ecdh->a.get_str()}, {"x", ecdh->x.get_str()}, {"order", "0x" + ecdh->order.get_str(16)}};
  return support::json_text(file, 1);
}

}  // namespace esidh::detail
