// Follows the values of formulas from their inputs to their outputs, and asks for one stage after another.

#include "core/fp_asm/lanes/steps.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "core/fp_asm/lanes/bundling.hpp"
#include "core/fp_asm/lanes/stages.hpp"

namespace esidh::fp_asm::lanes {
namespace {

/// Runs of a formula with more inputs than this read them where they are.
constexpr int most_copied_inputs = 10;

class Walk {
 public:
  Walk(Pack formulas, const Target& target, bool is_batch)
      : formulas_(formulas),
        is_batch_(is_batch),
        shares_reductions_(target.addends > 1),
        writer_(target, is_batch) {
    for (int call = 0; call < std::ssize(formulas); ++call) add_nodes(call);
    find_sums();
  }

  /// The formulas' products, as bundled() takes them.
  [[nodiscard]] const std::vector<Product>& products() const { return products_; }

  Steps through(std::vector<Bundle> bundles) {
    if (shares_reductions_) bundles = with_shared_reductions(std::move(bundles), products_);
    for (auto first = formulas_.begin(), end = first; first != formulas_.end(); first = end) {
      while (end != formulas_.end() && *end == *first) ++end;
      copy_inputs(static_cast<int>(first - formulas_.begin()), static_cast<int>(end - first));
    }
    for (const Bundle& bundle : bundles) bundle.addends.empty() ? multiply(bundle) : multiply_and_add(bundle);
    std::vector<StageWriter::Output> outputs;
    for (int call = 0; call < std::ssize(formulas_); ++call) {
      const auto result = static_cast<std::int16_t>(call * pointers_of_call);
      std::vector<const Value*> values;
      for (const int output : formulas_[call]->outputs)
        values.push_back(&value_of(first_node_[call] + output));
      if (formulas_[call]->in_rows[0] && !is_batch_) {
        writer_.store_rows(result, values);
        continue;
      }
      for (int index = 0; const Value* value : values)
        outputs.push_back({{Place::Kind::element, result, index++}, value});
    }
    if (!outputs.empty()) writer_.store(std::move(outputs));
    return writer_.finish();
  }

 private:
  /// An instruction of one call, whose operands are nodes.
  struct Node {
    Formula::Instruction instruction;
    std::vector<int> products;  ///< It is this product, or a sum that reads these.
    std::optional<Value> value{};
  };

  void add_nodes(int call) {
    const auto first = static_cast<int>(nodes_.size());
    first_node_.push_back(first);
    for (Formula::Instruction each : formulas_[call]->instructions) {
      const auto now = static_cast<int>(nodes_.size());
      if (each.opcode == Opcode::input) {
        const auto first_run =
            static_cast<int>(std::ranges::find(formulas_, formulas_[call]) - formulas_.begin());
        const int reader = each.a == formulas_[call]->shared_argument ? first_run : call;
        nodes_.push_back({each,
                          {},
                          writer_.element(reader * pointers_of_call + 1 + each.a, each.b,
                                          formulas_[call]->in_rows.at(1 + each.a))});
        continue;
      }
      each.a += first;
      each.b += first;
      std::vector<int> reads;
      std::ranges::set_union(nodes_[each.a].products, nodes_[each.b].products, std::back_inserter(reads));
      if (multiplies(each.opcode)) {
        products_.push_back({each.opcode == Opcode::sqr, std::move(reads), now - first});
        reads = {static_cast<int>(node_of_product_.size())};
        node_of_product_.push_back(now);
      }
      if (is_lowering(each)) lowerings_.push_back(now);
      nodes_.push_back({each, std::move(reads)});
    }
  }

  /// Follows each product through additions and subtractions, for as long as nothing else reads its value.
  void find_sums() {
    std::vector<int> reads(nodes_.size());
    std::vector<int> reader(nodes_.size());
    for (int now = 0; now < std::ssize(nodes_); ++now) {
      const Formula::Instruction& each = nodes_[now].instruction;
      if (each.opcode == Opcode::input) continue;
      const bool is_sum = each.opcode == Opcode::add || each.opcode == Opcode::sub;
      for (const int operand : {each.a, each.b}) reads[operand] += is_sum ? 1 : 2;
      reader[each.a] = reader[each.b] = now;
    }
    for (int call = 0; call < std::ssize(formulas_); ++call) {
      for (const int output : formulas_[call]->outputs) reads[first_node_[call] + output] += 2;
    }
    for (int index = 0; Product & product : products_) {
      for (product.sum = node_of_product_[index++]; reads[product.sum] == 1;
           product.sum = reader[product.sum]) {
        const Formula::Instruction& each = nodes_[reader[product.sum]].instruction;
        if (each.opcode == Opcode::sub && each.b == product.sum) product.sign = -product.sign;
      }
    }
  }

  static bool is_lowering(const Formula::Instruction& each) {
    return each.opcode == Opcode::reduce && each.multiple != 0;
  }

  /// Runs of one formula get their inputs side by side in rows, so that each later term is one layer for all.
  void copy_inputs(int first_call, int runs) {
    if (runs == 1) return;
    std::vector<int> inputs;
    for (int index = 0; const Formula::Instruction& each : formulas_[first_call]->instructions) {
      if (each.opcode == Opcode::input && each.a != formulas_[first_call]->shared_argument &&
          is_read(first_node_[first_call] + index))
        inputs.push_back(index);
      ++index;
    }
    if (std::ssize(inputs) > most_copied_inputs) return;
    const int in_row = std::max(writer_.slots() / static_cast<int>(std::bit_ceil<unsigned>(runs)), 1);
    for (int first = 0; first < std::ssize(inputs); first += in_row) {
      std::vector<int> members;
      for (int run = 0; run < runs; ++run) {
        for (int i = first; i < first + in_row; ++i)
          members.push_back(i < std::ssize(inputs) ? first_node_[first_call + run] + inputs[i] : -1);
      }
      std::vector<const Value*> values;
      values.reserve(members.size());
      for (const int node : members) values.push_back(node >= 0 ? &value_of(node) : nullptr);
      settle(members, writer_.copy(values));
    }
  }

  [[nodiscard]] bool is_read(int node) const {
    return std::ranges::any_of(nodes_, [&](const Node& other) {
      const Formula::Instruction& each = other.instruction;
      return each.opcode != Opcode::input && (each.a == node || each.b == node);
    });
  }

  void settle(const std::vector<int>& members, std::vector<Value> values) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (members[i] >= 0) nodes_[members[i]].value = std::move(values[i]);
    }
  }

  void multiply(const Bundle& bundle) {
    std::vector<int> members;
    std::vector<StageWriter::Operands> operands;
    // A host goes last, so that its guests keep the lanes of their inputs.
    std::vector order = bundle.members;
    if (formulas_.front() != formulas_.back())
      std::stable_partition(order.begin(), order.end(),
                            [&](int product) { return node_of_product_[product] >= first_node_[1]; });
    for (const int product : order) {
      const Formula::Instruction& each = nodes_[members.emplace_back(node_of_product_[product])].instruction;
      operands.push_back({&value_of(each.a), &value_of(each.b), each.opcode == Opcode::sqr});
    }
    settle(members, writer_.multiply(bundle.layout, operands));
  }

  /// A member's node takes the value of both products, and its addend's node is left with 0.
  void multiply_and_add(const Bundle& bundle) {
    std::vector<int> members;
    std::vector<StageWriter::Operands> own;
    std::vector<StageWriter::Operands> added;
    std::vector<Value> signed_factors(bundle.members.size());
    for (std::size_t lane = 0; lane < bundle.members.size(); ++lane) {
      const int member = bundle.members[lane];
      const Formula::Instruction& each = nodes_[members.emplace_back(node_of_product_[member])].instruction;
      own.push_back({&value_of(each.a), &value_of(each.b), false});
      Node& addend = nodes_[node_of_product_[bundle.addends[lane]]];
      const int sign = products_[member].sign * products_[bundle.addends[lane]].sign;
      const Value& factor = value_of(addend.instruction.a);
      signed_factors[lane] = {plus({}, factor[0], sign), plus({}, factor[1], sign)};
      added.push_back({&signed_factors[lane], &value_of(addend.instruction.b), false});
      addend.value = Value{};
    }
    settle(members, writer_.multiply_and_add(added, own));
  }

  /// All products that the node reads are done. Whatever else it needs is written now.
  const Value& value_of(int node) {
    std::optional<Value>& value = nodes_[node].value;
    if (value) return *value;
    const Formula::Instruction& each = nodes_[node].instruction;
    const Value& a = value_of(each.a);
    if (is_lowering(each)) {
      lower_with_others(node);
    } else if (each.opcode == Opcode::reduce) {
      value = a;
    } else if (each.opcode == Opcode::invert) {
      value = writer_.invert(a);
    } else {
      const Value& b = value_of(each.b);
      const int sign = each.opcode == Opcode::add ? 1 : -1;
      value = {plus(a[0], b[0], sign), plus(a[1], b[1], sign)};
    }
    return value.value();
  }

  /// Whether value_of() would write no step for it.
  [[nodiscard]] bool is_at_hand(int node) const {
    const Formula::Instruction& each = nodes_[node].instruction;
    if (nodes_[node].value) return true;
    return (each.opcode == Opcode::add || each.opcode == Opcode::sub) && is_at_hand(each.a) &&
           is_at_hand(each.b);
  }

  /// Other lowerings that are possible already fill the row.
  void lower_with_others(int node) {
    std::vector members{node};
    // Values that come from rows keep a lane each, in two rows.
    const int most = writer_.slots() * (formulas_[0]->in_rows[0] && !is_batch_ ? 2 : 1);
    for (auto other = lowerings_.begin(); other != lowerings_.end() && std::ssize(members) < most; ++other) {
      if (*other != node && is_at_hand(nodes_[*other].instruction.a)) members.push_back(*other);
    }
    std::ranges::sort(members);
    std::erase_if(lowerings_, [&](int other) { return std::ranges::binary_search(members, other); });
    std::vector<const Value*> values;
    values.reserve(members.size());
    for (const int member : members) values.push_back(&value_of(nodes_[member].instruction.a));
    settle(members, writer_.lower(values));
  }

  Pack formulas_;
  bool is_batch_;
  bool shares_reductions_;
  StageWriter writer_;
  std::vector<Node> nodes_;
  std::vector<int> first_node_;  ///< There is one for each call.
  std::vector<Product> products_;
  std::vector<int> node_of_product_;
  std::vector<int> lowerings_;  ///< These are not written yet.
};

}  // namespace

Steps Steps::of_pack(Pack formulas, const Target& target) {
  Walk walk(formulas, target, false);
  return walk.through(bundled(walk.products(), target.width, target.prices));
}

Steps Steps::of_batch(const Formula& formula, const Target& target) {
  const std::array only{&formula};
  Walk walk(only, target, true);
  std::vector<Bundle> bundles;
  for (int index = 0; const Product& product : walk.products())
    bundles.push_back({product.is_square ? Layout::single_squares : Layout::single, {index++}});
  return walk.through(bundles);
}

std::int64_t Steps::price(const StagePrices& prices) const {
  std::int64_t total = 0;
  for (const Step& step : list) {
    switch (step.kind) {
      case Step::Kind::pass: {
        // A pass that only moves values waits for little.
        const bool makes_factors = std::ranges::any_of(step.mixes, &Mix::parts);
        total += makes_factors ? prices.pass : prices.pass / 4;
        for (const Mix& mix : step.mixes) total += std::ssize(mix.layers) * prices.layer;
        break;
      }
      case Step::Kind::wide_product: total += prices.wide; break;
      case Step::Kind::product: total += prices.wide + prices.reduction; break;
      case Step::Kind::lower: total += prices.lowering + prices.pass / 4; break;
      case Step::Kind::invert: break;
    }
  }
  return total;
}

}  // namespace esidh::fp_asm::lanes
