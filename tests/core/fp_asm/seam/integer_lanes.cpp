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

class Form final : public DigitForm {
 public:
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    return std::make_unique<Form>(p, scalar, digits_for(scalar.modulus.limbs));
  }

  Form(const mpz_class& p, const Routines& scalar, int n)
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

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(const Formula& formula) const override {
    auto code = std::make_shared<Code>(*this, formula);
    code->most_runs = lanes / 2;
    code->entries = {nullptr, run<1>, run<2>, run<3>, run<4>};
    code->scratch_limbs = code->placement.scratch_limbs;
    return code;
  }

 private:
  struct Code : FormulaCode {
    Code(const Form& of, const Formula& given) : form(of), formula(given), placement(given, of.limbs()) {}

    [[nodiscard]] Operands operands(const Call& call, int now) const {
      const auto place = [&](int value) {
        const auto [base, offset] = placement.places[value];
        return std::array<const Limb*, 5>{call.scratch, call.result, call.arguments[0], call.arguments[1],
                                          call.arguments[2]}[base] +
               offset;
      };
      return {const_cast<Limb*>(place(now)), place(formula.instructions[now].a),
              place(formula.instructions[now].b)};
    }

    const Form& form;
    Formula formula;
    Placement placement;
  };

  template <int Runs>
  static void run(const Call* calls, const FormulaCode& code) {
    const auto& own = static_cast<const Code&>(code);
    own.form.interpret(own, {calls, Runs});
  }

  /// The bundles of all runs share the lanes.
  void interpret(const Code& code, std::span<const Call> calls) const {
    for (int now = 0; now < std::ssize(code.formula.instructions);
         now += code.formula.instructions[now].bundled) {
      const Formula::Instruction& first = code.formula.instructions[now];
      if (first.opcode == Opcode::input) continue;
      std::vector<Operands> all;
      for (const Call& call : calls) {
        for (int member = 0; member < first.bundled; ++member)
          all.push_back(code.operands(call, now + member));
      }
      if (multiplies(first.opcode)) multiply_all(all);
      for (const Operands& each : all) {
        first.opcode == Opcode::invert ? invert(each.out, each.a, code.formula.invert)
                                       : linear(first.opcode, each, constant(first.multiple), n_);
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
  Prices prices{.add = 2'000 * n, .reduce = 4'000 * n, .from_table = 4'000 * n};
  for (int count = 1; count <= lanes; ++count) prices.mul.at(count) = prices.sqr.at(count) = 40'000 * n * n;
  return prices;
}

}  // namespace
}  // namespace integer_lanes

BackendRecord integer_lanes_record() {
  return {.id = integer_lanes::id,
          .name = "integer-lanes",
          .needs = "nothing",
          .runs_here = [] { return true; },
          .prices = integer_lanes::prices_for,
          .open_form = integer_lanes::Form::open,
          .width = integer_lanes::lanes,
          .bundle_size = 2,
          .stack_bytes = std::size_t{32} << 10,
          .max_bits = integer_lanes::max_bits};
}

}  // namespace esidh::fp_asm
