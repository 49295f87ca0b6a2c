"""Exact linear programming, for adding up facts."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from ratesym.algebra.ranges import Rational

Row = dict[int, Fraction]  # the entries that are not zero, by column
_TARGET = -1


def nonnegative_solution[Key: Hashable](
    vectors: Sequence[Mapping[Key, Rational]], target: Mapping[Key, Rational]
) -> dict[int, Fraction] | None:
    """Positive weights for some of the vectors, by place, under which they add up to the target.

    This is the first phase of the simplex method, under Bland's rule.
    """
    rows: dict[Key, Row] = {}
    for column, vector in [(_TARGET, target), *enumerate(vectors)]:
        for key, entry in vector.items():
            if entry:
                rows.setdefault(key, {})[column] = Fraction(-entry if target.get(key, 0) < 0 else entry)
    table = list(rows.values())
    basis = [len(vectors) + place for place in range(len(table))]  # a row starts with an artificial variable
    shortfall: Row = {}
    for row in table:
        _add(shortfall, row, Fraction(1))
    while shortfall.get(_TARGET):
        useful = (column for column, entry in shortfall.items() if column != _TARGET and entry.numerator > 0)
        entering = min(useful, default=None)
        if entering is None:
            return None
        candidates = (place for place, row in enumerate(table) if entering in row and row[entering] > 0)
        place = min(candidates, key=lambda at: (table[at].get(_TARGET, 0) / table[at][entering], basis[at]))
        pivot = {column: entry / table[place][entering] for column, entry in table[place].items()}
        for row in (*table, shortfall):
            if entering in row:
                _add(row, pivot, -row[entering])
        table[place], basis[place] = pivot, entering
    return {column: row[_TARGET] for row, column in zip(table, basis, strict=True) if _TARGET in row}


def _add(row: Row, other: Row, factor: Fraction) -> None:
    for column, entry in other.items():
        if value := row.pop(column, 0) + factor * entry:
            row[column] = value
