"""Isogenies between products, which cannot compute a chain. They raise `Reached` where they would."""


class Reached(Exception):
    pass


class CouplePoint:
    def __init__(self, *points):
        self.both = points

    def points(self):
        return self.both

    def curves(self):
        return tuple(each.curve() for each in self.both)


class EllipticProductIsogeny:
    def __init__(self, kernel, n, strategy=None, zeta=None):
        raise Reached

    def get_strategy(self):
        return [1] * (self.n - 1)

    def codomain(self):
        return self._codomain

    def __call__(self, pair, lift=True):
        for step in self._phis:
            pair = step(pair)
        return self._splitting(pair, lift=lift)


class EllipticProductIsogenySqrt(EllipticProductIsogeny):
    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
