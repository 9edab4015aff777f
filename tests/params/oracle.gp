\\ Writes sets/, answers/ and broken/ with PARI's group law and Velu isogenies, which share nothing with the
\\ library's x-only formulas. In this folder, run: gp -q -f oracle.gp

default(debugmem, 0);
default(parisizemax, "1G");
default(recover, 0);

must(holds, what) = if(!holds, error(what));

\\ ---- Primes and curves

\\ The largest prime stem*f-1 of this many bits, with f odd and coprime to the stem. It lies just under
\\ 2^bits, where sums overflow soonest.
prime_under(stem, bits) = {
  my(n = eval(stem), f = 2^bits \ n);
  while(gcd(f, n) > 1 || !ispseudoprime(n*f - 1), f--; must(n*f > 2^(bits - 1), Str("no prime for ", stem)));
  Str(stem, "*", f, "-1");
}

\\ The largest prime of this many bits for which `plus` divides p + 1 and `minus` divides p - 1.
twisted_prime(plus, minus, bits) = {
  my(class = chinese([Mod(3, 4), Mod(-1, eval(plus)), Mod(1, eval(minus))]), p = 2^bits - lift(2^bits - class));
  while(!ispseudoprime(p), p -= class.mod);
  Str(p);
}

montgomery(A) = ellinit([0, A, 0, 1, 0], A);
in_base_field(x) = poldegree(x.pol) <= 0;

\\ Walks 2-isogenies from A = 6 until the j-invariant leaves Fp.
coefficient_outside_fp(i) = {
  my(A = 6 + 0*i, root);
  while(in_base_field(montgomery(A).j),
    root = (-A + (-1)^random(2) * sqrt(A^2 - 4)) / 2;
    A = 2 - 4*root^2);
  A;
}

\\ ---- Bases

has_order(E, P, n) = ellmul(E, P, n) == [0] && ellorder(E, P, n) == n;
is_basis(E, P, Q, n) = fforder(ellweilpairing(E, P, Q, n), n) == n;
is_above_origin(E, P, n) = ellmul(E, P, n/2) == [0, 0];

point_of_order(E, n) = {
  my(P);
  until(has_order(E, P, n), P = ellmul(E, random(E), if(E.j.f == 2, E.j.p + 1, E.j.p^2 - 1) / n));
  P;
}

\\ [P, Q] generating E[n]; for even n, Q lies above (0,0).
torsion_basis(E, n) = {
  my(P, Q);
  until(n % 2 || is_above_origin(E, Q, n), Q = point_of_order(E, n));
  until(is_basis(E, P, Q, n), P = point_of_order(E, n));
  [P, Q];
}

\\ ---- Isogenies

\\ [E/<K>, the images of the points], where the order of K is the product of the primes in `steps`.
quotient(E, K, steps, points) = {
  my(half = #steps \ 2, image, phi);
  if(#steps == 1,
    [image, phi] = ellisogeny(E, K);
    return([ellinit(image, E.j), [ellisogenyapply(phi, P) | P <- points]]));
  my(late = steps[half + 1 .. #steps]);
  [image, points] = quotient(E, ellmul(E, K, vecprod(late)), steps[1 .. half], concat([K], points));
  quotient(image, points[1], late, points[^1]);
}

\\ The quotient by <P + [secret]Q>, where [P, Q] is a basis of E[n].
walk(E, basis, n, secret, points) = {
  my(f = factor(n), steps = concat(vector(#f~, k, vector(f[k, 2], unused, f[k, 1]))));
  quotient(E, elladd(E, basis[1], ellmul(E, basis[2], secret)), steps, points);
}

\\ Every secret of a small degree; otherwise both ends and a random one.
secrets_below(n) = if(n <= 27, [0 .. n - 1], [0, n - 1, random(n)]);

\\ ---- JSON

quoted(text) = Str("\"", text, "\"");
integer(n) = quoted(strprintf("0x%x", n));
array(items) = Str("[", strjoin(items, ", "), "]");
\\ A set with a basis on the twist is computed over Fp4, where `unit` is the i of Fp2.
parts(x) = {
  if(x.f == 2, return([polcoef(x.pol, 0), polcoef(x.pol, 1)]));
  must(x^(x.p^2) == x, "an element is not in Fp2");
  [polcoef(y.pol, 0) | y <- [(x + x^x.p) / 2, (x - x^x.p) / (2 * unit)]];
}
element(x) = array(apply(integer, parts(x)));

block(open, lines, close, indent) = {
  Str(open, "\n", indent, " ", strjoin(lines, Str(",\n ", indent)), "\n", indent, close);
}
object(pairs, indent = "") = block("{", [Str(quoted(pair[1]), ": ", pair[2]) | pair <- pairs], "}", indent);

\\ SIKE's bytes in hexadecimal: little-endian, the real part first.
encoded(x) = {
  my(size = logint(x.p, 256) + 1);
  quoted(concat([concat(vector(size, k, strprintf("%02x", (c >> (8*k - 8)) % 256))) | c <- parts(x)]));
}

save(folder, name, text) = {
  my(file = fileopen(Str(folder, "/", name, ".json"), "w"));
  filewrite(file, text);
  fileclose(file);
}

\\ A party is [degree, P, Q, P - Q].
party(E, degree, P, Q) = [degree, P, Q, ellsub(E, P, Q)];

party_json(who) = {
  object([["degree", quoted(who[1])], ["xp", element(who[2][1])], ["xq", element(who[3][1])],
          ["xpq", element(who[4][1])]], " ");
}

parameter_json(name, p, A, alice, bob) = {
  object([["format", 1], ["name", quoted(name)], ["prime", quoted(p)], ["curve_a", element(A)],
          ["alice", party_json(alice)], ["bob", party_json(bob)]]);
}

\\ ---- Parameter sets and their answers

\\ `start` is the coefficient A, or "outside" for a curve that is not defined over Fp.
starting_curve(p, start) = {
  must(ispseudoprime(eval(p)), Str(p, " is composite"));
  my(i = ffgen(Mod(1, eval(p)) * ('i^2 + 1), 'i));
  my(E = montgomery(if(start === "outside", coefficient_outside_fp(i), start + 0*i)));
  for(k = 1, 8, must(ellmul(E, random(E), i.p + 1) == [0], "the group's exponent is not p + 1"));
  E;
}

\\ shared[a][b] belongs to Alice's secret a and Bob's secret b, and is computed from both sides.
answers_json(name, E, alice_basis, alice_degree, bob_basis, bob_degree) = {
  my(alice_secrets = secrets_below(alice_degree), bob_secrets = secrets_below(bob_degree));
  my(alice_keys = [walk(E, alice_basis, alice_degree, m, bob_basis) | m <- alice_secrets]);
  my(bob_keys = [walk(E, bob_basis, bob_degree, m, alice_basis) | m <- bob_secrets]);
  my(shared = vector(#alice_secrets, a, array(vector(#bob_secrets, b,
    my(j = walk(bob_keys[b][1], bob_keys[b][2], alice_degree, alice_secrets[a], [])[1].j);
    must(j == walk(alice_keys[a][1], alice_keys[a][2], bob_degree, bob_secrets[b], [])[1].j, "no agreement");
    encoded(j)))));
  object([["format", 1], ["params", quoted(name)], ["p", integer(E.j.p)],
          ["alice_secrets", array(apply(integer, alice_secrets))],
          ["bob_secrets", array(apply(integer, bob_secrets))],
          ["alice_j", array([encoded(key[1].j) | key <- alice_keys])],
          ["bob_j", array([encoded(key[1].j) | key <- bob_keys])],
          ["shared", block("[", shared, "]", " ")]]);
}

make_set(name, p, alice_degree, bob_degree, start) = {
  setrand(1);
  my(E = starting_curve(p, start));
  if((eval(p) + 1) % (eval(alice_degree) * eval(bob_degree)),
    unit = sqrt(-1 + 0*ffgen([eval(p), 4], 'w));
    E = montgomery(start + 0*unit));
  my(a = torsion_basis(E, eval(alice_degree)), b = torsion_basis(E, eval(bob_degree)));
  save("sets", name,
       parameter_json(name, p, E.a2, party(E, alice_degree, a[1], a[2]), party(E, bob_degree, b[1], b[2])));
  save("answers", name, answers_json(name, E, a, eval(alice_degree), b, eval(bob_degree)));
}

\\ Well-formed files with one mathematical fault each. intact.json, the control, has none.
make_broken(p, alice_degree, bob_degree) = {
  setrand(1);
  my(E = starting_curve(p, 6), A = E.a2, n = eval(alice_degree), m = eval(bob_degree));
  my([P, Q] = torsion_basis(E, n), [S, T] = torsion_basis(E, m));
  my(alice = party(E, alice_degree, P, Q), bob = party(E, bob_degree, S, T));
  my(put = (name, coefficient, a, b) -> save("broken", name, parameter_json(name, p, coefficient, a, b)));
  my(put_alice = (name, U, V) -> put(name, A, party(E, alice_degree, U, V), bob));
  my(put_bob = (name, U, V) -> put(name, A, alice, party(E, bob_degree, U, V)));

  put("intact", A, alice, bob);
  put_alice("alice_p_short", ellmul(E, P, 2), Q);
  put_alice("alice_q_short", P, ellmul(E, Q, 2));
  put_alice("alice_p_long", elladd(E, P, S), Q);
  put_alice("alice_dependent", elladd(E, Q, ellmul(E, P, 2)), Q);
  put_alice("alice_p_above_origin", Q, P);
  put_alice("alice_neither_above_origin", P, elladd(E, P, Q));
  put("alice_wrong_difference", A, [alice_degree, P, Q, ellsub(E, P, ellmul(E, Q, 3))], bob);
  put_bob("bob_q_long", S, elladd(E, T, P));
  foreach(factor(m)[, 1], l,
    put_bob(Str("bob_p_short_in_", l), ellmul(E, S, l), T);
    put_bob(Str("bob_q_short_in_", l), S, ellmul(E, T, l));
    put_bob(Str("bob_dependent_in_", l), S, elladd(E, ellmul(E, S, 2), ellmul(E, T, l))));
  put("bob_wrong_difference", A, alice, [bob_degree, S, T, ellsub(E, S, ellmul(E, T, 2))]);
  must(!ellissupersingular(montgomery(A + 1)), "the next curve is supersingular too");
  put("curve_ordinary", A + 1, alice, bob);
  put("curve_singular_plus_2", 2 + 0*A, alice, bob);
  put("curve_singular_minus_2", -2 + 0*A, alice, bob);
}

\\ The smallest degrees, with every secret.
make_set("toy_431", "2^4*3^3-1", "2^4", "3^3", 0);
make_set("toy_431_a6", "2^4*3^3-1", "2^3", "3^3", 6);
make_set("toy_431_outside", "2^4*3^3-1", "2^4", "3^3", "outside");
make_set("degrees_4_and_3", prime_under("2^2*3", 16), "2^2", "3", 0);
make_set("degrees_8_and_15", prime_under("2^3*3*5", 20), "2^3", "3*5", 6);
make_set("degrees_4_and_21", prime_under("2^5*3*7", 24), "2^2", "3*7", "outside");

\\ Bob's primes.
make_set("bob_5", prime_under("2^31*5^13", 70), "2^31", "5^13", 6);
make_set("bob_7", prime_under("2^30*7^11", 72), "2^25", "7^11", 0);
make_set("bob_127", prime_under("2^21*127^3", 50), "2^21", "127^3", 6);
make_set("bob_3_7", prime_under("2^41*3^12*7^8", 90), "2^41", "3^12*7^8", "outside");
make_set("bob_5_11", prime_under("2^44*5^9*11^6", 96), "2^40", "5^9*11^6", 0);
make_set("bob_3_127", prime_under("2^33*3^11*127^2", 73), "2^33", "3^11*127^2", 6);
make_set("bob_3_once_5", prime_under("2^26*3*5^10", 60), "2^26", "3*5^10", 0);
make_set("bob_113_127_once", prime_under("2^14*113*127", 40), "2^14", "113*127", "outside");
make_set("bob_below_power", prime_under("2^20*3^12*5^8", 66), "2^19", "3^7*5^3", 6);

\\ Shapes of the field: spare bits in the top limb, zero limbs in p + 1, and many limbs.
make_set("spare_0_one_limb", prime_under("2^28*3^17", 64), "2^28", "3^17", 6);
make_set("spare_0", prime_under("2^128*3^38*5^25", 256), "2^128", "3^38*5^25", 0);
make_set("spare_1", prime_under("2^127*3^74", 255), "2^127", "3^74", "outside");
make_set("spare_2", prime_under("2^192*3^56*5^39", 382), "2^192", "3^56*5^39", 6);
make_set("spare_3", prime_under("2^64*3^33", 125), "2^64", "3^33", 0);
make_set("top_limb_1_bit", prime_under("2^65*3^35", 129), "2^65", "3^35", 6);
make_set("no_zero_limb", prime_under("2^63*3^20*5^13", 317), "2^63", "3^20*5^13", "outside");
make_set("limbs_13", prime_under("2^410*3^252", 824), "2^101", "3^252", 6);
make_set("bits_1530", prime_under("2^1400*3^9*5^6*11^25", 1530), "2^29", "3^9*5^6", 0);
make_set("bits_1536", prime_under("2^32*3^20", 1536), "2^32", "3^20", "outside");
make_set("bits_4096", prime_under("2^128*3^5*5", 4096), "2^9", "3^5*5", 6);

\\ Any number of primes for either party, large ones, and the twist.
make_set("bob_three_primes", prime_under("2^40*3^8*5^6*7^5", 90), "2^40", "3^8*5^6*7^5", 6);
make_set("bob_four_primes", prime_under("2^37*3^6*5^4*7^3*11^3", 84), "2^37", "3^6*5^4*7^3*11^3", 0);
make_set("bob_five_primes", prime_under("2^38*3^5*5^3*7^3*11^2*13^2", 85), "2^38", "3^5*5^3*7^3*11^2*13^2", "outside");
make_set("both_mixed", prime_under("2^7*5^3*13*3^4*7^2*61", 45), "2^7*5^3*13", "3^4*7^2*61", 6);
make_set("bob_even", prime_under("3^5*7^2*2^10*5^3", 40), "3^5*7^2", "2^10*5^3", "outside");
make_set("bob_large", prime_under("2^10*137^2*499", 46), "2^10", "137^2*499", 6);
make_set("twist_bob", twisted_prime("2^5*3^2*149", "5^3*7*331", 44), "2^5*3^2*149", "5^3*7*331", 6);
make_set("twist_alice_even", twisted_prime("5^3*7*211", "3^3*67", 40), "2*3^3*67", "5^3*7*211", 6);
make_set("twist_both", twisted_prime("8", "3^4*5^3*7", 30), "3^4", "5^3*7", 0);

make_broken(prime_under("2^24*3^8*5^5", 56), "2^24", "3^8*5^5");
quit;
