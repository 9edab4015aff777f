"""The function `isogeny`, which takes what Sage's `E.isogeny` takes."""

from typing import Any

from sage.rings.polynomial.polynomial_element import Polynomial
from sage.schemes.elliptic_curves.ell_generic import EllipticCurve_generic
from sage.schemes.elliptic_curves.ell_point import EllipticCurvePoint_field

from esidh._values import Number, number, shown
from esidh.errors import BadInput, Refused
from esidh.sage._models import Model, any_model, canonical_model
from esidh.sage._points import point_on
from esidh.sage.cyclic import Cyclic, velus
from esidh.sage.morphisms import Composite, Isogeny, isomorphism_with


def _require_among(what: str, value: Any, *names: str) -> None:
    if value is not None and value not in names:
        raise BadInput(f"unknown {what} {shown(value)}; choose from {', '.join(names)}, or leave it out")


def _generators(curve: Any, kernel: Any) -> list[Any] | None:
    """Gives nothing for a kernel without points: a polynomial, its coefficients, or None."""
    if kernel is None or isinstance(kernel, Polynomial):
        return None
    given = list(kernel) if isinstance(kernel, list | tuple) else [kernel]
    if any(given) and not any(isinstance(each, EllipticCurvePoint_field | list | tuple) for each in given):
        if isinstance(kernel, list):
            return None
        given = [kernel]  # A tuple of numbers holds the coordinates of one point.
    return [point_on(curve, each, "the kernel's generator") for each in given]


def _from_generators(
    curve: Any, form: Model, generators: list[Any], degree: int | None, options: dict[str, Any]
) -> Isogeny:
    """Each generator that the earlier steps have not killed gives one cyclic step."""
    steps: list[Cyclic] = []
    order = degree if len(generators) == 1 else None
    while generators := [each for each in generators if each]:
        steps.append(velus(generators[0], steps[-1]._to if steps else form, order, options))
        generators = steps[-1]._images(generators[1:]) if generators[1:] else []
    phi = steps[0] if len(steps) == 1 else Composite(steps or [curve.identity_morphism()])
    if degree not in (None, phi.degree()):
        found = f"has {phi.degree()} points" if steps else "is the neutral element alone"
        raise Refused(f"the kernel {found}, not {degree}; give its true order, or leave that out")
    return phi


def _sages_isogeny(curve: Any, **arguments: Any) -> Any:
    try:
        return curve.isogeny(**arguments)
    except (RuntimeError, TypeError, ValueError) as error:
        raise Refused(
            f"Sage finds no such isogeny: {error}; give only points that generate the kernel"
        ) from error


def _ending_as(sages: Any, phi: Isogeny) -> Isogeny:
    """Makes Velu's isogeny equal to Sage's, which has the same kernel."""
    return phi._followed_by(isomorphism_with(sages.scaling_factor(), phi.codomain(), sages.codomain()))


def _adopted(sages: Any, form: Model, options: dict[str, Any]) -> Isogeny:
    """The library computes Sage's isogeny if the whole kernel lies over the field."""
    curve, polynomial = sages.domain(), sages.kernel_polynomial()
    points = [curve.lift_x(x) for x in polynomial.roots(multiplicities=False) if curve.is_x_coord(x)]
    if len(points) < polynomial.degree():
        return Composite([sages])
    return _ending_as(sages, _from_generators(curve, form, points, sages.degree(), options))


def _onto_model(phi: Isogeny, model: str) -> Isogeny:
    if model == "short_weierstrass":
        return _onto_curve(phi, phi.codomain().short_weierstrass_model())
    if isinstance(phi, Cyclic) and (onto_own := phi._onto_own_montgomery_form()) is not None:
        return onto_own
    # Sage's search is slower, and tries every point of order 2.
    try:
        codomain = phi.codomain().montgomery_model()
    except ValueError:
        raise Refused("the codomain has no form y^2 = x^3 + Ax^2 + x; leave the model out") from None
    return _onto_curve(phi, codomain)


def _onto_curve(phi: Isogeny, codomain: Any) -> Isogeny:
    if not isinstance(codomain, EllipticCurve_generic):
        raise BadInput(f"the codomain cannot be {shown(codomain)}; give one of Sage's elliptic curves")
    try:
        isomorphism = phi.codomain().isomorphism_to(codomain)
    except ValueError:
        raise Refused("this kernel leads to no curve isomorphic to the codomain; leave that out") from None
    return phi._followed_by(isomorphism)


def isogeny(
    E: Any,
    K: Any = None,
    order: Any = None,
    degree: Number | None = None,
    model: str | None = None,
    check: bool = True,
    algorithm: str | None = None,
    velu_sqrt_bound: int | None = None,
    *,
    kernel: Any = None,
    codomain: Any = None,
    **options: Any,
) -> Isogeny:
    """The isogeny from E whose kernel K generates: that of `E.isogeny(K, algorithm="factored")`.

    K, or `kernel`, is a point, a list of points, or a kernel polynomial. `order`, or `degree`, is exactly the
    kernel's, has primes up to 2^17, and spares finding it. A curve in its place is the codomain, as for Sage.
    `model` is "montgomery" or "short_weierstrass". The input is always checked, so `check` changes nothing;
    nor does `velu_sqrt_bound`. Of the algorithms, "velusqrt" has Sage find the codomain's model. The
    other options are those of `esidh.isogeny`, such as `cores`.
    """
    _require_among("model", model, "montgomery", "short_weierstrass")
    _require_among("algorithm", algorithm, "factored", "traditional", "velusqrt")
    if codomain is None and isinstance(order, EllipticCurve_generic):
        codomain, order = order, None
    if model is not None and codomain is not None:
        raise BadInput("a codomain has its model already; give only one of the two")
    if K is not None and kernel is not None:
        raise BadInput("the kernel is given twice; leave out K or kernel")
    kernel = kernel if K is None else K
    sizes = {number(each, "the order") for each in (order, degree) if each is not None}
    if len(sizes) > 1:
        raise BadInput("the order and the degree differ; give only one of the two")
    size = next(iter(sizes), None)

    # Which Montgomery form the codomain gets depends on that of the domain, and Velu's does not.
    form = canonical_model(E) if model == "montgomery" else any_model(E)
    generators = _generators(E, kernel)
    if generators is None:
        return _adopted(
            _sages_isogeny(E, kernel=kernel, codomain=codomain, degree=size, model=model), form, options
        )
    if algorithm == "velusqrt":
        # Only Sage knows the model that its square-root formulas end on.
        sages = _sages_isogeny(E, kernel=kernel, codomain=codomain, model=model, algorithm=algorithm)
        return _ending_as(sages, _from_generators(E, form, generators, size, options))
    phi = _from_generators(E, form, generators, size, options)
    if model is not None:
        return _onto_model(phi, model)
    return phi if codomain is None else _onto_curve(phi, codomain)
