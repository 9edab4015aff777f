#include "primes/export.hpp"

#include <algorithm>
#include <array>

#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::primes {
namespace {

/// How a system writes each statement.
struct Dialect {
  std::array<std::string_view, 2> names;
  std::string_view comment;
  std::string_view assignment;  ///< This format takes a name and a value.
  std::string_view field;
  std::string_view element;  ///< This takes a real and an imaginary part.
  std::string_view curve;    ///< This takes A.
  std::string_view point;    ///< This takes x and y.
  std::string_view order{};  ///< It tells the system the curve's order, which that would take long to count.
};

constexpr std::array<Dialect, 3> dialects{{
    {{"sage", "sagemath"},
     "#",
     "{} = {}\n",
     "Fp2.<i> = GF(p^2, modulus=[1, 0, 1])\n",
     "Fp2({} + {}*i)",
     "EllipticCurve(Fp2, [0, {}, 0, 1, 0])",
     "E({}, {})",
     "E.set_order((p + 1)^2)\n"},
    {{"magma", "magma"},
     "//",
     "{} := {};\n",
     "Fp2<i> := ext<GF(p) | Polynomial(GF(p), [1, 0, 1])>;\n",
     "Fp2!({} + {}*i)",
     "EllipticCurve([Fp2 | 0, {}, 0, 1, 0])",
     "E![{}, {}]"},
    {{"gp", "pari"},
     "\\\\",
     "{} = {};\n",
     "i = ffgen(Mod(1, p) * ('t^2 + 1), 'i);\n",
     "{} + {}*i",
     "ellinit([0, {}, 0, 1, 0], i)",
     "[{}, {}]"},
}};

}  // namespace

std::string export_parameters(const Parameters& parameters, std::string_view system) {
  const std::string wanted = support::lower_case(system);
  const auto* const dialect = std::find_if(dialects.begin(), dialects.end(), [&](const Dialect& each) {
    return each.names[0] == wanted || each.names[1] == wanted;
  });
  if (dialect == dialects.end())
    support::fail_input("unknown format {}; choose from sage, magma, gp", support::in_quotes(system));

  const core::ParameterSet& set = protocol::set_of(parameters);
  const core::Field field(set.prime(), fp_asm::scalar_backend());
  const auto element = [&](const core::Fp2& value) {
    const core::Gaussian parts = to_gaussian_var(value);
    return fmt::format(fmt::runtime(dialect->element), parts.real.get_str(), parts.imaginary.get_str());
  };
  // The set's name stays out: a comment is no safe place for a stranger's text in a script.
  std::string script = fmt::format(
      "{0} An SIDH parameter set. SIDH is broken: for research only.\n{0} A party's kernel is P + m*Q, for a "
      "secret m below its degree.\n",
      dialect->comment);
  const auto assign = [&](std::string_view name, const std::string& value) {
    script += fmt::format(fmt::runtime(dialect->assignment), name, value);
  };
  assign("p", parameters.prime());
  script += dialect->field;
  const core::Fp2 a = fp2_var(field, set.description().curve_a);
  assign("E", fmt::format(fmt::runtime(dialect->curve), element(a)));
  script += dialect->order;
  for (const Role role : {Role::alice, Role::bob}) {
    assign(fmt::format("{}_degree", to_string(role)), parameters.degree(role));
    const core::Basis basis = set.given_basis(field, protocol::party_of(role));
    if (set.is_on_twist(protocol::party_of(role))) {
      script +=
          fmt::format("{} This basis lies on the twist of E, so it is given as x(P), x(Q) and x(P - Q).\n",
                      dialect->comment);
      for (const auto& [point, x] : {std::pair{"P", basis.xp}, {"Q", basis.xq}, {"PQ", basis.xpq}})
        assign(fmt::format("x{}{}", point, role == Role::alice ? 'A' : 'B'), element(x));
      continue;
    }
    const auto points = lifted_var(basis, a);
    for (const int i : {0, 1}) {
      assign(fmt::format("{}{}", "PQ"[i], role == Role::alice ? 'A' : 'B'),
             fmt::format(fmt::runtime(dialect->point), element(points.at(i).x), element(points.at(i).y)));
    }
  }
  return script;
}

}  // namespace esidh::primes
