"""Montgomery curves over Fp(i) by the textbook's formulas, as an oracle."""


class Curve:
    def __init__(self, p, a):
        self.p, self.a = p, a

    def times(self, first, *others):
        re, im = first
        for c, d in others:
            re, im = (re * c - im * d) % self.p, (re * d + im * c) % self.p
        return re, im

    def sum(self, *terms):
        """Each term is an integer and an element."""
        return tuple(sum(k * x[part] for k, x in terms) % self.p for part in range(2))

    def over(self, top, bottom):
        return self.times(top, (bottom[0], -bottom[1]), (pow(bottom[0] ** 2 + bottom[1] ** 2, -1, self.p), 0))

    def add(self, first, second):
        if first is None or second is None:
            return first or second
        (x, y), (u, v) = first, second
        if x != u:
            slope = self.over(self.sum((1, v), (-1, y)), self.sum((1, u), (-1, x)))
        elif self.sum((1, y), (1, v)) == (0, 0):
            return None
        else:
            rise = self.sum((3, self.times(x, x)), (2, self.times(self.a, x)), (1, (1, 0)))
            slope = self.over(rise, self.sum((2, y)))
        w = self.sum((1, self.times(slope, slope)), (-1, self.a), (-1, x), (-1, u))
        return w, self.sum((1, self.times(slope, self.sum((1, x), (-1, w)))), (-1, y))

    def multiple(self, k, point):
        if k < 0:
            return self.multiple(-k, point and (point[0], self.sum((-1, point[1]))))
        result = None
        for bit in bin(k)[2:]:
            result = self.add(self.add(result, result), point if bit == "1" else None)
        return result

    def short_form(self):
        """The a and b of Y^2 = X^3 + aX + b, where X = x + A/3."""
        third = self.over(self.a, (3, 0))
        return self.sum((1, (1, 0)), (-3, self.times(third, third))), self.sum(
            (2, self.times(third, third, third)), (-1, third)
        )

    def j(self):
        a, b = self.short_form()
        top = self.sum((4, self.times(a, a, a)))
        return self.over(self.sum((1728, top)), self.sum((1, top), (27, self.times(b, b))))

    def invariant(self, x):
        """A number of a point that no isomorphism changes, unless j is 0."""
        if x is None:
            return None
        a, b = self.short_form()
        x = self.sum((1, x), (1, self.over(self.a, (3, 0))))
        return self.over(self.times(x, x), a) if b == (0, 0) else self.over(self.times(x, a), b)
