"""SIDH, eSIDH, B-SIDH and SIKE on k cores, and isogenies of your own.

These schemes were broken in 2022 (Castryck-Decru; Maino-Martindale; Robert). This package is for research.
Never use it to protect data.

    >>> import esidh
    >>> context = esidh.Context("p434")
    >>> shared = context.derive("alice", 7, context.keygen("bob", 5))
    >>> esidh.isogeny(431, (423, 329), (410, 218), 16).degree
    16

The module `esidh.sage` does the same on SageMath's own curves and points.
"""

from esidh._values import Element, Point
from esidh._version import __version__
from esidh.chain_batches import IsogenyResult, ProductResult, isogeny_batch, product_isogeny_batch
from esidh.context import Context
from esidh.curves import Curve, Isomorphism
from esidh.errors import BadInput, BatchError, Error, InternalError, NotAProduct, Notice, Refused
from esidh.isogenies import Isogeny, isogeny
from esidh.jobs import bench, check_prime, info, parameter_sets, plan, reproduce, search_primes, trace
from esidh.kem import Kem
from esidh.parameters import Parameters
from esidh.products import ProductIsogeny, product_isogeny
from esidh.program import run
from esidh.records import Record, Records
from esidh.torsion import Torsion

__all__ = [
    "BadInput",
    "BatchError",
    "Context",
    "Curve",
    "Element",
    "Error",
    "InternalError",
    "Isogeny",
    "IsogenyResult",
    "Isomorphism",
    "Kem",
    "NotAProduct",
    "Notice",
    "Parameters",
    "Point",
    "ProductIsogeny",
    "ProductResult",
    "Record",
    "Records",
    "Refused",
    "Torsion",
    "__version__",
    "bench",
    "check_prime",
    "info",
    "isogeny",
    "isogeny_batch",
    "parameter_sets",
    "plan",
    "product_isogeny",
    "product_isogeny_batch",
    "reproduce",
    "run",
    "search_primes",
    "trace",
]
