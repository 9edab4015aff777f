"""Kummer lines, whose points are lifted to Sage's for every operation."""

from sage.all import EllipticCurve, cached_method


class KummerLine:
    def __init__(self, field, constants):
        self.field, self.constants = field, constants

    def __call__(self, pair):
        return KummerPoint(self, pair)

    def base_ring(self):
        return self.field

    def extract_constants(self):
        return self.constants

    @cached_method
    def curve(self):
        return EllipticCurve(self.field, [0, self.constants[0] / self.constants[1], 0, 1, 0])

    def below(self, point):
        return self((3 * point[0], 3 * point[2]) if point else (point[1], point[2]))


class KummerPoint:
    def __init__(self, line, pair):
        self.line, self.pair = line, pair

    def parent(self):
        return self.line

    def XZ(self):
        return self.pair

    def x(self):
        return self.pair[0] / self.pair[1] if self.pair[1] else None

    def lifted(self):
        return self.line.curve().lift_x(self.x()) if self.pair[1] else self.line.curve()(0)

    def __mul__(self, m):
        return self.line.below(m * self.lifted())

    def double_iter(self, n):
        return self * 2**n

    def ladder_3_pt(self, xP, xPQ, m):
        P, Q = xP.lifted(), self.lifted()
        for each in (Q, -Q):
            if self.line.below(P - each).x() == xPQ.x():
                return self.line.below(P + abs(m) * each)
        raise ArithmeticError("the third point is no difference")


class KummerLineIsogeny:
    def __init__(self, domain, kernel, degree, check=True, threshold=1500):
        generator = kernel.lifted()
        assert not degree * generator, "the kernel has another order"
        assert degree % 2 or (degree // 2 * generator)[0], "the kernel holds (0, 0)"
        whole = domain.curve().isogeny(generator, algorithm="factored", model="montgomery")
        field = domain.base_ring()
        self._degree, self._codomain = degree, KummerLine(field, [whole.codomain().a2(), field.one()])
        self._phis = [lambda point: self._codomain.below(whole(point.lifted()))]

    def codomain(self):
        return self._codomain

    def __call__(self, point):
        for step in self._phis:
            point = step(point)
        return point
