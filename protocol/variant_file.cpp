#include "protocol/variant_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::protocol {
namespace {

using strategies::Parts;
using support::JsonReader;

/// These name Bob's parts, from the smallest prime. The first two are the eSIDH paper's.
constexpr std::string_view letters = "BCDEFGHIJKLMNOPQRSTUVWXYZ";

std::string letters_of(const Parts& parts) {
  std::string text;
  for (std::size_t part = 0; part < letters.size(); ++part) {
    if (parts[part]) text += letters[part];
  }
  return text;
}

/// A misspelt key must not pass for an absent one.
void require_only(const JsonReader& object, const std::vector<std::string>& known) {
  for (const std::string& key : object.keys()) {
    if (std::ranges::count(known, key) == 0)
      object.fail(key, fmt::format("is none of the keys {}", fmt::join(known, ", ")));
  }
}

/// The parts that a text such as "CB" names, in its order.
std::vector<int> read_sequence(const JsonReader& object, const std::string& key, const Parts& allowed) {
  const std::string known = support::lower_case(letters);
  std::vector<int> parts;
  for (const char letter : support::lower_case(object.text(key))) {
    if (letter == ' ' || letter == ',') continue;
    const std::size_t part = known.find(letter);
    object.expect(part != std::string::npos && allowed[part] && std::ranges::count(parts, part) == 0, key,
                  fmt::format("some of the letters {}, each at most once", letters_of(allowed)));
    parts.push_back(static_cast<int>(part));
  }
  return parts;
}

Parts read_parts(const JsonReader& object, const std::string& key, const Parts& allowed) {
  Parts parts;
  for (const int part : read_sequence(object, key, allowed)) parts.set(part);
  return parts;
}

strategies::SecretPoint read_point(const JsonReader& point, const Parts& all, bool has_only_whole_basis) {
  require_only(point, {"basis", "residue"});
  const Parts basis = read_parts(point, "basis", all);
  point.expect(basis.any(), "basis", "at least one letter");
  point.expect(basis == all || !has_only_whole_basis, "basis",
               fmt::format("{}, since a public key holds only that basis", letters_of(all)));
  return {basis, read_parts(point, "residue", basis)};
}

/// On reaching its chain, the point must generate what S + [m]T generates of that part, and nothing else.
void require_right_kernel(const JsonReader& entry, const strategies::SecretPoint& point, const Parts& own,
                          const Parts& cofactor, const Parts& walked) {
  entry.expect((point.residue & own).any(), "point",
               fmt::format("one whose basis and residue have {}", letters_of(own)));
  entry.expect((cofactor & own).none(), "cofactor",
               fmt::format("without {}, which would clear the kernel itself", letters_of(own)));
  // An earlier isogeny clears a part only of a point that lies in its kernel there.
  const Parts left = point.basis & ~own & ~cofactor & ~(walked & point.residue);
  if (left.any())
    entry.fail("cofactor",
               fmt::format("must have {}, since no earlier isogeny clears that from the point's order",
                           letters_of(left)));
}

Recipe read_recipe(const JsonReader& phase, const std::vector<int>& order, bool has_only_whole_basis) {
  require_only(phase, {"points", "kernels"});
  const Parts all = strategies::first_parts(order.size());
  const JsonReader points = phase.object("points");
  const JsonReader kernels = phase.object("kernels");
  std::vector<std::string> used;
  std::vector<std::string> kernel_keys;
  Recipe recipe{{}, std::vector<strategies::Kernel>(order.size())};
  Parts walked;
  for (const int part : order) {
    const Parts own = strategies::only(part);
    const JsonReader entry = kernels.object(kernel_keys.emplace_back(letters_of(own)));
    require_only(entry, {"point", "cofactor"});
    const std::string name = entry.text("point");
    entry.expect(points.has(name), "point", "a key of \"points\"");
    const auto index = static_cast<int>(std::ranges::find(used, name) - used.begin());
    if (index == std::ssize(used))
      recipe.points.push_back(read_point(points.object(used.emplace_back(name)), all, has_only_whole_basis));
    const strategies::SecretPoint& point = recipe.points[index];
    recipe.kernels[part] = {index,
                            entry.has("cofactor") ? read_parts(entry, "cofactor", point.basis) : Parts()};
    require_right_kernel(entry, point, own, recipe.kernels[part].cofactor, walked);
    walked |= own;
  }
  require_only(kernels, kernel_keys);
  for (const std::string& name : points.keys()) {
    if (std::ranges::count(used, name) == 0) points.fail(name, "is the point of no kernel");
  }
  return recipe;
}

}  // namespace

VariantRecord read_variant_file(std::string_view text, const std::string& what) {
  const nlohmann::json document = support::parse_stored_json(text, what);
  const JsonReader file(document, what, "docs/workbench.md describes a variant file");
  file.expect(file.text("kind") == "variant", "kind", "\"variant\"");
  require_only(file, {"format", "kind", "name", "note", "order", "keygen", "agreement"});
  const std::string name = file.text("name");
  file.expect(support::is_name(name), "name",
              fmt::format("one line of 1 to {} bytes", support::max_name_bytes));
  file.expect(!is_builtin_variant(support::trimmed(name)), "name", "other than that of a built-in variant");
  const std::vector<int> order = read_sequence(file, "order", strategies::first_parts(letters.size()));
  file.expect(!order.empty() && std::ranges::max(order) < std::ssize(order), "order",
              "the letters of all of Bob's parts, such as B, BC or CB");
  return {name, read_recipe(file.object("keygen"), order, false),
          read_recipe(file.object("agreement"), order, true), order};
}

}  // namespace esidh::protocol
