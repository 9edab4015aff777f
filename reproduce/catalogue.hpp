#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reproduce/lab.hpp"
#include "reproduce/sheet.hpp"

namespace esidh::reproduce {

/// A table that `esidh reproduce` can make.
struct Reproduction {
  std::string id;  ///< PAPER-NUMBER or PAPER-TOPIC.
  std::string title;
  /// Fills in a table that has its id and title.
  std::function<void(Lab&, Sheet&)> fill;
  std::vector<std::string> authors_sets{};  ///< It shows builds of the eSIDH authors' code for these.
  /// It judges nothing and is slow to plan, so a resumed run reads it. Others are soon remade from their
  /// runs.
  bool is_read_back = false;
};

// Each of these is one file of this folder, and is listed in reproduce.cpp.
std::vector<Reproduction> esidh_static_tables();
std::vector<Reproduction> esidh_operation_tables();
std::vector<Reproduction> esidh_exchange_tables();
std::vector<Reproduction> cln16_count_tables();
std::vector<Reproduction> cln16_time_tables();
std::vector<Reproduction> compression_tables();
std::vector<Reproduction> edwards_operation_tables();
std::vector<Reproduction> edwards_exchange_tables();
std::vector<Reproduction> strategy_tables();

}  // namespace esidh::reproduce
