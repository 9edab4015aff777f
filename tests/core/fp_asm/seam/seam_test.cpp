// The library on a back end that it knows only from one row of the table. The answers are PARI/GP's and
// SIKE's.

#include "engine/operations/builtin_costs.hpp"
#include "protocol/exchange_plan.hpp"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

Options on_integer_lanes(const std::string& words) {
  return Options::parse("backend=integer-lanes oversubscribe=1 " + words);
}

/// The last known exchange of a set, whose secrets are no edge cases.
Answers last_answer(const std::string& set) {
  Answers all = builtin_answers(set);
  const KnownAgreement last = all.agreements.back();
  return {{all.keys[last.alice], all.keys[last.bob]}, {{0, 1, last.shared}}};
}

TEST(Seam, GivesTheKnownAnswersOfOneExchange) {
  for (const auto& [set, words] : {std::pair{"p434", "cores=1"},
                                   {"p443", "cores=2 variant=parallel"},
                                   {"p443", "cores=1 variant=naive model=edwards schedule=per-curve"}}) {
    Context context(Parameters::load(set), on_integer_lanes(words));
    ASSERT_EQ(to_string(context.options().backend), "integer-lanes");
    EXPECT_TRUE(reproduces(context, last_answer(set), context.options().cores));
  }
}

TEST(Seam, GivesAKnownSharedSecretWithLaddersOverFp) {
  const auto known = read_json(data_path("vectors/p751-cln16.json")).at("cases").back();
  const auto secret = [&](const char* name) { return Secret(to_bytes(integer_of(known.at(name)))); };
  Context context(Parameters::load("p751-cln16"), on_integer_lanes("cores=1"));
  EXPECT_EQ(
      context.derive(Role::alice, secret("alice_secret"), context.keygen(Role::bob, secret("bob_secret"))),
      from_hex(known.at("shared")));
}

TEST(Seam, GivesTheKnownAnswersInFullAndPartBatches) {
  Context context(Parameters::load("p443"), on_integer_lanes("cores=1"));
  constexpr std::size_t count = 8 + 3;
  for (const Role role : {Role::alice, Role::bob}) {
    const Batch batch("p443", role, count);
    Bytes keys(batch.keys.size()), shared(batch.shared.size());
    EXPECT_TRUE(context.keygen_batch(role, count, batch.secrets, keys).empty());
    EXPECT_TRUE(context.derive_batch(role, count, batch.secrets, batch.peer_keys, shared).empty());
    EXPECT_EQ(keys, batch.keys);
    EXPECT_EQ(shared, batch.shared);
  }
}

TEST(Seam, ValidatesAndCompressesAKnownKey) {
  const auto known = read_json(data_path("vectors/compressed.json")).at("cases").at(0);
  Context context(Parameters::load(known.at("params").get<std::string>()),
                  on_integer_lanes("cores=1 compress=1"));
  const Bytes key = context.keygen(Role::alice, Secret(to_bytes(integer_of(known.at("alice_secret")))));
  EXPECT_EQ(key, from_hex(known.at("alice_public")));
  EXPECT_NO_THROW(context.validate(Role::alice, key));
}

TEST(Seam, PlansPacksOfAHostAndFourGuests) {
  const protocol::CompiledSetting compiled(protocol::setting_of(Parameters::load("p434")),
                                           on_integer_lanes("").backend);
  const strategies::CostModel costs = engine::builtin_costs(compiled);
  const strategies::Plan plan = protocol::ExchangePlanner(compiled.setting(), costs, Schedule::graph)
                                    .plan(protocol::phases[0], Variant::sidh, 1);
  EXPECT_EQ(std::ranges::max(plan.graph.tasks, {}, &strategies::Task::pack_size).pack_size, 5);
}

}  // namespace
}  // namespace esidh::test
