// A key exchange through the C++ API. Usage: exchange_cpp [PARAMS [OPTIONS]]

#include <cstdlib>
#include <esidh/esidh.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  using esidh::Role;
  esidh::Context context(esidh::Parameters::load(argc > 1 ? argv[1] : "p443"),
                         esidh::Options::parse(argc > 2 ? argv[2] : ""));

  const esidh::Secret alice_secret = context.random_secret(Role::alice);
  const esidh::Secret bob_secret = context.random_secret(Role::bob);
  const esidh::Bytes alice_key = context.keygen(Role::alice, alice_secret);
  const esidh::Bytes bob_key = context.keygen(Role::bob, bob_secret);

  const bool same =
      context.derive(Role::alice, alice_secret, bob_key) == context.derive(Role::bob, bob_secret, alice_key);

  for (const auto& notice : context.notices()) std::cerr << "notice: " << notice << '\n';
  std::cout << "Alice and Bob " << (same ? "agree" : "differ") << " on " << context.shared_size()
            << " bytes (threads: " << context.threads_used() << ")\n";
  return same ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const esidh::Error& error) {
  std::cerr << "error: " << error.what() << '\n';
  return static_cast<int>(error.kind());
}
