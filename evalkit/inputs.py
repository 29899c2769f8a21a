"""The one place where arguments are checked. An error names the argument and the remedy."""

import contextlib
import functools
import inspect
import math
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Metric = TypeVar("Metric", bound=Callable[..., Any])
NUMBER: Any = (Real, Decimal, np.bool_)


class LooksLikeDecisions(UserWarning):
    """Every score is 0 or 1. That says nothing of a few scores taken from among others."""


def labels_and_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: object, name: str = "y_score"
) -> tuple[Array, Array]:
    """Which cases are positive, and every case's score."""
    labels, scores = _paired(y_true, y_score, name)
    scores = _numbers(scores, name)
    (is_positive,) = _positives({"y_true": labels}, pos_label)
    if scores.dtype.kind != "f":
        lowest, highest = int(scores.min()), int(scores.max())
        if max(-lowest, highest) > 2**53:
            position = np.argmax(scores) if highest > 2**53 else np.argmin(scores)
            raise ValueError(
                f"{name} at position {position} is too large to compare exactly with a "
                "threshold. Pass the scores' ranks, or subtract the smallest score."
            )
    if _are_decisions(scores):
        warnings.warn(
            f"{name} holds only 0 and 1: these look like decisions, not scores. "
            "Pass the model's probabilities, or use Counts.from_labels.",
            LooksLikeDecisions,
            stacklevel=_distance_to_caller(),
        )
    return is_positive, scores if scores.dtype.kind == "f" else scores.astype(float)


def _are_decisions(scores: Array) -> bool:
    if scores[0] not in (0, 1) or not np.all((scores == 0) | (scores == 1)):
        return False
    return bool(scores.dtype.kind != "f" or np.ptp(scores))  # np.zeros(n) just means "all tied".


def labels_and_predictions(y_true: ArrayLike, y_pred: ArrayLike, pos_label: object) -> list[Array]:
    """Which cases are positive, and which raised an alarm."""
    labels, predictions = _paired(y_true, y_pred, "y_pred")
    if predictions.dtype == bool and not set(_two_labels({"y_true": labels})) <= {0, 1}:
        raise ValueError(
            "y_pred holds True and False, which are not the labels of y_true. "
            "Pass the truth in the same form: y_true == the positive label."
        )
    return _positives({"y_true": labels, "y_pred": predictions}, pos_label)


def targets_and_predictions(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[Array, Array]:
    """Two columns of floats: small integer types would overflow when subtracted or squared."""
    targets, predictions = _paired(y_true, y_pred, "y_pred")
    return _numbers(targets, "y_true").astype(float), _numbers(predictions, "y_pred").astype(float)


def labels_and_probabilities(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: object
) -> tuple[Array, Array]:
    """Which cases are positive, and every case's probability of being so."""
    is_positive, scores = labels_and_scores(y_true, y_score, pos_label)
    remedy = "Pass probabilities from 0 to 1, not percentages or log-odds."
    _refuse((scores < 0) | (scores > 1), scores, "y_score", remedy)
    return is_positive, scores


def gains_and_scores(y_true: ArrayLike, y_score: ArrayLike) -> tuple[Array, Array]:
    """How relevant each case is, and its score."""
    gains, scores = _paired(y_true, y_score, "y_score")
    gains = _numbers(gains, "y_true").astype(float)
    _refuse(gains < 0, gains, "y_true", "Pass 0 for an irrelevant case, and more for better ones.")
    return gains, _numbers(scores, "y_score")


def all_ranked(y_score: ArrayLike) -> None:
    """To drop a case that was never retrieved would hide a miss, so the remedy here differs."""
    remedy = (
        "A case that was never retrieved ranks last: give it a score below all the others, "
        "and keep k within the number retrieved. To drop it would hide a miss."
    )
    column = _column(y_score, "y_score", if_missing=remedy)
    if column.dtype.kind == "f":
        _refuse(~(column > -np.inf), column, "y_score", remedy)


def class_names(y_true: ArrayLike, is_positive: Array, pos_label: object) -> tuple[str, str]:
    """What to call the positive class and the negative one: their labels, if those are words."""
    if not isinstance(pos_label, str):
        return "positive", "negative"
    others = np.asarray(y_true, dtype=object).ravel()[~is_positive]
    return pos_label, others[0] if len(others) else "negative"


def one_value_each(y_true: ArrayLike, values: ArrayLike, name: str) -> Array:
    """A value of any kind for each case, such as its patient."""
    _, column = _paired(y_true, values, name)
    if column.dtype.kind == "f":
        _refuse(~np.isfinite(column), column, name, "Fill in the missing value, or drop that case.")
    return column


def categories(y_true: ArrayLike, values: ArrayLike, name: str) -> tuple[list[Any], Array]:
    """The distinct values, sorted, and each case's position among them."""
    column = one_value_each(y_true, values, name)
    if column.dtype.kind == "i" and column.min() >= 0 and column.max() < len(column):
        is_used = np.bincount(column) > 0  # Small whole numbers need no sort.
        return np.flatnonzero(is_used).tolist(), (is_used.cumsum() - 1)[column]
    return _numbered(column.tolist())


def group_numbers(y_true: ArrayLike, groups: ArrayLike | None) -> Array | None:
    """Each case's group, numbered from 0, if there are groups."""
    return None if groups is None else categories(y_true, groups, "groups")[1]


def classes(y_true: ArrayLike, y_pred: ArrayLike, name: str) -> tuple[list[Any], Array, Array]:
    """Every class, sorted, and the position among them of each truth and each prediction."""
    truths, truth = categories(y_true, y_true, "y_true")
    predictions, prediction = categories(y_true, y_pred, name)
    known, kinds = set(truths), {isinstance(label, str) for label in truths}
    is_foreign = [
        label not in known
        and (isinstance(label, str) not in kinds or (isinstance(label, float) and label % 1 != 0))
        for label in predictions
    ]
    if any(is_foreign):
        position = int(np.argmax(np.array(is_foreign)[prediction]))
        raise ValueError(
            f"{name} has {predictions[prediction[position]]!r} at position {position}, which is "
            "nothing like the labels of y_true. Pass predicted classes, not scores or other codes."
        )
    found, place = _numbered(truths + predictions)
    return found, place[: len(truths)][truth], place[len(truths) :][prediction]


def in_order(values: Iterable[Any]) -> list[Any]:
    """The distinct values: numbers first, and then words."""
    return sorted(set(values), key=lambda value: (isinstance(value, str), value))


def _numbered(values: list[Any]) -> tuple[list[Any], Array]:
    distinct = in_order(values)
    position = {value: i for i, value in enumerate(distinct)}
    return distinct, np.fromiter(map(position.__getitem__, values), int)


def switches(values: ArrayLike, name: str) -> Array:
    """A column of True and False, or of 1 and 0."""
    column = _column(values, name)
    _refuse((column != 0) & (column != 1), column, name, "Pass True or False: score >= threshold.")
    return column.astype(bool)


def one_number_each(values: ArrayLike, rows: int, name: str) -> Array:
    """A finite number for each of `rows` things, of which there may be none."""
    column = _numbers(_column(values, name), name) if np.size(values) else np.empty(0)
    if len(column) != rows:
        raise ValueError(f"{name} has {len(column)} rows. Pass {rows}, one for each detection.")
    return column.astype(float)


def extents(values: Any, name: str, *widths: int, within: float | None = None) -> Array:
    """Rows of (start, end) or of (x1, y1, x2, y2). There may be none."""
    shapes = " or ".join({2: "(start, end)", 4: "(x1, y1, x2, y2)"}[width] for width in widths)
    rows = np.asarray(values, dtype=object)
    if rows.ndim and not len(rows):
        return np.empty((0, widths[0]))
    if rows.ndim != 2 or rows.shape[1] not in widths:
        raise ValueError(f"{name} has shape {rows.shape}. Pass each as {shapes}.")
    rows = np.column_stack([_numbers(_column(c, name), name) for c in rows.T]).astype(float)
    low, high = np.split(rows, 2, axis=1)
    remedy = f"It must end after it starts: pass {shapes}."
    _refuse((high <= low).any(axis=1), rows, name, remedy)
    if within is not None:
        remedy = f"It must lie between 0 and the duration, {within:g}. Are both in seconds?"
        _refuse(((low < 0) | (high > within)).any(axis=1), rows, name, remedy)
    return rows


def threshold_for(scores: Array, threshold: Any) -> np.floating[Any]:
    """The threshold in the scores' own precision, so that a float32 0.7 alarms at 0.7."""
    if not isinstance(threshold, NUMBER) or math.isnan(threshold):
        raise ValueError(f"threshold is {threshold!r}. Pass one number, such as 0.5.")
    with np.errstate(over="ignore"):  # Too big for the type is above every score: inf is right.
        rounded: np.floating[Any] = scores.dtype.type(threshold)
    return rounded


def finite(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite number from `low` to `high`."""
    if not (_is_finite(value) and low <= float(value) <= high):
        limits = f" from {low:,.15g} to {high:,.15g}" if math.isfinite(high) else ""
        raise ValueError(f"{name} is {value!r}. Pass a finite number{limits}.")
    return float(value)


def count(value: Any, name: str, least: int = 0) -> int:
    """A whole number of cases."""
    if not _is_finite(value) or value < least or int(value) != value:
        raise ValueError(f"{name} is {value!r}. A count must be a whole number, {least} or more.")
    return int(value)


def amount(value: Any, name: str) -> float:
    """A cost or a time, which cannot be negative."""
    if not _is_finite(value) or value < 0:
        raise ValueError(f"{name} is {value!r}. Pass a finite number, 0 or more.")
    return float(value)


def duration(value: Any, name: str) -> float:
    """A length of time."""
    if not _is_finite(value) or value <= 0:
        raise ValueError(f"{name} is {value!r}. Pass a number of seconds, more than 0.")
    return float(value)


def share(value: Any, name: str, *, or_end: int | None = None) -> float:
    """A number between 0 and 1, which may also be one of those two ends."""
    if not _is_finite(value) or not (0 < value < 1 or value == or_end):
        end = "" if or_end is None else f", or {or_end} itself"
        raise ValueError(f"{name} is {value!r}. Pass a number between 0 and 1{end}.")
    return float(value)


def option(value: Any, name: str, *allowed: str) -> None:
    """Refuse any word but the allowed ones."""
    if value not in allowed:
        raise ValueError(f"{name} is {value!r}. Pass {' or '.join(map(repr, allowed))}.")


def metric(value: Callable[..., object], takes: str, options: Any = ()) -> None:
    """Refuse a metric that cannot be called with "counts", or with "labels and scores"."""
    remedy = {
        "counts": "such as ek.f1. Fix any options first, as in partial(ek.f_beta, beta=2).",
        "labels and scores": "such as ek.roc_auc. A metric of counts needs a threshold: "
        "lambda y, s: ek.f1(ek.Counts.from_scores(y, s, threshold=0.5)).",
    }[takes]
    try:
        with contextlib.suppress(ValueError):  # Some built-in functions have no signature.
            inspect.signature(value).bind(*takes.split(" and "), **dict(options))
    except TypeError as error:
        found = f"{getattr(value, '__name__', value)!r}" + (
            f" ({error})" if callable(value) else ""
        )
        raise ValueError(f"metric is {found}. Pass a function of {takes}, {remedy}") from None


def takes_counts(metric: Metric) -> Metric:
    """Mark a metric of the four counts, so that a call in scikit-learn's style gets advice."""

    @functools.wraps(metric)
    def checked(c: Any = None, *others: Any, **options: Any) -> Any:
        if others or not hasattr(c, "tp"):
            raise ValueError(
                f"{metric.__name__} takes the four counts, not labels. Write "
                f"ek.{metric.__name__}(ek.Counts.from_labels(y_true, y_pred))."
            )
        return metric(c, **options)

    return cast(Metric, checked)


def _distance_to_caller() -> int:
    """How far up the stack the user's own line is, so that a warning can point at it."""
    modules = [
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe(1))
    ]
    return 1 + next(i for i, module in enumerate(modules) if not module.startswith("evalkit."))


def _is_finite(value: Any) -> bool:
    return isinstance(value, NUMBER) and math.isfinite(value)


def _paired(y_true: ArrayLike, other: ArrayLike, name: str) -> tuple[Array, Array]:
    """Two columns in which the same position means the same case."""
    first, second = _column(y_true, "y_true"), _column(other, name)
    if len(first) != len(second):
        raise ValueError(
            f"y_true has {len(first)} rows and {name} has {len(second)}, so position "
            f"{min(len(first), len(second))} has no partner. Pass one of each for every case."
        )
    _refuse_misaligned(getattr(y_true, "index", None), getattr(other, "index", None), name)
    return first, second


def _refuse_misaligned(ours: Any, theirs: Any, name: str) -> None:
    """Pairing by position is wrong if two pandas indexes put the same case in different places."""
    if not (hasattr(ours, "isin") and hasattr(theirs, "isin")) or ours.equals(theirs):
        return
    shared = set(ours) & set(theirs)
    # A fresh Series is numbered from 0, and may share a few numbers with the other by accident.
    is_fresh = list(range(len(ours))) in (list(ours), list(theirs))
    if shared and (len(shared) == len(set(ours)) or not is_fresh):
        raise ValueError(
            f"y_true and {name} have the same index labels in different orders, from position "
            f"{np.argmax(ours != theirs)}. Align them first: {name}.reindex(y_true.index). "
            f"Or, if their rows already match by position, pass {name}.to_numpy()."
        )


def _column(
    values: ArrayLike, name: str, if_missing: str = "Fill in the missing value, or drop that case."
) -> Array:
    """One value a case, none of them missing unless it is a float's NaN."""
    try:
        column = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Pass one value a case.") from None
    is_ready = column.dtype.kind in "biuf" or (column.dtype == object and _all_words(column))
    is_ready = is_ready and not np.ma.is_masked(values)
    if not is_ready:
        # As objects, a NaN among words stays a NaN and does not become the word "nan".
        column = np.array(np.ma.asarray(values, dtype=object).tolist(), dtype=object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim == 2 and column.shape[1] == 2 and "score" in name:
        raise ValueError(
            f"{name} has two columns, like the result of predict_proba. Pass the positive "
            f"class's column: {name}[:, 1] for labels 0 and 1 (model.classes_ gives the order)."
        )
    if column.ndim != 1:
        found = f"has shape {column.shape}" if column.ndim else f"is a {type(values).__name__}"
        raise ValueError(f"{name} {found}. Pass a list, array or Series with one value a case.")
    if len(column) == 0:
        raise ValueError(f"{name} has no rows. Pass at least one case.")
    if column.dtype == object and not is_ready:
        missing = np.array([_is_missing(value) for value in column])
        _refuse(missing, column, name, if_missing)
        if all(isinstance(value, NUMBER) for value in column):
            column = np.array(column.tolist())
            return column.astype(float) if column.dtype == object else column
    return column


def _all_words(column: Array) -> bool:
    return set(map(type, column.flat)) == {str} and all(map(str.strip, set(column.flat)))


def _is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")  # If nobody imported pandas, nobody can pass its NA.
    if value is None or (pandas and value is pandas.NA):
        return True
    return not value.strip() if isinstance(value, str) else bool(value != value)


def _numbers(column: Array, name: str) -> Array:
    if column.dtype == object:
        is_other = np.array([not isinstance(value, NUMBER) for value in column])
        _refuse(is_other, column, name, "Pass real numbers, not text or other objects.")
    _refuse(
        ~np.isfinite(column), column, name, "Replace it with a finite number, or drop that case."
    )
    return column


def _refuse(is_bad: Array | np.bool_, column: Array, name: str, remedy: str) -> None:
    if is_bad.any():
        position = int(np.argmax(is_bad))
        bad = column.item(position) if column.ndim == 1 else tuple(column[position].tolist())
        raise ValueError(f"{name} has {bad!r} at position {position}. {remedy}")


def _positives(columns: dict[str, Array], pos_label: object) -> list[Array]:
    """For each column of labels, which entries are the positive one."""
    if pos_label is None and all(column.dtype != object for column in columns.values()):
        ones = [column == 1 for column in columns.values()]
        if sum(map(np.count_nonzero, ones)) == sum(map(np.count_nonzero, columns.values())):
            return ones  # The usual case, settled without a sort: whatever is not 0 is 1.

    found = _two_labels(columns)
    if pos_label is None and not (set(found) <= {0, 1} or set(found) <= {-1, 1}):
        raise ValueError(
            f"The labels in {' and '.join(columns)} are {found}. "
            f"Say which is positive: {' or '.join(f'pos_label={label!r}' for label in found)}."
        )
    positive = 1 if pos_label is None else pos_label
    if (
        np.ndim(np.asarray(positive, dtype=object))
        or _is_missing(positive)
        or not could_be_among(positive, found)
    ):
        raise ValueError(
            f"pos_label is {pos_label!r}, but the labels are {found}. Pass one of them."
        )
    return [column == positive for column in columns.values()]


def _two_labels(columns: dict[str, Array]) -> list[Any]:
    """The distinct labels, of which there may be two at most."""
    found: list[Any] = []
    for name, column in columns.items():
        if column.dtype.kind == "f":
            _refuse(
                ~np.isfinite(column), column, name, "Fill in the missing label, or drop that case."
            )
            unknown = (column != np.round(column)) & ~np.isin(column, np.array(found, dtype=object))
            if name == "y_pred":
                remedy = "That looks like a score: use Counts.from_scores with a threshold."
                _refuse(unknown, column, name, remedy)
        unseen = np.ones(len(column), dtype=bool)
        while unseen.any():
            position = int(np.argmax(unseen))
            label = column.item(position)
            unseen &= column != label
            if label not in found:
                found.append(label)
            if len(found) > 2:
                hint = (
                    "If y_pred holds scores, use Counts.from_scores."
                    if name == "y_pred"
                    else "If y_true holds scores, swap the arguments: the truth comes first."
                )
                raise ValueError(
                    f"{name} has a third label at position {position}: {found}. Recode them to "
                    f"two classes, and name the positive one with pos_label. {hint}"
                )
    return found


def could_be_among(pos_label: object, found: list[Any]) -> bool:
    """Is this one of the labels, or believable as the class that happens to be absent?"""
    if pos_label in found or len(found) == 2:
        return pos_label in found
    same_kind = isinstance(pos_label, str) == isinstance(found[0], str)
    return same_kind and str(pos_label).strip().lower() != str(found[0]).strip().lower()
