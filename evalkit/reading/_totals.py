"""Rows that sum up the others. One can pass for a case: the sum of the labels may well be 1."""

import re
from itertools import takewhile

import numpy as np

from evalkit.inputs import Array
from evalkit.reading._cells import number
from evalkit.reading._tables import Column

WORD = re.compile(r"\b((sub)?totals?|all|sum|mean|average|overall)\b", re.IGNORECASE)


def refuse_totals(truth: Column, columns: list[Array], *, quantities: bool) -> None:
    """A few small numbers may add up by chance, so most need a second sign: a word, or a gap."""
    table, found = truth.table, _sums(columns, quantities)
    for case in 0, len(truth.rows) - 1:
        is_count = not columns and number(truth.cells[case], ".") == len(truth.rows) - 1
        if is_count or (len(truth.rows) > 2 and _is_mean(columns, case)):
            found.setdefault(case, False)
    if "subtotal" in str(table.sample[1:2]).lower() and all(c[0] == c[1] for c in columns):
        found[1] = False  # It is the sum of one case.
    is_sure = {int(truth.rows[case]): sure for case, sure in found.items()}
    for row, cells in takewhile(lambda found: found[0] <= max(is_sure, default=0), table.rows()):
        if row not in is_sure:
            continue
        problem = f"{table.where(row)}: its numbers are the sums or the means of other rows"
        others = [other for other in table.sample if other != cells and len(other) == len(cells)]
        gaps = [i for i, cell in enumerate(cells) if not cell.strip()]
        if is_sure[row]:
            raise ValueError(f"{problem}, so it is a total, not a case. Delete the row.")
        if others and any(all(other[i].strip() for other in others) for i in gaps):
            raise ValueError(f"{problem}. Delete it or, if it is a case, fill in its other cells.")
        if word := WORD.search(" ".join(set(cells).difference(*others))):
            raise ValueError(f"{problem}. Delete it or, if it is a case, change {word[0]!r}.")


def _is_mean(columns: list[Array], case: int) -> bool:
    """To two decimal places, since a mean is often rounded. A column of one value shows nothing."""
    varied = [column for column in columns if np.ptp(column)]
    return bool(varied) and all(abs(c.mean(dtype=float) - c[case]) <= 0.005 for c in varied)


def _sums(columns: list[Array], quantities: bool) -> dict[int, bool]:
    """The cases that sum those above, those next or all others; and whether chance is ruled out."""
    if not columns or len(last := columns[-1]) < 3:
        return {}
    sizes = abs(last)
    could_sum = abs(last.cumsum()) <= 3 * sizes.max()  # Few can.
    follows = heads = np.flatnonzero((could_sum & (last != 0))[2:]) + 2
    end = follows.max(initial=0) + 1
    for column in columns:
        running = column[:end].cumsum(dtype=float)
        follows = follows[_close(running[follows], 2.0 * column[follows])]
        heads = heads[_close(running[heads], 2.0 * column[0])]
    summed = {int(case): slice(case) for case in follows[:5]}
    if len(heads):
        summed[0] = slice(1, heads[0] + 1)
    found = {}
    for case, part in summed.items():
        if quantities:  # Four different amounts hardly add up by luck in every column.
            found[case] = all(c[part].min() >= 0 and len(set(c[part]) - {0}) >= 4 for c in columns)
        else:  # A score above 1 that is the sum of three different probabilities.
            shares = set(last[part]) - {0, 1}
            found[case] = last.min() >= 0 and len(shares) >= 3 and max(shares) < 1 < last[case]
    big = int(np.argmax(sizes))
    if sizes[big] and all(_close(c.sum(dtype=float), 2.0 * c[big]) for c in columns):
        stands_out = len(last) > 3 and sizes[big] > max(1, np.delete(sizes, big).max())
        found[big] = stands_out or found.get(big, False)
    return found


def _close(a: Array, b: Array) -> Array:
    """Equal, except that a total may have been rounded."""
    return np.asarray(abs(a - b) <= 2e-4 * abs(b))
