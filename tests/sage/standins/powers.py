"""The other square root: Algorithm 9 of Adj and Rodriguez-Henriquez, in closed form."""


def sqrt_Fp2(a):
    field = a.parent()
    half = field.characteristic() // 2
    sign = 1 + a**half
    return (sign**half if sign else field.gen()) * a ** ((half + 1) // 2)
