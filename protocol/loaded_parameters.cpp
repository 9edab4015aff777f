#include "protocol/loaded_parameters.hpp"

#include <utility>

namespace esidh {

Parameters::Parameters(std::shared_ptr<const detail::LoadedParameters> loaded) : loaded_(std::move(loaded)) {}

Parameters detail::LoadedParameters::around(LoadedParameters loaded) {
  return Parameters(std::make_shared<LoadedParameters>(std::move(loaded)));
}

}  // namespace esidh
