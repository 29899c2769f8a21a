"""Step 3: turn columns of text into labels, scores and groups, or say which cell is wrong."""

import math

import numpy as np

from evalkit import inputs
from evalkit.inputs import Array
from evalkit.reading._cells import key, listed, number, quoted
from evalkit.reading._columns import MISSING, Column

TRUTHS = {"true": 1.0, "false": 0.0}


def as_scores(column: Column) -> Array:
    values = _plain_numbers(column)
    if values is None:
        values = _spelt_numbers(column)
    for case in np.flatnonzero(~np.isfinite(values))[:1]:
        column.refuse_if_missing(case, "score")
        column.refuse(
            case,
            f"{quoted(column.cells[case])} is not a finite number. "
            "Replace it with the model's score, or delete the row.",
        )
    return values


def _plain_numbers(column: Column) -> Array | None:
    """The usual column, read all at once: bare numbers, with one mark that is plainly decimal."""
    cells = column.cells
    comma, point, underscore = ((np.strings.find(cells, mark) >= 0).any() for mark in ",._")
    if underscore or (comma and point):
        return None
    try:
        values = (np.strings.replace(cells, ",", ".") if comma else cells).astype(float)
    except ValueError:
        return None
    may_be_thousands = comma or column.table.separator == ";"
    return None if may_be_thousands and not np.any((values != 0) & (abs(values) < 1)) else values


def _spelt_numbers(column: Column) -> Array:
    """Any other column, cell by cell. Each is read both ways, with a decimal point and a comma."""
    cells = column.cells
    words = np.strings.lower(np.strings.strip(cells))
    if words[0] in TRUTHS:
        return np.select([words == word for word in TRUTHS], list(TRUTHS.values()), np.nan)
    del words
    has = {mark: np.strings.find(cells, mark) >= 0 for mark in ".,%"}
    read = {mark: np.fromiter((number(cell, mark) for cell in cells), float) for mark in ".,"}
    values: Array = np.where(np.isnan(read["."]), read[","], read["."])
    if np.isnan(values).any():
        return values

    # 1,234 can be read both ways. The cells that cannot show what a comma means in this column.
    either = (read["."] != read[","]) & ~np.isnan(read["."] + read[","])
    for mark, other in ".,", ",.":
        unsure, sure = either & has[mark], ~either & has[mark]
        meanings = [way for way in (mark, other) if not np.isnan(read[way][sure]).all()]
        if mark == "." and not has[","].any() and column.table.separator != ";":
            meanings = meanings or ["."]
        if len(meanings) == 1:
            values[unsure] = read[meanings[0]][unsure]
        elif unsure.any():
            case = np.argmax(unsure)
            column.refuse(
                case,
                f"{quoted(cells[case])} could be {read[mark][case]:g} or {read[other][case]:g}. "
                "Save the column with four decimal places and no thousands separator.",
            )
    if has["%"].any():
        for case in np.flatnonzero(~has["%"] & (values != 0))[:1]:
            row = column.rows[int(np.argmax(has["%"]))]
            column.refuse(
                case,
                f"{quoted(cells[case])} has no % sign, but row {row} "
                "has one. Write all the scores as percentages, or none.",
            )
    return values


def _distinct(column: Column) -> tuple[list[str], Array]:
    """The different cells in order of appearance, and for each case which of them it has."""
    seen: dict[str, int] = {}
    codes = np.fromiter((seen.setdefault(cell, len(seen)) for cell in column.cells), np.int32)
    return [cell.strip() for cell in seen], codes


def as_groups(column: Column) -> Array:
    spellings, codes = _distinct(column)
    for code, spelling in enumerate(spellings):
        if spelling.lower() in MISSING:
            column.refuse_if_missing(np.argmax(codes == code), "group")
    groups: Array = np.array(spellings, dtype=object)[codes]
    return groups


def _meaning(label: str) -> float | str:
    """One value for 1, 1.0 and TRUE; and one for Ictal and ictal."""
    values = [TRUTHS.get(key(label), math.nan), number(label, "."), number(label, ",")]
    return next((value for value in values if not math.isnan(value)), key(label))


def as_labels(column: Column, pos_label: object) -> tuple[Array, str, str]:
    """Which cases are positive, and what to call the two classes."""
    spellings, codes = _distinct(column)
    classes: dict[float | str, list[int]] = {}
    for code, spelling in enumerate(spellings):
        if key(spelling) in MISSING:
            column.refuse_if_missing(np.argmax(codes == code), "label")
        classes.setdefault(_meaning(spelling), []).append(code)
        if len(classes) > 10:
            column.refuse(
                np.argmax(codes == code),
                f"there are many different labels: {listed(spellings, 4)}. "
                "Name the column that holds each case's true class, of which there must be two.",
            )
    names = {meaning: spellings[same[0]] for meaning, same in classes.items()}
    if len(classes) > 2:
        sizes = np.bincount(codes)
        *_, rarest = sorted(classes.values(), key=lambda same: -sizes[same].sum())
        column.refuse(
            np.argmax(codes == rarest[0]),
            f"{quoted(spellings[rarest[0]])} is one label too many among "
            f"{listed(names.values())}. Correct it, or recode the column to two classes.",
        )

    found = f"{column.table.name}, column {quoted(column.name)}: the labels are "
    found += listed(names.values())
    if pos_label is None and not (set(classes) <= {0, 1} or set(classes) <= {-1, 1}):
        raise ValueError(f"{found}. Say which is positive with --pos-label (pos_label= in Python).")
    positive = 1.0 if pos_label is None else _meaning(str(pos_label))
    if not inputs.could_be_among(positive, list(classes)):
        raise ValueError(f"{found}, but the positive label is {pos_label!r}. Pass one of them.")
    is_positive = np.isin(codes, classes.get(positive, []))
    if positive == 1 and set(classes) <= {-1, 0, 1}:
        return is_positive, "positive", "negative"
    pos_name = names.pop(positive, str(pos_label))
    return is_positive, pos_name, next(iter(names.values()), "negative")
