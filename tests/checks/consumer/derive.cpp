// derive SET SECRET KEY: Alice's shared secret. All three values are in hex.
#include <cstdio>
#include <esidh/esidh.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const auto from_hex = [](const std::string& text) {
    esidh::Bytes bytes(text.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = std::stoi(text.substr(2 * i, 2), nullptr, 16);
    return bytes;
  };
  esidh::Context context(esidh::Parameters::load(argv[1]));
  for (const auto byte :
       context.derive(esidh::Role::alice, esidh::Secret(from_hex(argv[2])), from_hex(argv[3])))
    std::printf("%02x", byte);
}
