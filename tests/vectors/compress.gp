\\ The compressed form of a public key, from docs/protocols.md alone, with PARI's group law and Weil pairing.
\\ compress(p, N, key) takes the order of the key's points, and the key as a little-endian integer.

default(parisizemax, "1G");
default(debugmem, 0);

re(x) = polcoef(x.pol, 0);
im(x) = polcoef(x.pol, 1);

\\ The first `count` candidates on E: y^2 = f(x), where the scaled curve's y is ours over s, and s^2 = f(x_0).
candidates(i, A, even, count) = {
  my(p = i.p, list = List(), s = 0, w, x, f, y);
  for(n = 1, oo,
    if(#list >= count, return(Vec(list)));
    w = n + (1 + n \ p) * i;
    if(w == 0 || (A != 0 && w^2 == -1), next);
    if(A == 0, x = w; w = i, x = -A / (1 + w^2));
    f = x^3 + A*x^2 + x;
    if(f == 0 || !issquare(f) || (even && issquare(x)), next);
    if(s == 0, s = sqrt(f); y = 1,
      y = sqrt(f) / s;
      if(if(re(y), re(y), im(y)) % 2, y = -y));
    listput(list, [x, s*y]);
    listput(list, [-A - x, s*y*w]));
}

compress(p, N, key) = {
  my(i = ffgen(Mod(1, p) * ('t^2 + 1)), even = N % 2 == 0, part = 256^((#binary(p) + 7) \ 8));
  my(xs = vector(3, k, key \ part^(2*k - 2) % part + key \ part^(2*k - 1) % part * i));
  my(A = (1 - xs[1]*xs[2] - xs[1]*xs[3] - xs[2]*xs[3])^2 / (4 * vecprod(xs)) - vecsum(xs));
  if(!even && re(A) > (p - 1) / 2, A = -A; xs = -xs);
  my(E = ellinit([0, A, 0, 1, 0], i), P = [xs[1], ellordinate(E, xs[1])[1]], Q = [xs[2], ellordinate(E, xs[2])[1]]);
  if(ellsub(E, P, Q)[1] != xs[3], Q = ellneg(E, Q));

  my(pair = 0, U, V, R, g);
  for(second = 2, oo,
    R = [ellmul(E, X, (p + 1) / N) | X <- candidates(i, A, even, second)];
    for(first = 1, second - 1,
      [U, V] = [R[first], R[second]];
      g = ellweilpairing(E, U, V, N);
      if(fforder(g, N) == N, break(2));
      pair++));
  my(coordinates = X -> [fflog(ellweilpairing(E, X, V, N), g, N), fflog(ellweilpairing(E, U, X, N), g, N)]);
  my(cp = coordinates(P), cq = coordinates(Q), factors = factor(N), ell, q, unit);

  my(digits = [re(A), im(A)], radices = [if(even, p, (p + 1) / 2), p]);
  for(k = 1, #factors~,
    ell = factors[k, 1]; q = ell^factors[k, 2];
    unit = if(cq[2] % ell, cq[2], cq[1]);
    digits = concat(digits, [cp[1] / unit % q, cp[2] / unit % q, if(cq[2] % ell, cq[1] / unit % q, q + (cq[2] / unit % q) / ell)]);
    radices = concat(radices, [q, q, q + q / ell]));
  my(range = vecprod(radices), bytes = (#binary(range * if(even, 1, 4) - 1) + 7) \ 8);
  my(value = min(pair, min(256^bytes \ range, if(even, 1, 256)) - 1));
  forstep(k = #digits, 1, -1, value = value * radices[k] + digits[k]);
  [value, bytes];
}
