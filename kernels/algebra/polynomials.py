"""Polynomials with rational coefficients. An unknown, a letter, a surd or an unevaluated function is one atom."""

import math
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias

from .expressions import Expression, Letter, Number, Operation, Unknown, apply, constant, leaves

MAX_PRODUCT_TERMS = 600
MAX_COEFFICIENT_BITS = 4000
MAX_ATOM_LEAVES = 200

_PI, _SURD, _LETTER, _UNKNOWN, _FUNCTION = range(5)  # the order in which factors are written


class TooHard(ArithmeticError):
    """The exact form is undefined, or has grown past the limits."""


class Atom(NamedTuple):
    rank: int
    key: str  # differs wherever the trees do, so that sorting never compares trees
    tree: Expression
    slots: frozenset[int]  # the unknowns inside it
    radicand: int = 0  # for a surd


Monomial: TypeAlias = tuple[tuple[Atom, int], ...]  # atoms in order, with their powers
Polynomial: TypeAlias = dict[Monomial, Fraction]  # no coefficient is zero; never changed once made


def of_number(value: Fraction | int) -> Polynomial:
    return {(): Fraction(value)} if value else {}


def of_tree(tree: Expression) -> Polynomial:
    """The whole tree as one atom."""
    if isinstance(tree, Unknown):
        atom = Atom(_UNKNOWN, f"{tree.slot:03}", tree, frozenset(tree))
    elif isinstance(tree, Letter):
        atom = Atom(_PI if tree.name == "pi" else _LETTER, tree.name, tree, frozenset())
    else:
        inside = list(leaves(tree))
        if len(inside) > MAX_ATOM_LEAVES:
            raise TooHard
        atom = Atom(_FUNCTION, repr(tree), tree, frozenset(leaf.slot for leaf in inside if isinstance(leaf, Unknown)))
    return {((atom, 1),): Fraction(1)}


def of_surd(outside: Fraction, radicand: int) -> Polynomial:
    return {_surd(radicand): outside}


def _surd(radicand: int) -> Monomial:
    if radicand == 1:
        return ()
    return ((Atom(_SURD, str(radicand), apply("sqrt", constant(radicand)), frozenset(), radicand), 1),)


def number_in(polynomial: Polynomial) -> Fraction | None:
    """Its value, if it is only a number."""
    if not polynomial:
        return Fraction(0)
    return polynomial.get(()) if len(polynomial) == 1 else None


def atoms_in(polynomial: Polynomial) -> list[Atom]:
    return sorted({atom for monomial in polynomial for atom, _ in monomial})


def slots_in(polynomial: Polynomial) -> set[int]:
    return {slot for monomial in polynomial for atom, _ in monomial for slot in atom.slots}


def add(a: Polynomial, b: Polynomial, sign: int = 1) -> Polynomial:
    total = dict(a)
    for monomial, coefficient in b.items():
        _accumulate(total, monomial, sign * coefficient)
    return total


def scale(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    return {monomial: coefficient * factor for monomial, coefficient in polynomial.items()}


def multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    if len(a) * len(b) > MAX_PRODUCT_TERMS:
        raise TooHard
    product: Polynomial = {}
    for first, p in a.items():
        for second, q in b.items():
            monomial, factor = _times(first, second)
            _accumulate(product, monomial, p * q * factor)
    return product


def _accumulate(total: Polynomial, monomial: Monomial, coefficient: Fraction) -> None:
    coefficient += total.pop(monomial, 0)
    if coefficient.numerator.bit_length() + coefficient.denominator.bit_length() > MAX_COEFFICIENT_BITS:
        raise TooHard
    if coefficient:
        total[monomial] = coefficient


def _times(first: Monomial, second: Monomial) -> tuple[Monomial, int]:
    """The product, with its surds made one, and the whole number that came out of them."""
    if not first or not second:
        return first or second, 1
    powers: dict[Atom, int] = {}
    outside = radicand = 1
    for atom, power in first + second:
        if atom.radicand:
            common = math.gcd(radicand, atom.radicand)
            outside, radicand = outside * common, radicand * atom.radicand // common**2
        else:
            powers[atom] = powers.get(atom, 0) + power
    return tuple(sorted((*powers.items(), *_surd(radicand)))), outside


def common_monomial(*polynomials: Polynomial) -> Monomial:
    """The greatest monomial that divides every term."""
    terms = [dict(monomial) for polynomial in polynomials for monomial in polynomial]
    lowest = ((atom, min(term.get(atom, 0) for term in terms)) for atom in (terms[0] if terms else ()))
    return tuple((atom, power) for atom, power in lowest if power)


def without(polynomial: Polynomial, factor: Monomial) -> Polynomial:
    """Divided by a monomial that divides every term."""
    return {_over(monomial, factor): coefficient for monomial, coefficient in polynomial.items()}


def _over(monomial: Monomial, factor: Monomial) -> Monomial:
    lost = dict(factor)
    return tuple((atom, power - lost.get(atom, 0)) for atom, power in monomial if power != lost.get(atom))


def quotient(dividend: Polynomial, divisor: Polynomial) -> Polynomial | None:
    """None unless long division soon leaves no remainder."""
    lead = leading(divisor)
    result: Polynomial = {}
    for _ in range(30):
        if not dividend:
            return result
        top = leading(dividend)
        if any(dict(top).get(atom, 0) < power for atom, power in lead):
            break
        term = {_over(top, lead): dividend[top] / divisor[lead]}
        result, dividend = add(result, term), add(dividend, multiply(term, divisor), -1)
    return None


def leading(polynomial: Polynomial) -> Monomial:
    return max(polynomial, key=lambda monomial: monomial[::-1])


def by_power(polynomial: Polynomial, atom: Atom) -> dict[int, Polynomial]:
    """The coefficient of each power of the atom."""
    coefficients: dict[int, Polynomial] = {}
    for monomial, coefficient in polynomial.items():
        rest = tuple(factor for factor in monomial if factor[0] != atom)
        coefficients.setdefault(dict(monomial).get(atom, 0), {})[rest] = coefficient
    return coefficients


def tree_of(polynomial: Polynomial, decimals: bool = True) -> Expression:
    """As one would write it: highest powers first, but 278 - y. Without `decimals`, 1.5*x is 3*x/2."""
    terms = sorted(polynomial.items(), key=lambda term: (-sum(p for atom, p in term[0] if atom.slots), term[0]))
    if not terms:
        return constant(0)
    if len(terms) == 2 and terms[0][1] < 0 < terms[1][1]:
        terms.reverse()
    total = _term(*terms[0], decimals)
    for monomial, coefficient in terms[1:]:
        total = apply("+" if coefficient > 0 else "-", total, _term(monomial, abs(coefficient), decimals))
    return total


def _term(monomial: Monomial, coefficient: Fraction, decimals: bool) -> Expression:
    top, bottom = coefficient.as_integer_ratio()
    if bottom > 1 and not (decimals and (10_000 % bottom == 0 or not monomial)):
        return apply("/", _term(monomial, Fraction(top), decimals), constant(bottom))
    factors = [atom.tree if power == 1 else apply("^", atom.tree, constant(power)) for atom, power in monomial]
    if abs(coefficient) != 1 or not factors:
        factors.insert(0, Number(coefficient))
    elif coefficient < 0:
        factors[0] = apply("neg", factors[0])
    return reduce(lambda a, b: Operation("*", (a, b)), factors)
