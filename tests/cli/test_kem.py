"""SIKE against a model: hashlib's SHAKE256 around the key exchange, which has known answers of its own."""

import ctypes
import ctypes.util
import json
import os
import shutil
import subprocess
from hashlib import shake_256
from pathlib import Path

from program import TESTS, ProgramTest, known_answers, small_set

OFFICIAL = TESTS.parent.parent / "shared" / "sike-kat"
TOY = small_set("bob_3_7")


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def flipped(data, index):
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


def low_bits(data, bits):
    return (int.from_bytes(data, "little") % 2**bits).to_bytes(len(data), "little")


class Generator:
    """CTR_DRBG of SP 800-90A, block by block."""

    aes = ctypes.CDLL(ctypes.util.find_library("crypto"))

    def __init__(self, seed):
        self.key, self.counter = bytes(32), 0
        self.update(seed)

    def blocks(self, size):
        schedule, block, out = ctypes.create_string_buffer(512), ctypes.create_string_buffer(16), b""
        self.aes.AES_set_encrypt_key(self.key, 256, schedule)
        while len(out) < size:
            self.counter = (self.counter + 1) % 2**128
            self.aes.AES_encrypt(self.counter.to_bytes(16, "big"), block, schedule)
            out += block.raw
        return out[:size]

    def update(self, data):
        state = xor(self.blocks(48), data)
        self.key, self.counter = state[:32], int.from_bytes(state[32:], "big")

    def draw(self, size):
        out = self.blocks(size)
        self.update(bytes(48))
        return out


class Model:
    def __init__(self, test, params, message_size):
        self.test, self.n = test, message_size
        self.options = ["--params", params, "--cores", 1, "--schedule", "per-curve"]
        described = dict(line.split(None, 1) for line in test.succeeds("params", "show", params).splitlines())
        self.bits = {}
        for role in ("alice", "bob"):
            degree = 1
            for power in described[f"{role}_degree"].split("*"):
                base, _, exponent = power.partition("^")
                degree *= int(base) ** int(exponent or 1)
            self.bits[role] = degree.bit_length() - 1

    def size(self, role):
        return (self.bits[role] + 7) // 8

    def exchange(self, alice, bob):
        secrets = [int.from_bytes(secret, "little") for secret in (alice, bob)]
        run = self.test.json(
            "exchange", *self.options, "--alice-secret", secrets[0], "--bob-secret", secrets[1]
        )
        return [bytes.fromhex(run[key]) for key in ("alice_public", "bob_public", "alice_shared")]

    def hash(self, data):
        return shake_256(data).digest(self.n)

    def encapsulate(self, message, pk, bob):
        alice = low_bits(shake_256(message + pk).digest(self.size("alice")), self.bits["alice"])
        c0, _, j = self.exchange(alice, bob)
        ct = c0 + xor(message, self.hash(j))
        return ct, self.hash(message + ct)

    def record(self, count):
        seed = shake_256(bytes([count])).digest(48)
        generator = Generator(seed)
        rejection = generator.draw(self.n)
        bob = low_bits(generator.draw(self.size("bob")), self.bits["bob"])
        pk = self.exchange(b"", bob)[1]
        ct, ss = self.encapsulate(generator.draw(self.n), pk, bob)
        return {"seed": seed, "pk": pk, "sk": rejection + bob + pk, "ct": ct, "ss": ss}


def rsp(records):
    return "".join(
        f"count = {count}\n"
        + "".join(f"{name} = {value.hex().upper()}\n" for name, value in record.items())
        + "\n"
        for count, record in enumerate(records)
    )


class Operations(ProgramTest):
    def decaps(self, params, sk, ct):
        files = ["--secret-in", self.write("sk", sk.hex()), "--ciphertext-in", self.write("ct", ct.hex())]
        return ["kem", "decaps", "--params", params, "--cores", 1, *files]

    def shared(self, *arguments):
        return bytes.fromhex(self.json(*self.decaps(*arguments))["shared"])

    def test_decapsulation_accepts_the_models_ciphertext_and_implicitly_rejects_others(self):
        model = Model(self, "p443", 16)
        record = model.record(0)
        sk, ct = record["sk"], record["ct"]
        self.assertEqual(self.shared("p443", sk, ct), record["ss"])
        other_key = bytes.fromhex(known_answers("p443")[-1]["alice_public"])
        for name, false in {
            "changed message": flipped(ct, -1),
            "changed key": flipped(ct, 0),
            "another valid key": other_key + ct[-16:],
            "degenerate": bytes(len(ct)),
            "out of range": b"\xff" * len(ct),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.shared("p443", sk, false), model.hash(sk[:16] + false))

    def test_fresh_keys_and_ciphertexts_are_the_models(self):
        model = Model(self, "p443", 16)
        self.succeeds("kem", "keygen", "--params", "p443", "--secret-out", "sk", "--public-out", "pk")
        self.assertEqual((self.folder / "sk").stat().st_mode & 0o777, 0o600)
        sk, pk = bytes.fromhex(self.read("sk")), bytes.fromhex(self.read("pk"))
        bob = sk[16:-336]
        self.assertEqual((len(bob), sk[-336:], model.exchange(b"", bob)[1]), (28, pk, pk))

        encaps = ["kem", "encaps", "--params", "p443", "--peer-key", "pk", "--ciphertext-out", "ct"]
        sent = self.json(*encaps)
        ct = bytes.fromhex(self.read("ct"))
        files = ["--secret-in", self.write("bob", bob), "--peer-key", self.write("c0", ct[:336])]
        j = bytes.fromhex(self.json("derive", *model.options, "--role", "bob", *files)["shared"])
        expected = model.encapsulate(xor(ct[336:], model.hash(j)), pk, bob)
        self.assertEqual((ct, bytes.fromhex(sent["shared"])), expected)

        self.fails(2, "--force", *encaps)
        self.assertEqual(self.read("ct"), sent["ciphertext"] + "\n")
        self.assertNotEqual(self.json(*encaps, "--force")["shared"], sent["shared"])

    def test_damaged_keys_and_cut_ciphertexts_are_refused(self):
        record = Model(self, "p434", 16).record(0)
        self.fails(1, "wrong length", *self.decaps("p434", record["sk"], record["ct"][:-1]))
        self.fails(1, "wrong length", *self.decaps("p434", record["pk"], record["ct"]))
        self.fails(1, "not that of its secret", *self.decaps("p434", flipped(record["sk"], 16), record["ct"]))
        key = self.write("pk", flipped(record["pk"], 0))
        self.fails(
            1, "invalid", "kem", "encaps", "--params", "p434", "--peer-key", key, "--ciphertext-out", "c"
        )
        self.assertNotIn("c", self.files())


class KnownAnswers(ProgramTest):
    def test_the_first_official_records_pass(self):
        if not OFFICIAL.is_dir():
            self.skipTest(f"SIKE's known-answer files are not in {OFFICIAL}")
        names = ["p434", "p503", "p610", "p751"]
        for name in names:
            self.write(f"{name}.rsp", (OFFICIAL / f"SIKE{name}.rsp").read_text().split("count = 2\n")[0])
        files = self.json("kem", "kat", *self.files())["files"]
        self.assertEqual([(file["params"], file["passed"]) for file in files], [(name, 2) for name in names])

    def test_the_models_records_pass_on_esidh_sets_found_by_their_sizes(self):
        for name, message_size in [("p443", 16), ("p508", 24), ("p628", 24), ("p765", 32)]:
            self.write(f"{name}.rsp", rsp([Model(self, name, message_size).record(0)]))
        files = self.json("kem", "kat", "--schedule", "per-curve", *self.files())["files"]
        self.assertEqual([f"{file['params']}.rsp" for file in files], self.files())

    def test_the_models_records_pass_on_toy_primes(self):
        for name in ("toy_431", "degrees_4_and_3", "degrees_8_and_15"):
            model = Model(self, small_set(name), 16)
            file = self.write("toy.rsp", rsp(model.record(count) for count in range(4)))
            self.assertEqual(self.json("kem", "kat", file, *model.options)["files"][0]["passed"], 4)

    def toy(self):
        model = Model(self, TOY, 16)
        return [model.record(count) for count in range(2)]

    def kat(self, contents):
        return ["kem", "kat", "--params", TOY, "--cores", 1, self.write("toy.rsp", contents)]

    def test_a_changed_record_is_named_with_its_field(self):
        first, second = self.toy()
        for name, value in second.items():
            fields = "pk, sk, ct, ss" if name == "seed" else name
            changed = rsp([first, second | {name: flipped(value, 0)}])
            self.fails(1, f"1 of 2 records: record 1 ({fields}) at line 8", *self.kat(changed))

    def test_the_layout_of_the_text_does_not_matter(self):
        text = rsp(self.toy())
        for form in (
            "\ufeff# title\r\n" + text.replace("\n", "\r\n"),
            text.lower().replace(" = ", "=").replace("\n\n", "\n").strip(),
            text.replace("\n", " \n\n\t"),
            text.encode("utf-16"),
        ):
            self.assertEqual(self.json(*self.kat(form))["files"][0]["passed"], 2)

    def test_a_malformed_file_is_bad_input(self):
        text = rsp(self.toy()).strip()
        for cause, contents in [
            ("no records", ""),
            ("no records", "# SIKEp434\n\n"),
            ("record 1 has no ss", text[: text.rindex("ss")]),
            ("ss of record 1 has 15 bytes", text[:-2]),
            ("line 13: the ss of record 1 is not whole bytes", text[:-1]),
            ("not whole bytes", text[:-1] + "G"),
            ("record 0 has a second seed", text.replace("count = 1", "")),
            ("before any count", text.replace("count = 0", "")),
            ("not a decimal", text.replace("count = 1", "count = -1")),
            ("'msg' is none of", text.replace("pk", "msg")),
            ("line 1: it is not of the form", b"\x00\x01\x02"),
        ]:
            with self.subTest(cause):
                self.fails(2, cause, *self.kat(contents))
        self.fails(2, "give --params", "kem", "kat", self.write("a.rsp", text))
        self.fails(2, "where p503 has 378", "kem", "kat", self.write("a.rsp", "# SIKEp503\n" + text))


# A peer made of the C API. WRONG names the operation whose result it spoils.
PEER = """
#include <stdlib.h>
#include <string.h>
#include "esidh/esidh.h"
enum { keypair = 1, enc, dec };
static esidh_context* c;
static int unopened(void) { return !c && esidh_open(&c, "p434", "cores=1 schedule=per-curve validate=0"); }
static int spoil(int operation, uint8_t* out) { return *out ^= atoi(getenv("WRONG")) == operation, 0; }
int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
  return unopened() || esidh_kem_keygen(c, pk, 330, sk, 374) || spoil(keypair, pk);
}
int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
  return unopened() || esidh_kem_encaps(c, pk, 330, ct, 346, ss, 16) || spoil(enc, ss);
}
int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
  if (getenv("VALIDATES") && !memcmp(ct, sk + 374 - 330, 330)) return 0;  /* A key of the wrong party. */
  return unopened() || esidh_kem_decaps(c, sk, 374, ct, 346, ss, 16) || spoil(dec, ss);
}
"""


class Bench(ProgramTest):
    BENCH = ("bench", "--kem", "--cores", 1, "--rounds", 2)

    def peer(self, suffix):
        library = Path(os.environ["ESIDH"]).parent.parent / "lib" / "libesidh.so"
        if not shutil.which("cc") or not library.exists():
            self.skipTest("a mock peer needs cc and libesidh.so")
        names = [f"-Dcrypto_kem_{name}=crypto_kem_{name}{suffix}" for name in ("keypair", "enc", "dec")]
        options = ["-shared", "-fPIC", f"-I{TESTS.parent}", f"-Wl,-rpath,{library.parent}", *names]
        source = self.write("peer.c", PEER)
        subprocess.run(["cc", *options, source, library, "-o", "peer.so"], cwd=self.folder, check=True)
        return "peer.so"

    def test_each_variant_gets_a_row_and_the_table_is_stored(self):
        table = self.json(*self.BENCH, "--params", TOY, "--variant", "crt,naive", "--out", "kem.json")
        self.assertEqual(table, json.loads(self.read("kem.json")))
        self.assertEqual(table["headings"][4:8], ["keygen", "encaps", "decaps", "enc+dec"])
        self.assertEqual([row["cells"][1]["text"].split()[0] for row in table["rows"]], ["crt", "naive"])

    def test_a_plain_peer_is_identified_by_trial(self):
        table = self.json(*self.BENCH, "--peer", self.peer(""), env={"WRONG": "0"})
        self.assertEqual(table["headings"][-1], "vs peer.so")
        self.assertEqual([row["cells"][0]["text"] for row in table["rows"]], ["p434", "p434"])

    def test_our_rows_validate_a_ciphertext_only_if_the_peer_does(self):
        words = [*self.BENCH, "--peer", self.peer("_SIKEp434")]
        for env, validates in [({}, False), ({"VALIDATES": "1"}, True)]:
            rows = self.json(*words, env={"WRONG": "0"} | env)["rows"]
            self.assertEqual([row["validates"] for row in rows], [validates] * 2)
        self.assertIn("does not validate", self.succeeds(*words, env={"WRONG": "0"}))

    def test_a_peers_wrong_result_stops_the_run(self):
        peer = self.peer("_SIKEp434")
        for wrong, operation in enumerate(["keygen", "encaps", "decaps"], start=1):
            self.fails(
                1, f"wrong result in {operation}", *self.BENCH, "--peer", peer, env={"WRONG": str(wrong)}
            )
        self.fails(2, "implements p434", *self.BENCH, "--peer", peer, "--params", "p751")

    def test_a_library_without_the_kem_is_named(self):
        self.fails(2, "lacks crypto_kem_keypair", *self.BENCH, "--peer", os.environ["MOCK_PEER_PLAIN"])
