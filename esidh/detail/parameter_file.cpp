#include "esidh/detail/parameter_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/expression.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/files.hpp"

namespace esidh::detail {
namespace {

using Description = core::ParameterSet::Description;
using nlohmann::json;

constexpr std::size_t max_name_bytes = 128;

/// One object of the file, which knows its own place for the error messages.
class Section {
 public:
  Section(const json& object, std::string prefix, std::string_view source)
      : object_(object), prefix_(std::move(prefix)), source_(source) {}

  [[nodiscard]] std::string name() const {
    std::string value = text(member("name"), "name");
    const bool printable =
        std::none_of(value.begin(), value.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; });
    if (value.empty() || value.size() > max_name_bytes || !printable) {
      fail("name", fmt::format("is not 1 to {} bytes of printable text", max_name_bytes));
    }
    return value;
  }

  [[nodiscard]] mpz_class integer(const char* key) const { return integer(member(key), key); }

  [[nodiscard]] core::Gaussian element(const char* key) const {
    const json& parts = member(key);
    if (!parts.is_array() || parts.size() != 2) fail(key, "is not a list of a real and an imaginary part");
    return {integer(parts[0], key), integer(parts[1], key)};
  }

  [[nodiscard]] Description::Party party(const char* key) const {
    if (!member(key).is_object()) fail(key, "is not an object");
    const Section party(member(key), fmt::format("{}.", key), source_);
    return {party.integer("degree"), party.element("xp"), party.element("xq"), party.element("xpq")};
  }

 private:
  [[noreturn]] void fail(const char* key, std::string_view what) const {
    fail_input("in the {}, \"{}{}\" {}; `esidh params show p434 --json` shows a sound file", source_, prefix_,
               key, what);
  }

  [[nodiscard]] const json& member(const char* key) const {
    const auto found = object_.find(key);
    if (found == object_.end()) fail(key, "is missing");
    return *found;
  }

  [[nodiscard]] std::string text(const json& value, const char* key) const {
    if (!value.is_string()) fail(key, "needs a string, in quotes");
    return value.get<std::string>();
  }

  [[nodiscard]] mpz_class integer(const json& value, const char* key) const {
    try {
      return core::evaluate_expression(text(value, key), core::Field::max_bits);
    } catch (const std::invalid_argument& error) {
      fail(key, fmt::format("cannot be read: {}", error.what()));
    }
  }

  const json& object_;
  std::string prefix_;
  std::string_view source_;
};

}  // namespace

Description read_parameter_file(std::string_view text, std::string_view source) {
  const json document = parse_stored_json(text, source);
  const Section file(document, "", source);
  return {
      file.name(), file.integer("prime"), file.element("curve_a"), {file.party("alice"), file.party("bob")}};
}

std::string write_parameter_file(const core::ParameterSet& set) {
  using nlohmann::ordered_json;
  const auto element = [](const core::Gaussian& x) {
    return ordered_json::array(
        {fmt::format("0x{}", x.real.get_str(16)), fmt::format("0x{}", x.imaginary.get_str(16))});
  };
  const Description& description = set.description();
  ordered_json file{{"format", stored_format},
                    {"name", description.name},
                    {"prime", core::prime_expression(set.prime())},
                    {"curve_a", element(description.curve_a)}};
  for (const Role role : {Role::alice, Role::bob}) {
    const Description::Party& party = description.parties.at(party_of(role));
    file[std::string(to_string(role))] = {{"degree", core::Factored{set.degree(party_of(role))}.to_string()},
                                          {"xp", element(party.xp)},
                                          {"xq", element(party.xq)},
                                          {"xpq", element(party.xpq)}};
  }
  return file.dump(1) + "\n";
}

}  // namespace esidh::detail
