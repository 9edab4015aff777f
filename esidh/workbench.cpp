#include "esidh/workbench.hpp"

#include "esidh/exchange/option_words.hpp"
#include "protocol/overrides.hpp"
#include "support/boundary.hpp"

namespace esidh {

void Workbench::set(std::string_view name, std::string_view value) try {
  protocol::Overrides overrides = protocol::Overrides::inside(*this);
  overrides.set(name, value);
  *this = overrides.wrapped();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::pair<Options, Workbench> Workbench::parse(std::string_view words) try {
  Options options;
  protocol::Overrides overrides;
  detail::for_each_option(words, [&](std::string_view name, std::string_view value) {
    protocol::Overrides::takes(name, value) ? overrides.set(name, value) : options.set(name, value);
  });
  return {options, overrides.wrapped()};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
