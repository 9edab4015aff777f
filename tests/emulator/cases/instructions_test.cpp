// The emulator against values from plain C++. On a CPU with IFMA, these tests check those values instead.

#include <gmpxx.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <xbyak/xbyak.h>

#include <array>
#include <csignal>
#include <cstring>
#include <functional>
#include <random>
#include <thread>

#include "tests/emulator/emulator.hpp"

namespace esidh::emulator {
namespace {

using namespace Xbyak::util;
using Xbyak::Address;
using Xbyak::Xmm;
using Xbyak::Ymm;
using Code = Xbyak::CodeGenerator;
using Lanes = std::array<std::uint64_t, 8>;

/// A snippet finds this at rdi. It starts with the vectors in zmm1, zmm2 and zmm19 and the mask in k1.
struct alignas(64) Data {
  Lanes to, a, b;
  Lanes memory;
  std::uint16_t mask;
};
constexpr int memory_place = offsetof(Data, memory);

Data random_data() {
  thread_local std::mt19937_64 random;
  Data data{};
  for (Lanes* lanes : {&data.to, &data.a, &data.b, &data.memory})
    std::ranges::generate(*lanes, std::ref(random));
  data.mask = random();
  return data;
}

/// Runs a snippet, and stores zmm1 back.
Data after(const Data& before, const std::function<void(Code&)>& snippet) {
  Data data = before;
  Code code;
  code.kmovw(k1, ptr[rdi + offsetof(Data, mask)]);
  code.vmovdqa64(zmm1, ptr[rdi + offsetof(Data, to)]);
  code.vmovdqa64(zmm2, ptr[rdi + offsetof(Data, a)]);
  code.vmovdqa64(zmm19, ptr[rdi + offsetof(Data, b)]);
  snippet(code);
  code.vmovdqa64(ptr[rdi + offsetof(Data, to)], zmm1);
  code.vzeroupper();
  code.ret();
  code.getCode<void (*)(Data*)>()(&data);
  return data;
}

Xmm vector_register(int number, int lanes) {
  return {lanes == 2 ? Xmm::XMM : lanes == 4 ? Xmm::YMM : Xmm::ZMM, number};
}

/// Takes the elements of this many bits that the mask selects from `fresh`, and the others from `old`.
std::uint64_t merged(std::uint64_t old, std::uint64_t fresh, unsigned mask, int lane, int bits) {
  const auto ones = [&](int bit) -> std::uint64_t { return (mask >> bit & 1) != 0 ? 0xffff'ffff : 0; };
  const std::uint64_t taken =
      bits == 64 ? ones(lane) << 32 | ones(lane) : ones(2 * lane + 1) << 32 | ones(2 * lane);
  return (fresh & taken) | (old & ~taken);
}

/// An instruction writes `to` from itself, `a` and `b`.
struct Case {
  enum Source { in_register = 1, in_memory = 2, broadcast = 4 };

  std::function<void(Code&, const Xmm& to, const Xmm& a, const Xbyak::Operand& b)> emit;
  std::function<std::uint64_t(const Data&, int lane, int lanes)> expected;
  int sources = in_register | in_memory | broadcast;  ///< Where b may be.
  int least_lanes = 2;
  int element_bits = 64;
};

enum class Masking { none, merges, zeroes };

void check_form(const Case& each, int lanes, Case::Source source, Masking masking) {
  Data data = random_data();
  const Data result = after(data, [&](Code& code) {
    Xmm to = vector_register(1, lanes);
    if (masking != Masking::none) to = masking == Masking::merges ? to | k1 : to | k1 | T_z;
    const Xmm a = vector_register(2, lanes);
    if (source == Case::in_register) return each.emit(code, to, a, vector_register(19, lanes));
    each.emit(code, to, a, (source == Case::broadcast ? ptr_b : ptr)[rdi + offsetof(Data, b)]);
  });
  if (source == Case::broadcast)
    data.b.fill(each.element_bits == 64 ? data.b[0] : (data.b[0] & 0xffff'ffff) * 0x1'0000'0001);
  Lanes wanted{};
  for (int i = 0; i < lanes; ++i) {
    wanted[i] = merged(masking == Masking::merges ? data.to[i] : 0, each.expected(data, i, lanes),
                       masking == Masking::none ? 0xffff : data.mask, i, each.element_bits);
  }
  EXPECT_EQ(result.to, wanted) << lanes << " lanes, source " << source << ", masking "
                               << static_cast<int>(masking);
}

void check(const char* name, const Case& each) {
  SCOPED_TRACE(name);
  for (int lanes = each.least_lanes; lanes <= 8; lanes *= 2) {
    for (const Case::Source source : {Case::in_register, Case::in_memory, Case::broadcast}) {
      if ((each.sources & source) == 0) continue;
      for (const Masking masking : {Masking::none, Masking::merges, Masking::zeroes})
        check_form(each, lanes, source, masking);
    }
  }
}

using To = const Xmm&;
using From = const Xbyak::Operand&;
using Mask = const Xbyak::Opmask&;
using Given = const Data&;

const Ymm& wide(const Xmm& vector) { return static_cast<const Ymm&>(vector); }

class Instructions : public ::testing::Test {
 protected:
  void SetUp() override {
    if (mode() == Mode::unable) GTEST_SKIP() << why_unable;
  }
};

TEST_F(Instructions, MultiplyLikeGmp) {
  const mpz_class base = mpz_class(1) << 52;
  const auto product = [&](Given d, int i) -> mpz_class { return (d.a[i] % base) * (d.b[i] % base); };
  check("vpmullq", {[](Code& c, To to, To a, From b) { c.vpmullq(to, a, b); },
                    [](Given d, int i, int) { return mpz_class(mpz_class(d.a[i]) * d.b[i]).get_ui(); }});
  check("vpmadd52luq",
        {[](Code& c, To to, To a, From b) { c.vpmadd52luq(to, a, b); },
         [&](Given d, int i, int) { return d.to[i] + mpz_class(product(d, i) % base).get_ui(); }});
  check("vpmadd52huq",
        {[](Code& c, To to, To a, From b) { c.vpmadd52huq(to, a, b); },
         [&](Given d, int i, int) { return d.to[i] + mpz_class(product(d, i) / base).get_ui(); }});
}

TEST_F(Instructions, AddAndCombineBits) {
  const auto differing = [](Given d, int i, int) { return d.a[i] ^ d.b[i]; };
  check("vpaddq", {[](Code& c, To to, To a, From b) { c.vpaddq(to, a, b); },
                   [](Given d, int i, int) { return d.a[i] + d.b[i]; }});
  check("vpsubq", {[](Code& c, To to, To a, From b) { c.vpsubq(to, a, b); },
                   [](Given d, int i, int) { return d.a[i] - d.b[i]; }});
  check("vpandq", {[](Code& c, To to, To a, From b) { c.vpandq(to, a, b); },
                   [](Given d, int i, int) { return d.a[i] & d.b[i]; }});
  check("vpxorq", {[](Code& c, To to, To a, From b) { c.vpxorq(to, a, b); }, differing});
  check("vpxord", {.emit = [](Code& c, To to, To a, From b) { c.vpxord(to, a, b); },
                   .expected = differing,
                   .element_bits = 32});
}

TEST_F(Instructions, ShiftByAnyCount) {
  for (const int count : {0, 1, 52, 63, 64, 100}) {
    check("vpsraq",
          {[&](Code& c, To to, To, From b) { c.vpsraq(to, b, count); },
           [&](Given d, int i, int) { return __int128_t{static_cast<std::int64_t>(d.b[i])} >> count; }});
    check("vpsrlq", {[&](Code& c, To to, To, From b) { c.vpsrlq(to, b, count); },
                     [&](Given d, int i, int) { return __uint128_t{d.b[i]} >> count; }});
    check("vpsllq", {[&](Code& c, To to, To, From b) { c.vpsllq(to, b, count); },
                     [&](Given d, int i, int) { return __uint128_t{d.b[i]} << count; }});
  }
}

TEST_F(Instructions, Permute) {
  const auto pick = [](const Lanes& first, const Lanes& second, std::uint64_t index, unsigned lanes) {
    return (index / lanes % 2 == 0 ? first : second)[index % lanes];
  };
  // Xbyak encodes this vpermq as vpermd unless an operand needs EVEX, as a register above 15 does.
  const auto vpermq = [](Code& c, To to, To a, From b) {
    const Ymm indices(18, a.getKind(), a.getBit());
    c.vmovdqa64(indices, a);
    c.vpermq(wide(to), indices, b);
  };
  check("vpermq", {.emit = vpermq,
                   .expected = [](Given d, int i, int lanes) { return d.b[d.a[i] % lanes]; },
                   .least_lanes = 4});
  check("vpermt2q", {[](Code& c, To to, To a, From b) { c.vpermt2q(to, a, b); },
                     [&](Given d, int i, int lanes) { return pick(d.to, d.b, d.a[i], lanes); }});
  check("vpermi2q", {[](Code& c, To to, To a, From b) { c.vpermi2q(to, a, b); },
                     [&](Given d, int i, int lanes) { return pick(d.a, d.b, d.to[i], lanes); }});
  check("vpermilpd", {[](Code& c, To to, To, From b) { c.vpermilpd(to, b, 0b1100'1001); },
                      [](Given d, int i, int) { return d.b[std::array{1, 0, 2, 3, 4, 4, 7, 7}[i]]; }});
  check("vunpcklpd", {[](Code& c, To to, To a, From b) { c.vunpcklpd(to, a, b); },
                      [](Given d, int i, int) { return i % 2 == 0 ? d.a[i] : d.b[i - 1]; }});
  check("vunpckhpd", {[](Code& c, To to, To a, From b) { c.vunpckhpd(to, a, b); },
                      [](Given d, int i, int) { return i % 2 == 0 ? d.a[i + 1] : d.b[i]; }});
}

TEST_F(Instructions, LoadAndBroadcast) {
  const auto same = [](Given d, int i, int) { return d.b[i]; };
  const auto pairs = [](Given d, int i, int) { return d.b[i % 2]; };
  constexpr int whole = Case::in_register | Case::in_memory;
  check("vmovdqa64", {[](Code& c, To to, To, From b) { c.vmovdqa64(to, b); }, same, whole});
  check("vmovdqu64", {[](Code& c, To to, To, From b) { c.vmovdqu64(to, b); }, same, whole});
  check("vmovapd", {[](Code& c, To to, To, From b) { c.vmovapd(to, b); }, same, whole});
  check("vmovupd", {[](Code& c, To to, To, From b) { c.vmovupd(to, b); }, same, whole});
  check("vpbroadcastq", {[](Code& c, To to, To, From b) { c.vpbroadcastq(to, b); },
                         [](Given d, int, int) { return d.b[0]; }, Case::in_memory});
  check("vbroadcasti64x2",
        {[](Code& c, To to, To, From b) { c.vbroadcasti64x2(wide(to), b); }, pairs, Case::in_memory, 4});
  check("vbroadcasti32x4",
        {[](Code& c, To to, To, From b) { c.vbroadcasti32x4(wide(to), b); }, pairs, Case::in_memory, 4, 32});
}

/// The instruction must store `count` lanes of a, from `first` on.
void check_store(int first, int count, int bits,
                 const std::function<void(Code&, const Address&, Mask)>& emit) {
  for (const bool is_masked : {false, true}) {
    const Data data = random_data();
    const Address place = ptr[rdi + memory_place];
    Lanes wanted = data.memory;
    for (int i = 0; i < count; ++i)
      wanted[i] = merged(wanted[i], data.a[first + i], is_masked ? data.mask : 0xffff, i, bits);
    EXPECT_EQ(after(data, [&](Code& c) { emit(c, place, is_masked ? k1 : k0); }).memory, wanted);
  }
}

TEST_F(Instructions, StoreOnlyWhatIsSelected) {
  for (const int lanes : {2, 4, 8}) {
    const Xmm a = vector_register(2, lanes);
    check_store(0, lanes, 64, [&](Code& c, const Address& to, Mask k) { c.vmovdqa64(to | k, a); });
    check_store(0, lanes, 64, [&](Code& c, const Address& to, Mask k) { c.vmovdqu64(to | k, a); });
    check_store(0, lanes, 64, [&](Code& c, const Address& to, Mask k) { c.vmovapd(to | k, a); });
    check_store(0, lanes, 64, [&](Code& c, const Address& to, Mask k) { c.vmovupd(to | k, a); });
    // Xbyak takes the mask of an extraction to memory only on its source.
    for (int part = 0; lanes > 2 && part < 5; ++part) {
      const int first = 2 * part % lanes;
      check_store(first, 2, 32,
                  [&](Code& c, const Address& to, Mask k) { c.vextracti32x4(to, wide(a) | k, part); });
      check_store(first, 2, 64,
                  [&](Code& c, const Address& to, Mask k) { c.vextracti64x2(to, wide(a) | k, part); });
    }
  }
}

TEST_F(Instructions, DoNotFaultOnLanesThatTheMaskLeavesOut) {
  constexpr std::size_t page = 4096;
  auto* const pages =
      static_cast<char*>(mmap(nullptr, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages, page, PROT_READ | PROT_WRITE), 0);
  const Data data = random_data();
  const Data result = after(data, [&](Code& c) {
    c.mov(rdx, reinterpret_cast<std::uintptr_t>(pages + page - 16));
    c.mov(eax, 0x103);
    c.kmovb(k2, eax);
    c.vmovdqu64(ptr[rdx] | k2, zmm2);
    c.vpxord(zmm1 | k2 | T_z, zmm19, ptr[rdx]);
  });
  EXPECT_EQ(result.to, Lanes{data.a[0] ^ data.b[0]});
  munmap(pages, 2 * page);
}

TEST_F(Instructions, ShareTheLowRegistersWithTheCpu) {
  // The emulator hands back at each vzeroupper, and takes over at the next instruction of AVX-512.
  const Data data = random_data();
  const Lanes& a = data.a;
  const Lanes& m = data.memory;
  EXPECT_EQ(after(data, [](Code& c) { c.vzeroupper(), c.vmovdqa64(zmm1, zmm2); }).to, (Lanes{a[0], a[1]}));
  EXPECT_EQ(after(data, [](Code& c) { c.vzeroupper(), c.vpaddq(ymm1, ymm2, ptr[rdi + memory_place]); }).to,
            (Lanes{a[0] + m[0], a[1] + m[1], m[2], m[3]}));
  EXPECT_EQ(after(data, [](Code& c) { c.vzeroupper(), c.vzeroall(); }).to, Lanes{});
}

TEST_F(Instructions, CompareAndJumpLikeCpp) {
  constexpr std::array<std::int32_t, 5> values{INT32_MIN, -1, 0, 1, INT32_MAX};
  using Jump = void (Code::*)(const Xbyak::Label&, Code::LabelType);
  for (const std::int32_t x : values) {
    for (const std::int32_t y : values) {
      const bool below = static_cast<std::uint32_t>(x) < static_cast<std::uint32_t>(y);
      const std::vector<std::pair<Jump, bool>> jumps{
          {&Code::je, x == y}, {&Code::jne, x != y}, {&Code::jl, x < y}, {&Code::jge, x >= y},
          {&Code::jg, x > y},  {&Code::jle, x <= y}, {&Code::jb, below}, {&Code::jae, !below}};
      for (const auto& jump : jumps) {
        const Data result = after(random_data(), [&](Code& c) {
          Xbyak::Label over;
          c.mov(eax, x);
          c.cmp(eax, y);
          (c.*jump.first)(over, Code::T_AUTO);
          c.vpxor(xmm1, xmm1, xmm1);
          c.L(over);
        });
        EXPECT_EQ(result.to != Lanes{}, jump.second) << x << " and " << y;
      }
    }
  }
}

TEST_F(Instructions, MayGrowTheStackOnAnyThread) {
  const auto fill_a_frame = [] {
    const Data data = random_data();
    const Data result = after(data, [](Code& c) {
      Xbyak::Label again;
      constexpr int frame = 1 << 14;
      c.sub(rsp, frame);
      c.xor_(eax, eax);
      c.L(again);
      c.vmovdqu64(ptr[rsp + rax], zmm2);
      c.add(eax, 64);
      c.cmp(eax, frame);
      c.jne(again);
      c.vmovdqu64(zmm1, ptr[rsp + rax - 64]);
      c.add(rsp, frame);
    });
    EXPECT_EQ(result.to, data.a);
  };
  const std::jthread first(fill_a_frame), second(fill_a_frame);
  fill_a_frame();
}

class Emulator : public ::testing::Test {
 protected:
  void SetUp() override {
    if (mode() != Mode::emulated) GTEST_SKIP() << "nothing is emulated on this CPU";
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }

  static void run(const std::function<void(Code&)>& snippet) { after(random_data(), snippet); }
};

TEST_F(Emulator, CountsWhatItRuns) {
  const Counts before = counts();
  run([](Code& c) { c.vpmadd52luq(zmm1, zmm2, zmm2), c.vpmadd52huq(xmm1, xmm2, xmm2), c.nop(5); });
  EXPECT_EQ(counts().ifma - before.ifma, 2);
  EXPECT_EQ(counts().other_vector - before.other_vector, 6);
  EXPECT_EQ(counts().scalar - before.scalar, 1);
  EXPECT_EQ(counts().traps - before.traps, 1);
}

TEST_F(Emulator, OverwritesWhatCppMightOverwrite) {
  const Data data = random_data();
  EXPECT_NE(after(data, [](Code& c) { c.vzeroupper(), c.vmovdqa64(zmm1, zmm19); }).to, data.b);
}

TEST_F(Emulator, NamesAnInstructionThatItRefuses) {
  EXPECT_DEATH(run([](Code& c) { c.vmovq(rax, xmm1); }), "vmovq rax, xmm1 .* not in the table");
  EXPECT_DEATH(run([](Code& c) { c.vptest(ymm1, ymm1); }), "vptest");
  EXPECT_DEATH(run([](Code& c) { c.kmovw(eax, k1); }), "kmovw eax, k1");
  EXPECT_DEATH(run([](Code& c) { c.vzeroupper(), c.kortestw(k1, k1); }), "kortestw");
  EXPECT_DEATH(run([](Code& c) { c.vpsraq(zmm1, zmm2, xmm2); }), "vpsraq");
}

TEST_F(Emulator, RefusesAMisalignedAddress) {
  EXPECT_DEATH(run([](Code& c) { c.vmovdqa64(zmm1, ptr[rdi + 32]); }), "vmovdqa64 .* misaligned");
  EXPECT_DEATH(run([](Code& c) { c.vmovapd(ptr[rdi + 16], ymm1); }), "vmovapd .* misaligned");
}

TEST_F(Emulator, LetsAnyOtherSigillKill) {
  EXPECT_EXIT(run([](Code& c) { c.vzeroupper(), c.ud2(); }), ::testing::KilledBySignal(SIGILL), "");
  EXPECT_EXIT(std::raise(SIGILL), ::testing::KilledBySignal(SIGILL), "");
}

}  // namespace
}  // namespace esidh::emulator
