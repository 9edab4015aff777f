import json
import textwrap

from program import TESTS, ProgramTest, known_answers

P434 = ["--params", "p434", "--cores", "1"]
CASE = known_answers("p434")[-1]
SECRET = int(CASE["alice_secret"], 16).to_bytes(27, "little")
PEER_KEY = bytes.fromhex(CASE["bob_public"])


def keygen(secret_file, public_file, *options, role="alice"):
    return [
        "keygen",
        *P434,
        "--role",
        role,
        "--secret-out",
        secret_file,
        "--public-out",
        public_file,
        *options,
    ]


def bad_key(kind):
    keys = json.loads((TESTS / "vectors" / "bad_keys.json").read_text())
    return next(k["public"] for k in keys if (k["params"], k["owner"], k["kind"]) == ("p434", "bob", kind))


class Keygen(ProgramTest):
    def test_stores_the_known_key_and_the_secret_as_lines_of_hex(self):
        self.succeeds(*keygen("s", "p", "--secret", CASE["alice_secret"]))
        self.assertEqual(self.read("s"), SECRET.hex() + "\n")
        self.assertEqual(self.read("p"), CASE["alice_public"] + "\n")
        self.assertEqual((self.folder / "s").stat().st_mode & 0o777, 0o600)

    def test_pads_a_short_secret_to_the_size_of_its_role(self):
        self.succeeds(*keygen("s", "p", "--secret", "0x0102", role="bob"))
        self.assertEqual(self.read("s"), "0201" + "00" * 26 + "\n")

    def test_random_key_pairs_give_both_parties_the_same_secret(self):
        for role in ("alice", "bob"):
            self.succeeds(*keygen(role, f"{role}.pub", role=role))
        alice, bob = (
            self.json("derive", *P434, "--role", role, "--secret-in", role, "--peer-key", f"{peer}.pub")
            for role, peer in (("alice", "bob"), ("bob", "alice"))
        )
        self.assertEqual(alice["shared"], bob["shared"])

    def test_overwrites_neither_file_without_force(self):
        self.write("old", "precious")
        self.fails(2, "--force", *keygen("old", "new"))
        self.fails(2, "--force", *keygen("new", "old"))
        self.assertEqual((self.files(), self.read("old")), (["old"], "precious"))

    def test_force_replaces_both_files_and_leaves_nothing_else(self):
        self.succeeds(*keygen(self.write("s", "old"), self.write("p", "old"), "--force"))
        self.assertEqual((self.files(), len(self.read("s")), len(self.read("p"))), (["p", "s"], 55, 661))
        self.assertEqual((self.folder / "s").stat().st_mode & 0o777, 0o600)

    def test_leaves_no_file_when_the_other_cannot_be_written(self):
        for unwritable in ("missing/key", "/dev/full"):
            self.fails(2, unwritable, *keygen(unwritable, "new"))
            self.fails(2, unwritable, *keygen("new", unwritable))
            self.assertEqual(self.files(), [])

    def test_keeps_an_old_file_when_the_other_cannot_be_written(self):
        self.write("old", "precious")
        self.fails(2, "/dev/full", *keygen("/dev/full", "old", "--force"))
        self.fails(2, "/dev/full", *keygen("old", "/dev/full", "--force"))
        self.assertEqual((self.files(), self.read("old")), (["old"], "precious"))

    def test_refuses_one_file_for_both(self):
        self.fails(2, "name two files", *keygen("key", "./key", "--force"))
        (self.folder / "link").symlink_to("key")
        self.fails(2, "name two files", *keygen("link", "key", "--force"))
        self.assertEqual(self.files(), ["link"])

    def test_writes_nothing_for_a_secret_out_of_range(self):
        self.fails(2, "2^216", *keygen("s", "p", "--secret", 2**216))
        self.assertEqual(self.files(), [])


class Derive(ProgramTest):
    def derive(self, secret, peer_key):
        files = ["--secret-in", self.write("s", secret), "--peer-key", self.write("p", peer_key)]
        return ["derive", *P434, "--role", "alice", *files]

    def test_reads_keys_as_people_save_them(self):
        for name, save in {
            "raw": lambda key: key,
            "no final newline": lambda key: key.hex(),
            "upper case with 0X": lambda key: f"0x{key.hex()}\n".upper(),
            "wrapped mid-byte, CRLF": lambda key: "\r\n".join(textwrap.wrap(key.hex(), 31)) + "\r\n\r\n",
            "spaced": lambda key: f"\t{key.hex(' ')} ",
            "colons": lambda key: key.hex(":"),
            "C bytes": lambda key: ", ".join(f"0x{byte:02x}" for byte in key),
            "byte-order mark": lambda key: key.hex().encode("utf-8-sig"),
            "UTF-16": lambda key: f"{key.hex()}\r\n".encode("utf-16"),
        }.items():
            with self.subTest(name):
                self.assertEqual(
                    self.json(*self.derive(save(SECRET), save(PEER_KEY)))["shared"], CASE["shared"]
                )

    def test_refuses_a_key_of_the_wrong_length(self):
        text = PEER_KEY.hex()
        half = text[: len(PEER_KEY)]
        for key in ("", text[:-1], text[:-2], text + "00", half, PEER_KEY[:-1], PEER_KEY + b"\n"):
            with self.subTest(len(key)):
                self.fails(1, "wrong length", *self.derive(SECRET, key))

    def test_refuses_a_secret_that_was_cut_short(self):
        for digits in (27, 52):
            self.fails(1, "wrong length", *self.derive(SECRET.hex()[:digits], PEER_KEY))

    def test_says_where_a_file_stops_being_hex(self):
        for stray in "/;@G`gx":
            self.fails(2, "line 2, column 3", *self.derive(SECRET, f"00\n00{stray}0\n"))

    def test_names_a_file_that_cannot_be_read(self):
        self.fails(2, "absent", "derive", *P434, "--role", "bob", "--secret-in", "absent", "--peer-key", "p")

    def test_refuses_a_coordinate_out_of_range_even_without_validation(self):
        for options in ([], ["--no-validate"]):
            self.fails(1, "key", *self.derive(SECRET, bad_key("coordinate_equals_p")), *options)

    def test_validates_unless_told_not_to(self):
        words = self.derive(SECRET, bad_key("q_short_order"))
        self.fails(1, "key", *words)
        self.assertEqual(len(self.json(*words, "--no-validate")["shared"]), 220)


class Validate(ProgramTest):
    def test_accepts_a_key_for_its_owner_only(self):
        key = self.write("key", CASE["bob_public"])
        self.assertIs(self.json("validate", *P434, "--owner", "bob", key)["valid"], True)
        self.fails(1, "key", "validate", *P434, "--owner", "alice", key)
