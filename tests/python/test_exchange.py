"""Sets, contexts, batches, validation, compression and SIKE."""

import json
import shutil
import warnings
from hashlib import shake_256

from package import TESTS, TOY, PackageTest, known_answers, vectors

import esidh
from esidh import BadInput, Context, Parameters, Refused


class Sets(PackageTest):
    def test_a_set_has_integers(self):
        p443 = Parameters.load("p443")
        self.assertEqual((p443.prime, p443.bits), (2**222 * 3**73 * 5**45 - 1, 443))
        self.assertEqual((p443.alice_degree, p443.bob_degree), (2**216, 3**73 * 5**45))
        self.assertIn("crt", p443.variants)

    def test_a_file_gives_the_same_set_by_path_and_by_text(self):
        stored = json.loads(TOY.read_text())
        path = self.folder / 'my "set" {1}.json'
        path.write_bytes(b"\xef\xbb\xbf" + TOY.read_bytes().replace(b"\n", b"\r\n"))
        toy = Parameters.load(TOY)
        for given in (path, str(path), TOY.read_text(), path.read_text(), toy.to_json(), toy):
            self.assertEqual(Parameters.load(given), toy)
        self.assertEqual(toy.curve_a, tuple(int(part, 0) for part in stored["curve_a"]))
        self.assertEqual(toy.basis("bob")[2], tuple(int(part, 0) for part in stored["bob"]["xpq"]))

    def test_a_made_set_runs_and_exports(self):
        made = Parameters.make(
            431, alice_degree=16, bob_degree="3^3", name="mine", out=self.folder / "mine.json"
        )
        self.assertEqual((made.name, made.prime, made.bob_degree), ("mine", 431, 27))
        self.assertEqual(Context(self.folder / "mine.json").parameters, made)
        self.assertIn("E.set_order", made.export("sage"))

    def test_a_bad_set_is_named(self):
        self.fails(BadInput, "p999", Parameters.load, "p999")
        self.fails(BadInput, "parameter set cannot be 434", Context, 434)
        self.fails(BadInput, "zero character", Context, "p434\0")
        self.fails(Refused, "composite", Parameters.make, "2^4*3^2-1")


class Exchange(PackageTest):
    def test_known_answers(self):
        for name, options in [("p434", {}), ("p765", {"variant": "crt", "cores": 2}), ("bsidh-p247", {})]:
            context = Context(name, **options)
            self.assertLessEqual(options.items(), context.options.items())
            for case in known_answers(name)[-2:]:
                for role, other in [("alice", "bob"), ("bob", "alice")]:
                    secret = case[f"{role}_secret"]
                    self.assertEqual(context.keygen(role, secret), case[f"{role}_public"])
                    self.assertEqual(context.derive(role, secret, case[f"{other}_public"]), case["shared"])

    def test_options_take_lists_and_paths_with_blanks(self):
        variant = shutil.copy(TESTS.parent / "examples" / "larger-first.json", self.folder / 'a "b" \\c.json')
        case = known_answers("p443")[-1]
        trees = [list(range(72, 0, -1)), range(44, 0, -1)]
        for options in [
            {"variant": variant, "bob_strategy": trees, "without": ["combs", "packs"]},
            {"variant": json.loads(variant.read_text()), "costs": {"M": 1, "S": 0.8}, "oversubscribe": True},
        ]:
            context = Context("p443", cores=1, **options)
            self.assertEqual(context.options["variant"], "custom")
            self.assertEqual(context.keygen("bob", case["bob_secret"]), case["bob_public"])
        self.fails(BadInput, "too short", Context, "p434", alice_strategy=[1])

    def test_random_secrets_differ_and_are_in_range(self):
        context = Context("p434", cores=1)
        secrets = {context.random_secret("bob") for _ in range(20)}
        self.assertEqual(len(secrets), 20)
        self.assertTrue(3**100 < min(secrets) <= max(secrets) < 3**137)

    def test_batches_keep_the_good_items(self):
        context, cases = Context("p434", cores=2), known_answers("p434") * 3
        secrets, keys, peers, shared = (
            [case[key] for case in cases] for key in ("bob_secret", "bob_public", "alice_public", "shared")
        )
        self.assertEqual(context.keygen_batch("bob", iter(secrets)), keys)
        self.assertEqual(context.derive_batch("bob", secrets, peers), shared)
        self.assertEqual(context.keygen_batch("bob", []), [])

        secrets[3], secrets[4], secrets[5], peers[20], peers[21] = 3**137, -1, "7", b"", bytes(330)
        error = self.fails(esidh.BatchError, "item 3", context.derive_batch, "bob", secrets, peers)
        self.assertEqual(list(error.failures), [3, 4, 5, 20, 21])
        self.assertEqual(
            error.results, [None if i in error.failures else each for i, each in enumerate(shared)]
        )
        self.fails(BadInput, "as many of each", context.derive_batch, "bob", secrets, [])

    def test_validation(self):
        context = Context("p434", cores=1)
        context.validate("alice", bytearray(known_answers("p434")[-1]["alice_public"]))
        for bad in (each for each in vectors("bad_keys") if each["params"] == "p434"):
            self.fails(Refused, "key", context.validate, bad["owner"], bytes.fromhex(bad["public"]))

    def test_every_call_that_takes_a_key_validates_it_unless_told_not_to(self):
        case = known_answers("p434")[-1]
        secret, good = case["alice_secret"], case["bob_public"]
        kem, trusting = esidh.Kem("p434", cores=1), esidh.Kem("p434", cores=1, validate=False)
        self.assertEqual([each.context.options["validate"] for each in (kem, trusting)], [True, False])
        for bad in (bytes([good[0] ^ 1]) + good[1:], case["alice_public"]):
            self.fails(Refused, "Bob's public key is invalid", kem.context.derive, "alice", secret, bad)
            self.fails(Refused, "Bob's public key is invalid", kem.encapsulate, bad)
            batch = "alice", [secret] * 3, [good, bad, good]
            error = self.fails(esidh.BatchError, "item 1", kem.context.derive_batch, *batch)
            self.assertEqual(error.results, [case["shared"], None, case["shared"]])
            self.assertEqual(trusting.context.derive_batch(*batch)[::2], [case["shared"]] * 2)
            ciphertext, _ = trusting.encapsulate(bad)
        key = bytearray(kem.keygen()[1])
        key[20] ^= 1
        self.fails(Refused, "secret key is invalid", kem.decapsulate, key, ciphertext)
        self.assertEqual(trusting.decapsulate(key, ciphertext), shake_256(key[:16] + ciphertext).digest(16))

    def test_each_notice_is_one_warning_at_the_users_line(self):
        moved = TESTS / "params" / "broken" / "alice_p_above_origin.json"
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            Parameters.load(moved)
            Context(moved, cores=1).keygen("bob", 1)
            Context(TOY, cores=64).keygen("bob", 1)
            context = Context("p434", cores=1)
            context.validate("bob", context.keygen("bob", 0))
            context.keygen("bob", 1)
        expected = ["was moved", "was moved", *["smaller than asked"] * (esidh.info()["cores"] < 64), "in Fp"]
        self.assertEqual(len(caught), len(expected), [str(each.message) for each in caught])
        for warning, words in zip(caught, expected, strict=True):
            self.assertEqual((warning.category, warning.filename), (esidh.Notice, __file__))
            self.assertIn(words, str(warning.message))

    def test_compression(self):
        context = Context("p434", compress=True, cores=1)
        case, small = known_answers("p434")[0], known_answers("compressed")[0]
        self.assertEqual(context.compress("bob", case["bob_public"]), small["bob_public"])
        self.assertEqual(context.keygen("alice", small["alice_secret"]), small["alice_public"])
        self.assertEqual(context.derive("alice", case["alice_secret"], small["bob_public"]), case["shared"])

    def test_bad_input_raises_our_messages(self):
        context = Context(TOY, cores=1)
        self.fails(BadInput, "unknown role 'eve'", context.keygen, "eve", 1)
        self.fails(BadInput, "give an integer", context.keygen, "bob", 1.0)
        self.fails(BadInput, "negative", context.keygen, "bob", -1)
        self.fails(esidh.Error, "secret", context.keygen, "bob", context.parameters.bob_degree)
        self.fails(esidh.Error, "secret", context.keygen, "bob", 10**10000)
        self.fails(BadInput, "give bytes", context.derive, "bob", 1, "00")
        self.fails(Refused, "0 bytes", context.derive, "bob", 1, b"")
        self.fails(BadInput, "corse", Context, TOY, corse=2)
        self.fails(BadInput, "fastest", Context, TOY, variant="fastest")
        self.fails(BadInput, "cores", Context, TOY, cores=0)
        self.fails(BadInput, "cores", Context, TOY, cores="1 variant=sidh")


class Sike(PackageTest):
    def test_the_shared_secret_is_the_specifications_hash(self):
        kem = esidh.Kem("p434", cores=1)
        public, secret = kem.keygen()
        ciphertext, shared = kem.encapsulate(public)
        self.assertEqual([len(each) for each in (public, secret, ciphertext, shared)], [330, 374, 346, 16])
        j = kem.context.derive("bob", int.from_bytes(secret[16:44], "little"), ciphertext[:330])
        message = bytes(x ^ y for x, y in zip(shake_256(j).digest(16), ciphertext[330:], strict=True))
        self.assertEqual(shared, shake_256(message + ciphertext).digest(16))
        self.assertEqual(kem.decapsulate(secret, ciphertext), shared)
        false = ciphertext[:-1] + bytes([ciphertext[-1] ^ 1])
        self.assertEqual(kem.decapsulate(secret, false), shake_256(secret[:16] + false).digest(16))

        kem.validate_secret_key(secret)
        self.fails(Refused, "key", kem.validate_secret_key, secret[:44] + kem.keygen()[0])
        self.fails(esidh.Error, "SIKE", esidh.Kem, "p751-cln16", cores=1)
