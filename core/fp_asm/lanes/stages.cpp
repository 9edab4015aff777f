#include "core/fp_asm/lanes/stages.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace esidh::fp_asm::lanes {
namespace {

using Kind = Place::Kind;

enum FactorRow { x0, x1, x2, y0, y1, y2 };

Place place_of(Kind kind, int index) { return {kind, Place::in_scratch, index}; }

Term in_register(int vector, int lane, int times = 1) {
  return {place_of(Kind::vector, vector), lane, times};
}

Sum in_row(int row, int lane) { return {{place_of(Kind::row, row), lane}}; }

/// The same sum of registers in each of the first lanes.
std::vector<Sum> in_each_lane(std::size_t count, std::initializer_list<std::pair<int, int>> terms) {
  std::vector<Sum> lanes(count);
  for (int lane = 0; lane < std::ssize(lanes); ++lane) {
    for (const auto& [vector, times] : terms) lanes[lane].push_back(in_register(vector, lane, times));
  }
  return lanes;
}

/// The results that lie in pairs of lanes of one row.
std::vector<Value> in_pairs(int row, std::size_t count) {
  std::vector<Value> values;
  for (int slot = 0; std::cmp_less(slot, count); ++slot)
    values.push_back({in_row(row, 2 * slot), in_row(row, 2 * slot + 1)});
  return values;
}

/// The results that have a row for each part.
std::vector<Value> in_lanes(int real, int imaginary, std::size_t count) {
  std::vector<Value> values;
  for (int lane = 0; std::cmp_less(lane, count); ++lane)
    values.push_back({in_row(real, lane), in_row(imaginary, lane)});
  return values;
}

void append(std::vector<Sum>& lanes, const Value& value) {
  lanes.insert(lanes.end(), value.begin(), value.end());
}

}  // namespace

Value StageWriter::element(int pointer, int index, bool in_rows) const {
  const auto part = [&](int which) {
    const auto from = static_cast<std::int16_t>(pointer);
    if (in_rows && !is_batch_)
      return Term{{Kind::part, from, 2 * (index / target_.width) + which}, index % target_.width};
    return is_batch_ ? Term{{Kind::part, from, 2 * index + which}}
                     : Term{{Kind::element, from, index}, which};
  };
  return {Sum{part(0)}, Sum{part(1)}};
}

void StageWriter::start_pass() {
  steps_.list.emplace_back();
  next_register_ = 0;
}

int StageWriter::mix(const Lanes& lanes, std::vector<Place> stores) {
  return mix(layers_of(lanes), std::move(stores));
}

int StageWriter::mix(std::vector<Layer> layers, std::vector<Place> stores) {
  for (Layer& layer : layers) {
    if (!is_batch_) break;
    std::iota(layer.from.begin(), layer.from.end(), 0);
    std::fill_n(layer.times.begin() + 1, target_.width - 1, layer.times[0]);
  }
  // Only a pass whose vectors do not read each other has more of them than there are registers.
  const int target = next_register_++ % pass_registers;
  steps_.list.back().mixes.push_back({target, std::move(layers), std::move(stores)});
  return target;
}

int StageWriter::factor(int row, const Lanes& lanes, int parts) {
  const int vector = mix(lanes, {place_of(Kind::factor, row)});
  steps_.list.back().mixes.back().parts = parts;
  return vector;
}

void StageWriter::make_factor(int row, int vector, int parts) {
  Layer itself{place_of(Kind::vector, vector)};
  std::iota(itself.from.begin(), itself.from.end(), 0);
  std::fill_n(itself.times.begin(), target_.width, 1);
  steps_.list.back().mixes.push_back({vector, {itself}, {place_of(Kind::factor, row)}, parts});
}

void StageWriter::wide_product(int out, int x, int y, int onto) {
  steps_.list.push_back({Step::Kind::wide_product, x, y, out, onto});
}

int StageWriter::product(int x, int y, int onto) {
  steps_.list.push_back({Step::Kind::product, x, y, steps_.rows, onto});
  return steps_.rows++;
}

std::vector<Value> StageWriter::multiply(Layout layout, std::span<const Operands> members) {
  start_pass();
  switch (layout) {
    case Layout::spread: return spread(members);
    case Layout::paired: return paired(members);
    case Layout::single: return single(members);
    default: return single_squares(members);
  }
}

/// A square has the lanes (a0 + a1)(a0 - a1) and (a1 + a1) a0. A product has a0 b0, a1 b0, -a0 b1 and a1 b1,
/// and each of its parts is the difference of two of them.
std::vector<Value> StageWriter::spread(std::span<const Operands> members) {
  Lanes as;
  Lanes bs;
  for (const Operands& member : members) {
    for (int copy = member.is_square ? 1 : 2; copy > 0; --copy) {
      append(as, *member.a);
      append(bs, member.is_square ? Value{} : *member.b);
    }
  }
  const bool has_square = std::ranges::any_of(members, &Operands::is_square);
  const bool has_product = !std::ranges::all_of(members, &Operands::is_square);
  const int a = mix(as);
  const int b = has_product ? mix(bs) : a;
  Lanes xs;
  Lanes ys;
  std::vector<Value> results;
  const int row = steps_.rows;
  for (const Operands& member : members) {
    const auto at = static_cast<int>(xs.size());
    const auto [a0, a1] = std::array{in_register(a, at), in_register(a, at + 1)};
    if (member.is_square) {
      append(xs, {Sum{a0, a1}, Sum{in_register(a, at + 1, 2)}});
      append(ys, {Sum{a0, in_register(a, at + 1, -1)}, Sum{a0}});
      results.push_back({in_row(row, at), in_row(row, at + 1)});
      continue;
    }
    for (int lane = at; lane < at + 4; ++lane) xs.push_back({in_register(a, lane)});
    append(ys, {Sum{in_register(b, at)}, Sum{in_register(b, at)}});
    append(ys, {Sum{in_register(b, at + 3, -1)}, Sum{in_register(b, at + 3)}});
    results.push_back(
        {plus(in_row(row, at), in_row(row, at + 3), -1), plus(in_row(row, at + 1), in_row(row, at + 2), -1)});
  }
  factor(y0, ys, has_square ? 2 : 1);
  has_square ? static_cast<void>(factor(x0, xs, 2)) : make_factor(x0, a);
  product(x0, y0);
  if (!has_product || !target_.lowers_folds) return results;
  std::vector<const Value*> folds;
  folds.reserve(results.size());
  for (const Value& result : results) folds.push_back(&result);
  return lower(folds);
}

/// The two lanes of a product are a0 b0 - a1 b1 and a1 b0 + a0 b1.
std::vector<Value> StageWriter::paired(std::span<const Operands> members) {
  Lanes as;
  Lanes bs;
  for (const Operands& member : members) {
    append(as, *member.a);
    append(bs, *member.b);
  }
  const int a = mix(as);
  const int b = mix(bs);
  make_factor(x0, a);
  // Lanes without a member are taken along, since whole vectors need no mask.
  Lanes swapped;
  Lanes reals;
  Lanes imaginaries;
  for (int lane = 0; lane < target_.width; ++lane) {
    swapped.push_back({in_register(a, lane ^ 1)});
    reals.push_back({in_register(b, lane & ~1)});
    imaginaries.push_back({in_register(b, lane | 1, lane % 2 == 0 ? -1 : 1)});
  }
  factor(x1, swapped, 0);
  factor(y0, reals, 1);
  factor(y1, imaginaries, 1);
  wide_product(0, x0, y0);
  return in_pairs(product(x1, y1, 0), members.size());
}

/// Values that lie in pairs of lanes are gathered faster as they are, and parted afterwards.
std::array<int, 2> StageWriter::split(std::span<const Operands> members, const Value* Operands::* which) {
  std::array<Lanes, 2> parts;
  std::array<Lanes, 2> halves;  // The members at even lanes, and the others.
  for (std::size_t lane = 0; lane < members.size(); ++lane) {
    const Value& value = *(members[lane].*which);
    for (const int part : {0, 1}) parts.at(part).push_back(value.at(part));
    if (!is_batch_) append(halves.at(lane % 2), value);
  }
  const std::array direct{layers_of(parts[0]), layers_of(parts[1])};
  if (is_batch_) return {mix(direct[0]), mix(direct[1])};
  const std::array whole{layers_of(halves[0]), layers_of(halves[1])};
  // Parting takes four layers, but cheap ones.
  if (direct[0].size() + direct[1].size() <= whole[0].size() + whole[1].size() + 2)
    return {mix(direct[0]), mix(direct[1])};
  const std::array gathered{mix(whole[0]), mix(whole[1])};
  const auto part = [&](int index) {
    Lanes lanes;
    for (int lane = 0; lane < target_.width; ++lane)
      lanes.push_back({in_register(gathered.at(lane % 2), (lane & ~1) + index)});
    return mix(lanes);
  };
  return {part(0), part(1)};
}

/// With t = (a0 + a1) b0, the parts are t + a1 (-b0 - b1) and t + a0 (b1 - b0).
void StageWriter::karatsuba_factors(std::span<const Operands> members, int first) {
  const std::size_t lanes = is_batch_ ? 1 : target_.width;
  const auto [a0, a1] = split(members, &Operands::a);
  const auto [b0, b1] = split(members, &Operands::b);
  factor(first + x0, in_each_lane(lanes, {{a0, 1}, {a1, 1}}), 2);
  factor(first + y1, in_each_lane(lanes, {{b0, -1}, {b1, -1}}), 2);
  factor(first + y2, in_each_lane(lanes, {{b0, -1}, {b1, 1}}), 2);
  make_factor(first + y0, b0);
  make_factor(first + x1, a1);
  make_factor(first + x2, a0);
}

std::vector<Value> StageWriter::single(std::span<const Operands> members) {
  karatsuba_factors(members, 0);
  wide_product(0, x0, y0);
  const int real = product(x1, y1, 0);
  return in_lanes(real, product(x2, y2, 0), members.size());
}

std::vector<Value> StageWriter::multiply_and_add(std::span<const Operands> firsts,
                                                 std::span<const Operands> seconds) {
  constexpr int second = factors_of_pass;
  start_pass();
  karatsuba_factors(firsts, 0);
  start_pass();
  karatsuba_factors(seconds, second);
  // The sum 0 has t of both products, and the sum 1 serves each part in turn.
  wide_product(1, x0, y0);
  wide_product(0, second + x0, second + y0, 1);
  const auto part = [&](int x, int y) {
    wide_product(1, x, y, 0);
    return product(second + x, second + y, 1);
  };
  const int real = part(x1, y1);
  return in_lanes(real, part(x2, y2), firsts.size());
}

/// The parts are (a0 + a1)(a0 - a1) and (a1 + a1) a0.
std::vector<Value> StageWriter::single_squares(std::span<const Operands> members) {
  const std::size_t lanes = is_batch_ ? 1 : target_.width;
  const auto [a0, a1] = split(members, &Operands::a);
  factor(x0, in_each_lane(lanes, {{a0, 1}, {a1, 1}}), 2);
  factor(y0, in_each_lane(lanes, {{a0, 1}, {a1, -1}}), 2);
  factor(x1, in_each_lane(lanes, {{a1, 2}}), 2);
  make_factor(y1, a0);
  const int real = product(x0, y0);
  return in_lanes(real, product(x1, y1), members.size());
}

std::vector<Value> StageWriter::copy(std::span<const Value* const> members) {
  const bool splits = std::ssize(members) > slots();
  // Copies that follow each other share a pass.
  if (splits || steps_.list.empty() || steps_.list.back().kind != Step::Kind::pass) start_pass();
  const auto into_row = [&](const Lanes& lanes) {
    mix(lanes, {place_of(Kind::row, steps_.rows)});
    return steps_.rows++;
  };
  if (splits) {
    std::vector<Operands> operands;
    operands.reserve(members.size());
    for (const Value* member : members) operands.push_back({member, member, false});
    const auto [a0, a1] = split(operands, &Operands::a);
    const int real = into_row(in_each_lane(target_.width, {{a0, 1}}));
    return in_lanes(real, into_row(in_each_lane(target_.width, {{a1, 1}})), members.size());
  }
  if (is_batch_) {
    const int real = into_row({members[0]->at(0)});
    return in_lanes(real, into_row({members[0]->at(1)}), 1);
  }
  Lanes lanes;
  for (const Value* member : members) append(lanes, member != nullptr ? *member : Value{});
  return in_pairs(into_row(lanes), members.size());
}

std::vector<Value> StageWriter::lower(std::span<const Value* const> members) {
  const int first = steps_.rows;
  std::vector<Value> results = copy(members);
  for (int row = first; row < steps_.rows; ++row)
    steps_.list.push_back({.kind = Step::Kind::lower, .out = row});
  return results;
}

Value StageWriter::invert(const Value& value) {
  const int given = std::exchange(steps_.elements, steps_.elements + 2);
  store({{place_of(Kind::element, given), &value}});
  steps_.list.push_back({.kind = Step::Kind::invert, .x = given, .out = given + 1});
  return element(Place::in_scratch, given + 1);
}

void StageWriter::store(std::vector<Output> outputs) {
  start_pass();
  if (is_batch_) {
    for (const auto& [place, value] : outputs) {
      for (const int part : {0, 1})
        mix({value->at(part)}, {element(place.pointer, place.index).at(part).front().place});
    }
    return;
  }
  // Values that lie side by side leave together.
  std::ranges::stable_sort(outputs, {}, [](const Output& output) {
    const Term first = output.value->at(0).empty() ? Term{} : output.value->at(0).front();
    return std::tuple{first.place, first.lane % 2, first.lane};
  });
  for (std::size_t first = 0; first < outputs.size(); first += slots()) {
    Lanes lanes;
    std::vector<Place> places;
    for (std::size_t i = first; i < std::min(first + slots(), outputs.size()); ++i) {
      append(lanes, *outputs[i].value);
      places.push_back(outputs[i].place);
    }
    mix(lanes, std::move(places));
  }
}

void StageWriter::store_rows(int pointer, std::span<const Value* const> values) {
  start_pass();
  for (int first = 0; first < std::ssize(values); first += target_.width) {
    for (const int part : {0, 1}) {
      Lanes lanes;
      for (const Value* value : values.subspan(first, target_.width)) lanes.push_back(value->at(part));
      mix(lanes, {element(pointer, first, true).at(part).front().place});
    }
  }
}

Steps StageWriter::finish() {
  const auto for_each_row = [&](auto visit) {
    for (int now = 0; now < std::ssize(steps_.list); ++now) {
      Step& step = steps_.list[now];
      if (step.kind == Step::Kind::product || step.kind == Step::Kind::lower) visit(step.out, now);
      for (Mix& each : step.mixes) {
        for (Layer& layer : each.layers) {
          if (layer.place.kind == Kind::row) visit(layer.place.index, now);
        }
        if (!each.stores.empty() && each.stores[0].kind == Kind::row) visit(each.stores[0].index, now);
      }
    }
  };
  std::vector<int> last_use(steps_.rows);
  for_each_row([&](int row, int now) { last_use[row] = now; });
  std::vector<int> renamed(steps_.rows, -1);
  std::vector<int> busy_until;
  for_each_row([&](int& row, int now) {
    if (renamed[row] < 0) {
      auto free = std::ranges::find_if(busy_until, [&](int until) { return until < now; });
      if (free == busy_until.end()) free = busy_until.insert(free, 0);
      *free = last_use[row];
      renamed[row] = static_cast<int>(free - busy_until.begin());
    }
    row = renamed[row];
  });
  steps_.rows = static_cast<int>(busy_until.size());
  return std::move(steps_);
}

}  // namespace esidh::fp_asm::lanes
