#include "cli/answers/rsp_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

using support::in_quotes;
using support::trimmed;

constexpr int max_lines = 1'000'000;

struct HexField {
  std::string_view name;
  Bytes KnownAnswer::* bytes;
  std::size_t Kem::Sizes::* size;  ///< It is null for the seed, whose size is the same on every set.
};

constexpr std::array<HexField, 5> hex_fields = {{{"seed", &KnownAnswer::seed, nullptr},
                                                 {"pk", &KnownAnswer::pk, &Kem::Sizes::public_key},
                                                 {"sk", &KnownAnswer::sk, &Kem::Sizes::secret_key},
                                                 {"ct", &KnownAnswer::ct, &Kem::Sizes::ciphertext},
                                                 {"ss", &KnownAnswer::ss, &Kem::Sizes::shared}}};

/// Files of SIKE that we cannot replay, by the bytes of their pk, sk, ct and ss.
struct OtherSike {
  Kem::Sizes sizes;
  std::string_view name;
};
constexpr std::array<OtherSike, 3> round_1{{{{378, 434, 402, 16}, "SIKEp503"},
                                            {{564, 644, 596, 24}, "SIKEp751"},
                                            {{726, 826, 766, 32}, "SIKEp964"}}};

template <class Integer>
bool read_digits(std::string_view text, Integer& value, int base) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value, base);
  return result.ec == std::errc{} && result.ptr == end;
}

std::optional<Bytes> from_hex_var(std::string_view text) {
  if (text.size() % 2 != 0) return std::nullopt;
  Bytes bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!read_digits(text.substr(2 * i, 2), bytes[i], 16)) return std::nullopt;
  }
  return bytes;
}

}  // namespace

RspFile::RspFile(const std::string& path) : path_(path) {
  const std::string contents = support::read_text_file(path, "known-answer file");
  std::string_view rest = contents;
  for (int line = 1; !rest.empty(); ++line) {
    if (line > max_lines)
      fail(line, fmt::format("a file has at most {} lines", max_lines), "split it between two records");
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    read_line(trimmed(rest.substr(0, end)), line);
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
  }
  if (entries_.empty()) {
    support::fail_input("the known-answer file {} has no records; give a NIST .rsp file for a KEM",
                        in_quotes(path));
  }
  for (const Entry& entry : entries_) {
    for (const HexField& field : hex_fields) {
      if ((entry.answer.*field.bytes).empty()) {
        fail(entry.line, fmt::format("record {} has no {}", entry.count, field.name));
      }
    }
  }
  require_our_sike();
}

void RspFile::read_line(std::string_view text, int line) {
  if (text.empty()) return;
  if (text.starts_with('#')) {
    if (entries_.empty()) comments_.push_back(support::lower_case(trimmed(text.substr(1))));
    return;
  }
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) fail(line, "it is not of the form 'name = value'");
  const std::string name = support::lower_case(trimmed(text.substr(0, equals)));
  const std::string_view value = trimmed(text.substr(equals + 1));
  if (name == "count") {
    Entry& entry = entries_.emplace_back(Entry{.line = line});
    if (!read_digits(value, entry.count, 10)) fail(line, "the count is not a decimal integer");
    return;
  }

  const auto* field =
      std::find_if(hex_fields.begin(), hex_fields.end(), [&](const HexField& f) { return f.name == name; });
  if (field == hex_fields.end()) {
    fail(line, fmt::format("{} is none of count, seed, pk, sk, ct and ss", in_quotes(name)));
  }
  if (entries_.empty()) fail(line, fmt::format("{} comes before any count", name));
  Entry& entry = entries_.back();
  Bytes& bytes = entry.answer.*field->bytes;
  if (!bytes.empty()) fail(line, fmt::format("record {} has a second {}", entry.count, name));
  const auto read = from_hex_var(value);
  if (!read) fail(line, fmt::format("the {} of record {} is not whole bytes of hex", name, entry.count));
  bytes = *read;
}

Kem::Sizes RspFile::first_sizes() const {
  const KnownAnswer& first = entries_.front().answer;
  return {first.pk.size(), first.sk.size(), first.ct.size(), first.ss.size()};
}

void RspFile::require_our_sike() const {
  const auto refuse = [&](const std::string& kind) {
    support::fail_input(
        "the known-answer file {} is of {}, which is not supported; give one of rounds 2 to 4 with "
        "uncompressed keys, such as PQCkemKAT_374.rsp for p434",
        in_quotes(path_), kind);
  };
  const Kem::Sizes sizes = first_sizes();
  for (const OtherSike& other : round_1) {
    if (sizes == other.sizes) refuse(fmt::format("round-1 {}, by its sizes", other.name));
  }

  const bool says_compressed = std::ranges::any_of(comments_, [](const std::string& comment) {
    return comment.starts_with("sikep") && comment.ends_with("compressed");
  });
  if (says_compressed) refuse("SIKE with compressed keys");
}

std::string RspFile::builtin_set() const {
  const std::vector<std::string> names = Parameters::builtin_names();
  for (const std::string& name : names) {
    if (std::count(comments_.begin(), comments_.end(), "sike" + name) > 0) return name;
  }
  const Kem::Sizes sizes = first_sizes();
  for (const std::string& name : names) {
    const Parameters set = Parameters::load(name);
    if (Kem::supports(set) && Kem::sizes_for(set) == sizes) return name;
  }
  fail(entries_.front().line,
       fmt::format("no built-in set has a pk, sk, ct and ss of {}, {}, {} and {} bytes", sizes.public_key,
                   sizes.secret_key, sizes.ciphertext, sizes.shared),
       "only SIKE with uncompressed keys is supported, and for a set of your own give --params");
}

void RspFile::require_sizes_of(const Parameters& set) const {
  const Kem::Sizes sizes = Kem::sizes_for(set);
  for (const Entry& entry : entries_) {
    for (const HexField& field : hex_fields) {
      const std::size_t found = (entry.answer.*field.bytes).size();
      const std::size_t needed = field.size == nullptr ? KnownAnswer::seed_size : sizes.*field.size;
      if (found == needed) continue;
      fail(entry.line,
           fmt::format("the {} of record {} has {} bytes, where {} has {}", field.name, entry.count, found,
                       set.name(), needed),
           "check that the file is whole, and all for that parameter set");
    }
  }
}

void RspFile::fail(int line, const std::string& cause, std::string_view remedy) const {
  support::fail_input("the known-answer file {} cannot be used at line {}: {}; {}", in_quotes(path_), line,
                      cause, remedy);
}

}  // namespace esidh::cli
