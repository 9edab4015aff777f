// Every parser of the toolkit; ESIDH_PARSER chooses one. Whatever the input, each must return or throw an
// Error.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>

#include "bench/results/result_file.hpp"
#include "cli/answers/rsp_file.hpp"
#include "cli/hex.hpp"
#include "cli/values.hpp"
#include "engine/operations/weights.hpp"
#include "esidh/esidh.hpp"
#include "parallel/machine/quota.hpp"
#include "primes/search_file.hpp"
#include "primes/shape.hpp"
#include "primes/shard.hpp"
#include "protocol/chain_setting.hpp"
#include "protocol/overrides.hpp"
#include "protocol/profile.hpp"
#include "protocol/setting.hpp"
#include "protocol/variant_file.hpp"
#include "render/report/choices.hpp"
#include "render/report/inputs.hpp"
#include "render/report/report.hpp"
#include "render/runs/changes_output.hpp"
#include "render/tables/escapes.hpp"
#include "render/tables/formats.hpp"
#include "strategies/bare_chain.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"
#include "support/long_json.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

/// The path of a file in memory with these contents.
std::string as_file(const std::string& contents) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, contents.data(), contents.size(), 0) < 0) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

template <class Call>
void attempt(Call call) {
  try {
    call();
  } catch (const Error& error) {
    if (std::string_view(error.what()).empty() || error.kind() == Error::Kind::internal) std::abort();
  }
}

Parameters test_set(const std::string& name) {
  return Parameters::load(ESIDH_TESTS "/params/" + name + ".json");
}

const Parameters& toy_set() {
  static const Parameters set = test_set("sets/toy_431");
  return set;
}

void read_words(const std::string& text) {
  attempt([&] { Options::parse(text); });
  attempt([&] { engine::Weights::parse(text); });
  attempt([&] { Workbench().set("without", text); });
  attempt([&] { render::ReportStyle().set_width(text); });
  attempt([&] { Secret::parse_var(text); });
  attempt([&] { cli::parse_integer_list("--cores", text, 1, Options::max_cores); });
  attempt([&] { cli::parse_speeds("--speeds", text, Options::max_cores); });
  attempt([&] { cli::parse_positive_number("--seconds", text, cli::max_seconds); });
  attempt([&] { cli::parse_element("--curve", text, 431); });
  attempt([&] { cli::parse_pair("--kernel", text, 431); });
  attempt([&] { primes::parse_shard(text); });
  // The first line is a wish and an old name, and the whole text is a label that they may match.
  const std::string wish = text.substr(0, text.find('\n'));
  if (support::trimmed(wish).empty()) return;
  render::SeriesChoice choice({wish}, {{support::lower_case(wish), "new"}});
  choice.admits({text});
  for (const auto escape : {render::html_text, render::latex_text, render::markdown_text, render::csv_text})
    escape(choice.renamed(render::printable(text)));
}

/// Any text in any encoding. What we accept as JSON must be what the library's own builder makes of it.
void read_json(const std::string& contents) {
  std::string text;
  support::append_text(text, contents, "it");
  const nlohmann::json tree = support::parse_json(text, "input");
  if (tree != nlohmann::json::parse(text)) std::abort();
  if (support::LongJson(text, "input").whole() != tree) std::abort();
}

void read_expression(const std::string& text) {
  attempt([&] { primes::read_number(text); });
  attempt([&] { protocol::read_isogeny_setting("431", text); });
}

void read_key(const std::string& text) {
  static std::array contexts{
      Context(toy_set(), {.cores = 1}), Context(toy_set(), {.cores = 1, .compress = true}),
      Context(test_set("sets/twist_bob"), {.cores = 1}), Context(test_set("small_hybrid"), {.cores = 1})};
  for (Context& context : contexts) {
    for (const Role owner : {Role::alice, Role::bob}) {
      const Role reader = owner == Role::alice ? Role::bob : Role::alice;
      attempt(
          [&] { context.keygen(owner, Secret(cli::decode_key(text, context.secret_size(owner), "it"))); });
      attempt([&] {
        const Bytes key = cli::decode_key(text, context.public_key_size(owner), "it");
        Bytes secret(context.secret_size(reader));
        secret[0] = secret[secret.size() - std::max<std::size_t>(context.ecdh_secret_size(), 1)] = 6;
        attempt([&] { context.derive(reader, Secret(secret), key); });
        context.validate(owner, key);
        if (&context == contexts.data()) contexts[1].validate(owner, contexts[1].compress(owner, key));
      });
    }
  }
}

/// The elements of Fp(i) that an input gives, for p = 431.
struct Points {
  Bytes curve, kernel;
  CurvePoint p, q;
};

/// The isogeny object must agree with the chain.
void read_isogeny(const Points& in, std::size_t choice) {
  static auto isogenies = [] {
    std::vector<std::pair<IsogenyMaker, IsogenyChain>> all;
    for (const char* degree : {"16", "27", "2", "4", "72", "215"})
      all.emplace_back(IsogenyMaker("431", degree, {.cores = 1}),
                       IsogenyChain("431", degree, 1, {.cores = 1}));
    return all;
  }();
  auto& both = isogenies[choice % isogenies.size()];
  std::optional<IsogenyChain::Image> image;
  attempt([&] { image = both.second.compute_var(in.curve, in.kernel, {in.p.x}); });
  const Isogeny isogeny = both.first.make_var(in.curve, in.kernel);
  const Bytes x = isogeny.image_x_var(in.p.x);
  if (!image || isogeny.curve_a() != image->curve_a || x != image->points[0]) std::abort();
  static_cast<void>(isogeny.slopes_var({in.p.x, in.q.x}));
  static_cast<void>(isogeny.images_var({in.p, in.q}));
}

/// The input is six elements, then a byte that chooses the call, and one that chooses its degree or order.
void read_points(const std::string& text) {
  constexpr std::size_t size = 4;
  if (text.size() < 6 * size + 2) return;
  const auto element = [&](int i) { return Bytes(&text[i * size], &text[(i + 1) * size]); };
  const Points in{element(0), element(1), {element(2), element(3)}, {element(4), element(5)}};
  const std::uint8_t call = text[6 * size];
  const std::uint8_t choice = text[6 * size + 1];

  static const std::array torsions{Torsion("431"), Torsion("431", "16"), Torsion("431", "12")};
  const Torsion& torsion = torsions[choice % torsions.size()];
  switch (call) {
    case 0: return static_cast<void>(torsion.basis_var(in.curve));
    case 1: return static_cast<void>(torsion.order_var(in.curve, in.kernel));
    case 2: return static_cast<void>(torsion.weil_pairing_var(in.curve, in.p, in.q));
    case 3: return static_cast<void>(torsion.tate_pairing_var(in.curve, in.p, in.q));
    case 4: return static_cast<void>(torsion.logarithm_var(in.p.x, in.q.x));
    case 5: return static_cast<void>(torsion.coordinates_var(in.curve, in.q, in.p, in.q));
    case 6: return static_cast<void>(torsion.roots_var({in.p.x, in.p.y, in.q.x, in.q.y}));
    default: return read_isogeny(in, choice);
  }
}

/// The input is two bytes for each A and then two for each x of two generators, for p = 47. A last byte
/// chooses the length. The points are lifted and brought to an order of 2, and a batch must agree with the
/// chain.
void read_product(const std::string& text) {
  if (text.size() < 13) return;
  const auto element = [&](std::size_t i) {
    return Bytes{static_cast<std::uint8_t>(text[2 * i] & 63),
                 static_cast<std::uint8_t>(text[2 * i + 1] & 63)};
  };
  const auto choice = static_cast<std::uint8_t>(text[12]);
  const std::size_t length = 1 + choice % 4;
  static const Curves curves("47");
  static std::map<std::size_t, std::pair<ProductChain, ChainBatch>> all;
  if (!all.contains(length)) {
    all.try_emplace(length, ProductChain("47", length, 0, ExtraTorsion::detect, {.cores = 1}),
                    ChainBatch::of_products("47", length, 0, ExtraTorsion::detect, {.cores = 1}));
  }
  std::array<CurvePair, 2> kernel;
  Bytes flat;
  for (std::size_t i = 0; i < 4; ++i) {
    const Bytes a = element(i % 2);
    const Bytes factor{static_cast<std::uint8_t>(3 << (choice / 4 % 4))};
    const CurvePoint point = curves.multiply_var(a, {factor}, curves.lift_var(a, {element(2 + i)}))[0];
    kernel.at(i / 2).at(i % 2) = point;
    for (const Bytes& each :
         point.is_neutral() ? std::array{Bytes{0, 0}, Bytes{1, 0}} : std::array{point.x, point.y})
      flat.insert(flat.end(), each.begin(), each.end());
  }
  Bytes found(4);
  const Bytes both{element(0)[0], element(0)[1], element(1)[0], element(1)[1]};
  const bool batch_fails = !all.at(length).second.compute_var(1, {both, flat}, {found}).empty();
  Bytes expected;
  attempt([&] {
    const ProductIsogeny isogeny = all.at(length).first.make_var({element(0), element(1)}, kernel);
    for (const Bytes& a : isogeny.curves_a()) expected.insert(expected.end(), a.begin(), a.end());
  });
  if (batch_fails ? !expected.empty() : found != expected) std::abort();
}

void read_parameters(const std::string& text) {
  const Parameters set = Parameters::from_json(text);
  if (Parameters::from_json(set.to_json()).to_json() != set.to_json()) std::abort();
}

/// Result, plan, table, trace and search files.
void read_report_input(const std::string& text) {
  attempt([&] {
    const bench::Results run = bench::parse_result_file(text, "input");
    const bench::Changes changes = bench::changes_between(run, run);
    render::to_text(changes, run, run);
    render::to_json(changes, run, run);
  });
  for (const render::Section& section : render::read_sections({as_file(text)}, {}, {})) {
    for (const render::Table& table : section.tables) {
      for (const auto write : {render::to_text, render::to_markdown, render::to_csv}) write(table);
      to_latex(table);
      to_html(table);
    }
  }
}

void read_profile(const std::string& text) {
  static const protocol::CompiledSetting operations(protocol::setting_of(toy_set()), Backend::portable);
  protocol::parse_profile_file(text, "profile", operations, Model::montgomery);
}

/// Whatever is accepted must pass the verifier, which throws something else than an Error.
void read_strategy(const std::string& text) {
  protocol::Overrides overrides;
  overrides.chain_strategy =
      std::make_shared<strategies::OwnStrategy>(strategies::read_own_strategy(text, "input", "input", "bob"));
  static const protocol::ChainSetting chain{431, {{2, 3}, {3, 3}}, 1};
  static const engine::Operations operations(repertoire_of(chain), Backend::automatic);
  const strategies::BareChain bare(5, 3, 2);
  for (const int cores : {1, 3}) {
    attempt([&] {
      static_cast<void>(
          strategies::Planner(bare.spec, bare.costs, Schedule::graph, 0, overrides.chain_strategy)
              .plan(cores));
    });
    attempt([&] {
      static_cast<void>(chain_planner(chain, protocol::Overrides{}.costs_of(operations, chain.model).model,
                                      Schedule::graph, overrides)
                            .plan(cores));
    });
  }
}

/// Whatever is accepted must give the key that a built-in variant gives.
void read_variant(const std::string& text) {
  static const Parameters set = test_set("sets/degrees_8_and_15");
  static const Bytes expected = Context(set, {.cores = 1}).keygen(Role::bob, Secret(Bytes{7}));
  const protocol::Overrides overrides{
      .variant = std::make_shared<protocol::VariantRecord>(protocol::read_variant_file(text, "input"))};
  if (Context(set, {.cores = 1}, overrides.wrapped()).keygen(Role::bob, Secret(Bytes{7})) != expected)
    std::abort();
}

/// The input is the kernel's three files, with a form feed between them.
void read_quota(const std::string& text) {
  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("esidh-fuzz-" + std::to_string(getpid()));
  std::istringstream parts(text);
  for (const char* name : {"proc/self/mountinfo", "proc/self/cgroup", "sys/fs/cgroup/cpu.max"}) {
    std::string part;
    std::getline(parts, part, '\f');
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << part;
  }
  static_cast<void>(parallel::cpu_quota(root));
  std::filesystem::remove_all(root);
}

const std::map<std::string, std::function<void(const std::string&)>> parsers{
    {"expression", read_expression},
    {"json", read_json},
    {"key", read_key},
    {"parameters", read_parameters},
    {"points", read_points},
    {"product", read_product},
    {"profile", read_profile},
    {"quota", read_quota},
    {"report", read_report_input},
    {"rsp", [](const std::string& text) { cli::RspFile(as_file(text)).require_sizes_of(toy_set()); }},
    {"search", [](const std::string& text) { primes::merge_search_files({as_file(text)}); }},
    {"strategy", read_strategy},
    {"variant", read_variant},
    {"words", read_words}};

}  // namespace
}  // namespace esidh

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("ESIDH_PARSER");
  static const auto& parse = esidh::parsers.at(name != nullptr ? name : "");
  esidh::attempt([&] { parse(std::string(data, data + size)); });
  return 0;
}
