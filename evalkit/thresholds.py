"""The counts at every threshold, and the thresholds that do best."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import inputs
from evalkit.confusion import Counts, Outcomes, f1, total_cost
from evalkit.fast_sweep import fast_sweep
from evalkit.inputs import Array
from evalkit.working import Undefined, as_text


@dataclass(frozen=True, eq=False)
class Sweep(Outcomes[Array]):
    """The four counts at each threshold: first inf (never alarm), then each score, falling."""

    thresholds: Array

    def at(self, threshold: float) -> Counts:
        """The counts at any threshold, whether or not it is one of the scores."""
        rising = self.thresholds[::-1]
        row = len(rising) - 1 - np.searchsorted(rising, inputs.threshold_for(rising, threshold))
        return Counts(tp=self.tp[row], fp=self.fp[row], fn=self.fn[row], tn=self.tn[row])


def sweep(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> Sweep:
    """Count the outcomes at every threshold that makes a difference.

    >>> rows = sweep([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2])
    >>> rows.tp, rows.fp
    (array([0, 1, 1, 2, 2]), array([0, 0, 1, 1, 2]))
    """
    rising, fn, tn = fast_sweep(*inputs.labels_and_scores(y_true, y_score, pos_label))
    tp, fp = fn[-1] - fn, tn[-1] - tn  # Every case lies below the last threshold, which is inf.
    return Sweep(rising[::-1], tp=tp[::-1], fp=fp[::-1], fn=fn[::-1], tn=tn[::-1])


@dataclass(frozen=True)
class Interval:
    """The thresholds above `low`, up to and including `high`."""

    low: float
    high: float

    def __contains__(self, threshold: float) -> bool:
        return self.low < threshold <= self.high or threshold == self.low == -np.inf

    def __repr__(self) -> str:
        return f"({self.low}, {self.high}]"


@dataclass(frozen=True)
class Best:
    """The best value there is, and every interval of thresholds that reaches it, rising."""

    value: float
    intervals: tuple[Interval, ...]

    def __repr__(self) -> str:
        if not self.intervals:
            return as_text(self.value)
        return f"{as_text(self.value)} at any threshold in {' or '.join(map(repr, self.intervals))}"


def best_thresholds(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    metric: Callable[[Any], Any] = f1,
    pos_label: object = None,
) -> Best:
    """The thresholds at which a metric is highest.

    >>> best_thresholds([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2])
    0.8 at any threshold in (0.2, 0.4]
    """
    inputs.metric(metric, "counts")
    rows = sweep(y_true, y_score, pos_label=pos_label)
    values = _at_every_row(metric, rows)
    if np.isnan(values).all():
        return Best(Undefined("no threshold gives it a value"), ())
    return _intervals_that_reach(rows, values, np.nanmax(values), _scale(metric, rows))


def cheapest_thresholds(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    fn_cost: float,
    fp_cost: float,
    pos_label: object = None,
) -> Best:
    """The thresholds at which the total cost is lowest.

    >>> cheapest_thresholds([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2], fn_cost=1, fp_cost=5)
    1 at any threshold in (0.7, 0.9]
    """
    return cheapest_in(sweep(y_true, y_score, pos_label=pos_label), fn_cost, fp_cost)


def cheapest_in(rows: Sweep, fn_cost: float, fp_cost: float) -> Best:
    """The same for a sweep already made, so that trying other costs needs no new sort."""
    costs = total_cost(rows, fn_cost=fn_cost, fp_cost=fp_cost)
    return _intervals_that_reach(rows, costs, costs.min(), scale=0)


def _at_every_row(metric: Callable[[Any], Any], rows: Sweep) -> Array:
    """All at once if the metric can take arrays. One that uses `if` or `max` goes row by row."""
    with contextlib.suppress(TypeError, ValueError), np.errstate(invalid="ignore", divide="ignore"):
        values = np.asarray(metric(rows), dtype=float)
        if values.shape == rows.thresholds.shape:
            return np.where(np.isinf(values), np.nan, values)  # x/0 is no more defined than 0/0.
    values = np.full(len(rows.thresholds), np.nan)
    for i, (tp, fp, fn, tn) in enumerate(zip(rows.tp, rows.fp, rows.fn, rows.tn, strict=True)):
        with contextlib.suppress(ZeroDivisionError):
            values[i] = metric(Counts(tp=tp, fp=fp, fn=fn, tn=tn))
    return values


def _scale(metric: Callable[[Any], Any], rows: Sweep) -> float:
    """How big the metric's terms can be, judged by a model that is always right or always wrong."""
    positives, negatives = rows.fn[0], rows.tn[0]
    tp, tn = np.array([positives, 0]), np.array([negatives, 0])
    extremes = Sweep(rows.thresholds[[0, -1]], tp=tp, fp=tn[::-1], fn=tp[::-1], tn=tn)
    try:
        return float(np.nan_to_num(abs(_at_every_row(metric, extremes)), posinf=0).max())
    except ValueError:  # Such as the logarithm of 0.
        return 0


def _intervals_that_reach(rows: Sweep, values: Array, best: float, scale: float) -> Best:
    """Join the rows that reach the best value into intervals."""
    # Rounding must not break a tie: three errors at 0.1 cost the same as one at 0.3. And a
    # difference, such as recall + specificity - 1, is only as exact as the largest of its terms.
    is_best = np.isclose(values, best, rtol=2e-15, atol=1e-15 * scale)[::-1]
    edges = np.append(rows.thresholds, rows.thresholds.dtype.type(-np.inf))[::-1]
    changes = np.flatnonzero(np.diff(is_best, prepend=False, append=False))
    ends = [float(str(edge)) for edge in edges[changes]]  # Via text, a float32 0.7 stays 0.7.
    return Best(float(best), tuple(map(Interval, ends[::2], ends[1::2])))


def round_number_in(interval: Interval) -> float:
    """A threshold with few digits, near the middle of the interval."""
    low, high = interval.low, interval.high
    if math.isinf(low) and math.isinf(high):
        return 0.5
    if math.isinf(low) or math.isinf(high):
        edge = high if math.isinf(low) else low
        room = abs(edge) / 50 or 0.01
        low, high = max(low, edge - room), min(high, edge + room)
    middle = low / 2 + high / 2
    first = -math.ceil(math.log10(high - low)) - 1
    rounded = (round(middle, places) + 0.0 for places in range(first, first + 5))
    return next((number for number in rounded if low < number <= high), high)
