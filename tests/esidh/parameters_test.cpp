#include <gmock/gmock.h>

#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using enum Error::Kind;
using nlohmann::json;
using ::testing::ElementsAre;

json intact_file() { return read_json(data_path("params/broken/intact.json")); }

::testing::AssertionResult text_fails(Error::Kind kind, const std::string& cause, const std::string& text) {
  return fails_with(kind, cause, [&] { Parameters::from_json(text); });
}

/// The intact file with another value at this JSON pointer.
std::string edited(const std::string& pointer, const json& value) {
  json file = intact_file();
  file[json::json_pointer(pointer)] = value;
  return file.dump();
}

TEST(Parameters, AreBuiltInUnderTheirNamesInAnyLetterCase) {
  EXPECT_THAT(
      Parameters::builtin_names(),
      ElementsAre("p434", "p443", "p503", "p508", "p610", "p628", "p751", "p751-bigmont", "p751-cln16",
                  "p765", "bsidh-p237", "bsidh-p247", "bsidh-p253", "bsidh-p255", "bsidh-p257"));
  const Parameters p628 = Parameters::load("P628");
  EXPECT_EQ(p628.name(), "p628");
  EXPECT_EQ(p628.prime(), "2^320*3^94*5^67*7-1");
  EXPECT_EQ(p628.prime_bits(), 628);
  EXPECT_EQ(p628.degree(Role::alice), "2^305");
  EXPECT_EQ(p628.degree(Role::bob), "3^94*5^67");
  EXPECT_THAT(p628.variants(), ElementsAre(Variant::naive, Variant::parallel, Variant::crt));
  EXPECT_THAT(Parameters::load("p751").variants(), ElementsAre(Variant::sidh));
}

TEST(Parameters, ThatAreBuiltInPassTheChecksOfAFileAndKeepTheirAnswers) {
  for (const std::string& name : Parameters::builtin_names()) {
    const std::string file = Parameters::load(name).to_json();
    Context context(Parameters::from_json(file), team_of(1));
    EXPECT_EQ(context.parameters().to_json(), file);
    // The answers for CLN16's design have no keys; test_cln16.py holds it to them.
    if (name.starts_with("p751-")) continue;
    EXPECT_TRUE(reproduces(context, builtin_answers(name), 1));
  }
}

TEST(Parameters, UnderAnUnknownNameOrPathAreAnError) {
  EXPECT_TRUE(fails_with(bad_input, "p999.*p434", [] { Parameters::load("p999"); }));
  for (const std::string& path : {std::string(), std::string("two\nlines"), std::string(5000, 'x'),
                                  data_path("params/absent.json").string(), data_path("params").string()}) {
    EXPECT_TRUE(fails_with(bad_input, ".", [&] { Parameters::load(path); })) << path;
  }
}

TEST(ParameterFile, IsWrittenBackAsItWasRead) {
  EXPECT_EQ(json::parse(Parameters::from_json(intact_file().dump()).to_json()), intact_file());
}

TEST(ParameterFile, MayHaveAByteOrderMarkAndCrLf) {
  std::string text = "\xEF\xBB\xBF\r\n";
  for (const char c : intact_file().dump(2) + "\n\n") text += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(json::parse(Parameters::from_json(text).to_json()), intact_file());
}

TEST(ParameterFile, WithAMathematicalFaultIsRefusedAndThePartIsNamed) {
  const std::vector<std::string> names = names_in("params/broken");
  ASSERT_EQ(names.size(), 19);
  for (const std::string& name : names) {
    if (name == "intact" || name.ends_with("_above_origin")) continue;
    const std::string cause = name.starts_with("alice") ? "[Aa]lice"
                              : name.starts_with("bob") ? "[Bb]ob"
                                                        : "curve";
    const std::string path = data_path("params/broken/" + name + ".json");
    EXPECT_TRUE(fails_with(refused, cause, [&] { Parameters::from_json(read_json(path).dump()); })) << name;
    EXPECT_TRUE(fails_with(refused, name, [&] { Parameters::load(path); }));
  }
}

TEST(ParameterFile, WithACompositePrimeIsRefused) {
  const mpz_class composite = power(2, 24) * power(3, 8) * power(5, 5) * 223 - 1;
  ASSERT_EQ(mpz_probab_prime_p(composite.get_mpz_t(), 25), 0);
  EXPECT_TRUE(text_fails(refused, "composite|not (a )?prime", edited("/prime", "2^24*3^8*5^5*223-1")));
}

TEST(ParameterFile, WithAPrimeOfTheWrongFormIsRefused) {
  for (const char* prime : {"0^5-1", "0", "1", "2", "3", "2^16+1"}) {
    EXPECT_TRUE(text_fails(refused, "prime|p\\+1", edited("/prime", prime))) << prime;
  }
}

TEST(ParameterFile, WithACoordinateNotBelowPIsRefused) {
  json file = read_json(data_path("params/sets/toy_431.json"));
  for (const char* place : {"/curve_a/1", "/alice/xp/0", "/bob/xpq/1"}) {
    json changed = file;
    json& coordinate = changed[json::json_pointer(place)];
    coordinate = "0x" + mpz_class(integer_of(coordinate) + 431).get_str(16);
    EXPECT_TRUE(text_fails(refused, "coordinate.*(range|below)", changed.dump())) << place;
  }
}

TEST(ParameterFile, WithDegreesThatDoNotFitThePrimeIsRefused) {
  EXPECT_TRUE(text_fails(refused, "degree", edited("/alice/degree", "2^25")));
  EXPECT_TRUE(text_fails(refused, "[Aa]lice", edited("/alice/degree", "2^23")));
  EXPECT_TRUE(text_fails(refused, "degree", edited("/bob/degree", "3^8*7")));
  EXPECT_TRUE(text_fails(refused, "[Bb]ob", edited("/bob/degree", "3^8")));
}

TEST(ParameterFile, WithDegreesOfAnUnsupportedShapeIsRefused) {
  // Each of these degrees divides p+1, so its shape is its only fault.
  const mpz_class stem = power(2, 24) * power(3, 8) * power(5, 5) * 7 * 131101;
  mpz_class p = stem - 1;
  while (mpz_probab_prime_p(p.get_mpz_t(), 25) == 0) p += stem;
  const auto with_degree = [&](const char* owner, const char* degree) {
    json file = intact_file();
    file["prime"] = p.get_str();
    file[owner]["degree"] = degree;
    return file.dump();
  };
  for (const char* degree : {"2", "131101", "2^24*131101", "1"}) {
    EXPECT_TRUE(text_fails(refused, "Alice's degree", with_degree("alice", degree))) << degree;
  }
  EXPECT_TRUE(text_fails(refused, "not coprime.*factor 3\\^2", with_degree("alice", "2^24*3^2")));
  for (const char* degree : {"2", "3*131101", "1"}) {
    EXPECT_TRUE(text_fails(refused, "Bob's degree", with_degree("bob", degree))) << degree;
  }
}

TEST(ParameterFile, WithAMissingKeyOrAWrongTypeNamesTheKey) {
  for (const std::string place : {"/format", "/name", "/prime", "/curve_a", "/alice", "/bob", "/alice/degree",
                                  "/alice/xp", "/bob/xq", "/bob/xpq"}) {
    const json::json_pointer pointer(place);
    json file = intact_file();
    file[pointer.parent_pointer()].erase(pointer.back());
    EXPECT_TRUE(text_fails(bad_input, pointer.back(), file.dump())) << place;
    for (const json& value : {json(), json(true), json(1.5), json::array({1, 2, 3})}) {
      EXPECT_TRUE(text_fails(bad_input, pointer.back(), edited(place, value))) << place << " = " << value;
    }
  }
}

TEST(ParameterFile, WithAMalformedCoordinateIsAnError) {
  for (const char* value : {R"([])", R"(["0x1"])", R"(["0x1", "0x1", "0x1"])", R"(["0xg", "0x1"])",
                            R"(["", "0x1"])", R"(["-0x1", "0x1"])", R"(["0x1\n2", "0x1"])"}) {
    EXPECT_TRUE(text_fails(bad_input, "xq", edited("/alice/xq", json::parse(value)))) << value;
  }
}

TEST(ParameterFile, WithAMalformedOrHugePrimeIsAnError) {
  for (const char* prime : {"", "prime", "2^^4-1", "2^-4*3-1", "2^4**3-1", "2^4097*3^8*5^5-1",
                            "2^4000000000*3-1", "2^99999999999999999999999*3-1"}) {
    EXPECT_TRUE(text_fails(bad_input, "prime", edited("/prime", prime))) << prime;
  }
  EXPECT_TRUE(text_fails(bad_input, "degree", edited("/bob/degree", "3^4000000000")));
}

TEST(ParameterFile, OfANewerFormatIsRefusedAsSuch) {
  EXPECT_TRUE(text_fails(bad_input, "newer", edited("/format", 2)));
  EXPECT_TRUE(text_fails(bad_input, "newer", R"({"format": 2})"));
}

TEST(ParameterFile, ThatIsNoJsonObjectIsAnError) {
  const std::string whole = intact_file().dump();
  for (const std::string& text : std::vector<std::string>{"", "p434", "[]", "7", "\xFF\xFE", whole + "}",
                                                          whole.substr(0, 200), std::string(100000, '[')}) {
    EXPECT_TRUE(text_fails(bad_input, "JSON|format|UTF-8|nests|empty", text)) << text.substr(0, 40);
  }
}

}  // namespace
}  // namespace esidh::test
