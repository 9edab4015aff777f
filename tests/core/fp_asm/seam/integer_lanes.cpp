// A vector back end for tests only, as unlike avx2 as can be: portable C++, eight lanes, unsigned integer
// digits that are always carried, and the two parts of an element end to end. It is not meant to be fast.
//
// A part is n digits of 28 bits, in Montgomery form with R = 2^(28 n) >= 2^14 W, where p < W = 2^(64 limbs).
// An element is within the bound b if each part is below b p.

#include <vector>

#include "core/fp_asm/digit_form.hpp"
#include "core/fp_asm/limb_code.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::fp_asm {
namespace integer_lanes {
namespace {

constexpr auto id = static_cast<Backend>(100);
constexpr int lanes = 8;
constexpr int radix = 28;
constexpr Limb mask = (Limb{1} << radix) - 1;
constexpr int most = 32;  // No element is beyond this bound.

constexpr int digits_for(int limbs) { return (64 * limbs + 14 + radix - 1) / radix; }
constexpr int max_bits = 1536;
constexpr int max_digits = digits_for(max_bits / 64 + 1);
static_assert(3 * max_digits + 1 < 1 << (64 - 2 * radix), "a column of products must fit in a limb");

/// out = a + b - c, for one part. Returns all ones if that is negative.
Limb combine(Limb* out, const Limb* a, const Limb* b, const Limb* c, int n) {
  std::int64_t carry = 0;
  for (int j = 0; j < n; ++j, carry >>= radix) {
    carry += static_cast<std::int64_t>(a[j] + (b != nullptr ? b[j] : 0) - (c != nullptr ? c[j] : 0));
    out[j] = carry & mask;
  }
  return carry;
}

struct Operands {
  Limb* out;
  const Limb* a;
  const Limb* b;
};

void linear(Opcode opcode, const Operands& of, const Limb* k, int n) {
  for (const int at : {0, n}) {
    if (opcode == Opcode::add) combine(of.out + at, of.a + at, of.b + at, nullptr, n);
    if (opcode == Opcode::sub) combine(of.out + at, of.a + at, k, of.b + at, n);
    if (opcode == Opcode::reduce) {
      std::array<Limb, max_digits> less{};
      const Limb negative = combine(less.data(), of.a + at, nullptr, k, n);
      core::select(of.out + at, of.a + at, less.data(), negative, n);
    }
  }
}

class PlainLanes final : public DigitForm {
 public:
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    return std::make_unique<PlainLanes>(p, scalar, digits_for(scalar.modulus.limbs));
  }

  PlainLanes(const mpz_class& p, const Routines& scalar, int n)
      : DigitForm(*find_backend(id), p, scalar, 2 * n, radix * n),
        n_(n),
        minus_inverse_(scalar.modulus.minus_inverse) {
    for (int k = 0; k <= most; ++k) {
      for (int j = 0; j < n; ++j) multiples_.push_back(mpz_class((k * p >> radix * j) & mask).get_ui());
    }
  }

  void from_table(Limb* out, const Limb* entry) const override {
    for (int part = 0; part < 2; ++part, entry += entry_limbs()) {
      const auto limb = [&](int index) { return core::WideLimb{index < entry_limbs() ? entry[index] : 0}; };
      for (int bit = 0; bit < radix * n_; bit += radix)
        *out++ = static_cast<Limb>((limb(bit / 64) | limb(bit / 64 + 1) << 64) >> bit % 64) & mask;
    }
  }

  [[nodiscard]] Bound stored_bound(Bound /*in_limbs*/) const override { return 2; }
  [[nodiscard]] Bound inversion_bound() const override { return most; }

  [[nodiscard]] std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const override {
    // Two products are below 2 (32 p)^2 <= p R/8, and so their reduction is below 2p.
    if (multiplies(opcode)) return Bounds::Call{0, 2};
    if (a + b > most) return std::nullopt;
    return Bounds::Call{opcode == Opcode::sub ? static_cast<int>(b) : 0, a + b};
  }
  [[nodiscard]] Bounds::Call reduction(Bound bound) const override { return Bounds::reduce(bound); }

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(Pack formulas) const override {
    auto code = std::make_shared<Code>(*this);
    code->entry = [](const Call* calls, const FormulaCode& self) {
      const auto& own = static_cast<const Code&>(self);
      own.form.interpret(own, calls);
    };
    for (const Formula* formula : formulas) {
      const Member& member = code->members.emplace_back(*formula, limbs(), code->scratch_limbs);
      code->scratch_limbs += member.placement.scratch_limbs;
      const auto products =
          std::ranges::count_if(formula->instructions, multiplies, &Formula::Instruction::opcode);
      code->price = std::max(code->price, (products + 1) * prices().mul);
    }
    return code;
  }

 private:
  struct Member {
    Member(const Formula& given, std::size_t element_limbs, std::size_t scratch_before)
        : formula(given), placement(given, element_limbs), scratch_start(scratch_before) {}

    [[nodiscard]] Operands operands(const Call& call, Limb* scratch, std::size_t now) const {
      const auto place = [&](std::size_t value) {
        const auto [base, offset] = placement.places[value];
        return std::array<const Limb*, 5>{scratch + scratch_start, call.result, call.arguments[0],
                                          call.arguments[1], call.arguments[2]}[base] +
               offset;
      };
      return {const_cast<Limb*>(place(now)), place(formula.instructions[now].a),
              place(formula.instructions[now].b)};
    }

    Formula formula;
    Placement placement;
    std::size_t scratch_start;
  };

  struct Code : FormulaCode {
    explicit Code(const PlainLanes& of) : form(of) {}

    const PlainLanes& form;
    std::vector<Member> members;
  };

  /// Each member goes on to its next product, and those share the lanes.
  void interpret(const Code& code, const Call* calls) const {
    std::vector<std::size_t> next(code.members.size());
    for (std::vector<Operands> products{{}}; !products.empty(); multiply_all(products)) {
      products.clear();
      for (std::size_t i = 0; i < next.size(); ++i) {
        const Formula& formula = code.members[i].formula;
        for (bool waits = false; !waits && next[i] < formula.instructions.size(); ++next[i]) {
          const Formula::Instruction& each = formula.instructions[next[i]];
          if (each.opcode == Opcode::input) continue;
          const Operands operands = code.members[i].operands(calls[i], calls[0].scratch, next[i]);
          waits = multiplies(each.opcode);
          if (waits) products.push_back(operands);
          each.opcode == Opcode::invert ? invert(operands.out, operands.a, formula.invert)
                                        : linear(each.opcode, operands, constant(each.multiple), n_);
        }
      }
    }
  }

  [[nodiscard]] const Limb* constant(int multiple) const { return &multiples_[multiple * n_]; }

  using Vector = Limb __attribute__((vector_size(8 * lanes)));
  using Row = std::array<Vector, max_digits>;

  void join(Wide& wide, const Limb* in, int part) const override {
    for (int j = 0, bit = 0; j < n_; ++j, bit += radix) {
      const core::WideLimb shifted = core::WideLimb{in[part * n_ + j]} << bit % 64;
      wide[bit / 64] |= static_cast<Limb>(shifted);
      wide[bit / 64 + 1] |= static_cast<Limb>(shifted >> 64);
    }
  }

  /// Writes (w x + y z)/R as one part of each of the bundle's results.
  void reduce_products(const Row& w, const Row& x, const Row& y, const Row& z,
                       std::span<const Operands> bundle, int part) const {
    std::array<Vector, std::size_t{2} * max_digits + 1> columns;
    std::fill_n(columns.begin(), 2 * n_ + 1, Vector{});
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j < n_; ++j) columns[i + j] += w[i] * x[j] + y[i] * z[j];
      const Vector quotient = columns[i] * minus_inverse_ & mask;
      for (int j = 0; j < n_; ++j) columns[i + j] += quotient * constant(1)[j];
      columns[i + 1] += columns[i] >> radix;
    }
    for (int j = 0; j < n_; ++j) {
      columns[n_ + j + 1] += columns[n_ + j] >> radix;
      for (std::size_t lane = 0; lane < bundle.size(); ++lane)
        bundle[lane].out[part * n_ + j] = columns[n_ + j][lane] & mask;
    }
  }

  void multiply_all(std::span<const Operands> bundle) const {
    Row a0, a1, b0, b1, minus_b1;
    for (Row* row : {&a0, &a1, &b0, &b1, &minus_b1}) std::fill_n(row->begin(), n_, Vector{});
    for (std::size_t lane = 0; lane < bundle.size(); ++lane) {
      const Operands& own = bundle[lane];
      std::array<Limb, max_digits> negated{};
      combine(negated.data(), constant(most), nullptr, own.b + n_, n_);
      for (int j = 0; j < n_; ++j) {
        a0[j][lane] = own.a[j];
        a1[j][lane] = own.a[n_ + j];
        b0[j][lane] = own.b[j];
        b1[j][lane] = own.b[n_ + j];
        minus_b1[j][lane] = negated[j];
      }
    }
    reduce_products(a0, b0, a1, minus_b1, bundle, 0);
    reduce_products(a0, b1, a1, b0, bundle, 1);
  }

  int n_;
  Limb minus_inverse_;
  std::vector<Limb> multiples_;
};

/// A call takes as long with one product as with eight, and far longer than on any other back end.
Prices prices_for(const mpz_class& p) {
  const std::int64_t n = digits_for(shape_of_prime(p).limbs);
  return {.mul = 40'000 * n * n,
          .sqr = 40'000 * n * n,
          .add = 2'000 * n,
          .reduce = 4'000 * n,
          .from_table = 4'000 * n};
}

}  // namespace
}  // namespace integer_lanes

BackendRecord integer_lanes_record() {
  return {.id = integer_lanes::id,
          .name = "integer-lanes",
          .needs = "nothing",
          .runs_here = [] { return true; },
          .prices = integer_lanes::prices_for,
          .open_form = integer_lanes::PlainLanes::open,
          .width = integer_lanes::lanes,
          .stack_bytes = std::size_t{32} << 10,
          .max_bits = integer_lanes::max_bits};
}

}  // namespace esidh::fp_asm
