#include "esidh/params/parameter_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "esidh/params/printed_values.hpp"
#include "protocol/roles.hpp"
#include "support/errors.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

namespace esidh::detail {
namespace {

using Description = core::ParameterSet::Description;

std::string read_name(const support::JsonReader& file) {
  std::string name = file.text("name");
  file.expect(support::is_name(name), "name",
              fmt::format("1 to {} bytes of printable text", support::max_name_bytes));
  return name;
}

/// P or Q of a basis: under its letter as a whole point, or as "xp" with or without "yp".
PrintedPoint read_basis_point(const support::JsonReader& party, char letter, const mpz_class& p) {
  const std::string whole(1, letter);
  const std::string x = "x" + whole;
  const std::string y = "y" + whole;
  for (const std::string& key : {whole, std::string(1, static_cast<char>(letter - 'a' + 'A'))}) {
    if (!party.has(key)) continue;
    PrintedPoint point = read_point(party, key, p);
    party.expect(!party.has(x) || read_element(party, x, p) == point.x, x,
                 fmt::format("the x of \"{}\", or left out", key));
    return point;
  }
  if (is_point(party.member(x))) return read_point(party, x, p);
  return {read_element(party, x, p), party.has(y) ? std::optional(read_element(party, y, p)) : std::nullopt};
}

Description::Party read_party(const support::JsonReader& party, const mpz_class& p) {
  const mpz_class degree = read_integer(party, "degree");
  const PrintedPoint first = read_basis_point(party, 'p', p);
  const PrintedPoint second = read_basis_point(party, 'q', p);
  Description::Party basis{degree, first.x, second.x, std::nullopt};
  if (first.y && second.y) basis.ys = {*first.y, *second.y};
  if (party.has("xpq")) {
    basis.xpq = read_element(party, "xpq", p);
  } else if (!basis.ys) {
    party.fail("xpq", "is missing, and so is the y of P or Q that would give it");
  }
  return basis;
}

/// The keys that nothing reads, in quotes. Most often they are misspelt.
std::vector<std::string> unknown_keys(const nlohmann::json& document) {
  const std::set<std::string> of_party{"degree", "xp", "xq", "xpq", "yp", "yq", "p", "q", "P", "Q"};
  const std::map<std::string, std::set<std::string>> known{
      {"format", {}}, {"name", {}},    {"prime", {}},       {"curve_a", {}},   {"design", {}},
      {"source", {}}, {"comment", {}}, {"alice", of_party}, {"bob", of_party}, {"ecdh", {"a", "x", "order"}}};
  std::vector<std::string> unknown;
  for (const auto& [key, value] : document.items()) {
    const auto inner = known.find(key);
    if (inner == known.end()) {
      unknown.push_back(support::in_quotes(key));
    } else if (value.is_object() && !inner->second.empty()) {
      for (const auto& member : value.items()) {
        if (!inner->second.contains(member.key()))
          unknown.push_back(support::in_quotes(key + "." + member.key()));
      }
    }
  }
  return unknown;
}

/// It is empty if all keys are known.
std::string warning_about(const nlohmann::json& document) {
  std::vector<std::string> unknown = unknown_keys(document);
  if (unknown.empty()) return "";
  constexpr std::size_t most_named = 8;
  if (unknown.size() > most_named) {
    unknown.resize(most_named);
    unknown.emplace_back("and more");
  }
  return fmt::format("has the unknown key{} {}", unknown.size() > 1 ? "s" : "", fmt::join(unknown, ", "));
}

/// An error has one line, and the unknown keys often explain it.
std::string aside_with(const std::string& warning) {
  return warning.empty() ? "" : "it also " + warning + "; ";
}

}  // namespace

ParameterFile read_parameter_file(std::string_view text, std::string_view source) {
  const auto aside = [](const nlohmann::json& tree) {
    return aside_with(tree.is_object() ? warning_about(tree) : "");
  };
  const nlohmann::json document = support::parse_stored_json(text, source, {.aside = aside});
  const std::string warning = warning_about(document);
  const std::string remedy = aside_with(warning) + "`esidh params show p434 --json` prints a sound file";
  const support::JsonReader file(document, source, remedy);
  const std::string name = read_name(file);
  const mpz_class p = read_integer(file, "prime");
  Description description{name,
                          p,
                          read_element(file, "curve_a", p),
                          {read_party(file.object("alice"), p), read_party(file.object("bob"), p)}};
  if (file.has("design") && file.text("design") != "sike") {
    file.expect(file.text("design") == "cln16", "design", R"("sike" or "cln16")");
    description.design = core::Design::cln16;
  }
  if (file.has("ecdh")) {
    const support::JsonReader ecdh = file.object("ecdh");
    description.ecdh = {read_integer(ecdh, "a"), read_integer(ecdh, "x"), read_integer(ecdh, "order")};
  } else {
    // Under a misspelt key, this would give another protocol than the one that was meant.
    for (const auto& [key, value] : document.items()) {
      if (value.contains("a") && value.contains("x") && value.contains("order"))
        support::fail_input("the {} has a curve for ECDH under the key {}; name it 'ecdh', or remove it",
                            source, support::in_quotes(key));
    }
  }
  if (warning.empty()) return {description, {}};
  return {description, {fmt::format("the {} {}, which nothing reads", source, warning)}};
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
        {"xpq", element(party.xpq.value())}};
  }
  if (description.design == core::Design::cln16) file["design"] = "cln16";
  if (const auto& ecdh = description.ecdh)
    file["ecdh"] = {
        {"a", ecdh->a.get_str()}, {"x", ecdh->x.get_str()}, {"order", "0x" + ecdh->order.get_str(16)}};
  return support::json_text(file, 1);
}

}  // namespace esidh::detail
