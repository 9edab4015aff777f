// This is list scheduling by the longest path, inside a beam search over the layout of each stage. Schedules
// that have done equally many products compete, and only the most promising ones go on.

#include "core/fp_asm/lanes/bundling.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "support/generator.hpp"

namespace esidh::fp_asm::lanes {
namespace {

/// A formula with more products has some to spare at every stage, and is dealt greedily.
constexpr int most_searched = 80;
constexpr std::size_t beam = 3;

/// A schedule, given as one stage more than its parent has.
struct Schedule {
  const Schedule* parent = nullptr;
  Layout layout = Layout::spread;
  int size = 0;
  std::array<int, most_lanes> members{};
  std::int64_t price = 0;
  std::int64_t waste = 0;    ///< This much of the price is more than full lanes would take.
  std::uint64_t digest = 0;  ///< It tells which products are done.
  // These are filled in only if it goes on.
  std::vector<int> ready{};
  std::vector<std::int16_t> missing{};  ///< For each product, this many of its reads are not done.
};

class Search {
 public:
  Search(const std::vector<Product>& products, int width, const StagePrices& prices)
      : products_(products), width_(width), prices_(prices), facts_(products.size()), rivals_(count_ + 1) {
    support::Generator generator;
    for (int product = count_ - 1; product >= 0; --product) {
      facts_[product].digest = generator.below(std::uint64_t{1} << 62);
      for (const int read : products[product].reads) {
        facts_[read].readers.push_back(product);
        facts_[read].path = std::max(facts_[read].path, facts_[product].path + 1);
      }
    }
  }

  std::vector<Bundle> run() {
    rivals_[0].emplace_back();
    for (int done = 0; done < count_; ++done) {
      for (Schedule& schedule : rivals_[done]) {
        if (!is_searched() && is_outdone(schedule, done)) continue;
        find_ready(schedule);
        offer_stages(schedule, done);
        if (!is_searched()) continue;
        // Of products with equal paths, the later ones get a turn too.
        std::ranges::sort(schedule.ready, {}, [&](int product) { return rank_of(product, -1); });
        offer_stages(schedule, done);
      }
    }
    std::vector<Bundle> bundles;
    for (const Schedule* last = &rivals_[count_].front(); last->parent != nullptr; last = last->parent) {
      bundles.push_back({last->layout, {last->members.begin(), last->members.begin() + last->size}});
      std::ranges::sort(bundles.back().members);
    }
    std::ranges::reverse(bundles);
    return bundles;
  }

 private:
  struct Facts {
    std::vector<int> readers;
    int path = 0;  ///< At least this many stages come after it.
    std::uint64_t digest = 0;
  };

  [[nodiscard]] bool is_searched() const { return count_ <= most_searched; }

  [[nodiscard]] std::tuple<int, int, int> rank_of(int product, int direction = 1) const {
    return {-facts_[product].path, direction * products_[product].place, product};
  }

  /// Whether another schedule has done more products with no more waste.
  [[nodiscard]] bool is_outdone(const Schedule& schedule, int done) const {
    for (int more = done + 1; more <= std::min(done + width_, count_); ++more) {
      if (!rivals_[more].empty() && rivals_[more].front().waste <= schedule.waste) return true;
    }
    return false;
  }

  void find_ready(Schedule& schedule) const {
    const auto members = std::span(schedule.members).first(schedule.size);
    if (schedule.parent == nullptr) {
      for (int product = 0; product < count_; ++product) {
        schedule.missing.push_back(static_cast<std::int16_t>(products_[product].reads.size()));
        if (schedule.missing.back() == 0) schedule.ready.push_back(product);
      }
    } else {
      schedule.missing = schedule.parent->missing;
      schedule.ready = schedule.parent->ready;
      std::erase_if(schedule.ready, [&](int product) { return std::ranges::count(members, product) > 0; });
    }
    for (const int member : members) {
      for (const int reader : facts_[member].readers) {
        if (--schedule.missing[reader] == 0) schedule.ready.push_back(reader);
      }
    }
    std::ranges::sort(schedule.ready, {}, [&](int product) { return rank_of(product); });
  }

  enum class First { any, products, squares };

  void offer_stages(const Schedule& parent, int done) {
    for (const auto& [layout, first] : {std::pair{Layout::spread, First::any},
                                        {Layout::spread, First::squares},
                                        {Layout::paired, First::any},
                                        {Layout::paired, First::products},
                                        {Layout::single, First::any},
                                        {Layout::single, First::products},
                                        {Layout::single_squares, First::squares}}) {
      Schedule next = filled(parent, layout, first);
      std::vector<Schedule>& rivals = rivals_[done + next.size];
      if (next.size > 0) keep_if_promising(std::move(next), rivals);
    }
  }

  [[nodiscard]] Schedule filled(const Schedule& parent, Layout layout, First first) const {
    Schedule next{.parent = &parent, .layout = layout, .digest = parent.digest};
    int free = width_;
    std::int64_t ideal = 0;
    bool has_product = false;
    for (const bool is_first : {true, false}) {
      for (auto product = parent.ready.begin(); product != parent.ready.end() && free > 0; ++product) {
        const bool is_square = products_[*product].is_square;
        const int lanes = lanes_taken(layout, is_square);
        if (is_first != (first == First::any || is_square == (first == First::squares)) || lanes > free)
          continue;
        free -= lanes;
        next.members.at(next.size++) = *product;
        next.digest ^= facts_[*product].digest;
        ideal += prices_.of(is_square ? Layout::single_squares : Layout::single) / width_;
        has_product = has_product || !is_square;
      }
    }
    const std::int64_t price =
        prices_.of(layout) + (layout == Layout::spread && has_product ? prices_.fold : 0);
    next.price = parent.price + price;
    next.waste = parent.waste + price - ideal;
    return next;
  }

  /// The rivals stay in the order of their waste.
  void keep_if_promising(Schedule next, std::vector<Schedule>& rivals) const {
    if (rivals.size() == beam && rivals.back().waste <= next.waste) return;
    if (const auto twin = std::ranges::find(rivals, next.digest, &Schedule::digest); twin != rivals.end()) {
      if (twin->price <= next.price) return;
      rivals.erase(twin);
    }
    const auto place = std::ranges::upper_bound(rivals, next.waste, {}, &Schedule::waste);
    rivals.insert(place, std::move(next));
    if (rivals.size() > (is_searched() ? beam : 1)) rivals.pop_back();
  }

  const std::vector<Product>& products_;
  int count_ = static_cast<int>(products_.size());
  int width_;
  const StagePrices& prices_;
  std::vector<Facts> facts_;
  std::vector<std::vector<Schedule>> rivals_;  ///< The index is the number of products that are done.
};

}  // namespace

std::vector<Bundle> bundled(const std::vector<Product>& products, int width, const StagePrices& prices) {
  return Search(products, width, prices).run();
}

std::vector<Bundle> with_shared_reductions(std::vector<Bundle> bundles,
                                           const std::vector<Product>& products) {
  const auto sum_of = [&](int product) { return products[product].sum; };
  std::vector<Bundle> joined;
  for (Bundle& bundle : bundles) {
    // The earlier stage can wait, since whatever reads its products reads those of the later one too.
    const auto earlier = std::find_if(joined.rbegin(), joined.rend(), [&](const Bundle& other) {
      return bundle.layout == Layout::single && other.layout == Layout::single && other.addends.empty() &&
             std::ranges::equal(bundle.members, other.members, {}, sum_of, sum_of);
    });
    if (earlier != joined.rend()) {
      bundle.addends = std::move(earlier->members);
      joined.erase(std::next(earlier).base());
    }
    joined.push_back(std::move(bundle));
  }
  return joined;
}

}  // namespace esidh::fp_asm::lanes
