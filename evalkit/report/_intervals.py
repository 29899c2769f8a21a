"""The report's 95% intervals, for any number of cases, with or without groups.

Where a bootstrap would take too long, they rest on each case's *pull*: how far it moves the
result. Add up the pulls within each group, and their spread gives the standard error. This is
the delta method, and DeLong's interval for AUC works in the same way.
"""

import math
from dataclasses import replace

import numpy as np
from scipy import special

from evalkit.curves import average_precision
from evalkit.inputs import Array
from evalkit.uncertainty import Estimate, ap_interval, no_interval, proportion_interval
from evalkit.working import Undefined

# A resample costs in proportion to the positives or, with groups, to all the cases.
MOST_POSITIVES_TO_RESAMPLE = 5_000
MOST_GROUPED_CASES_TO_RESAMPLE = 50_000

# What the page says of each method: without groups, and with them.
METHODS = {
    "DeLong": (
        "DeLong's method, on the log-odds scale.",
        "DeLong's method in Obuchowski's form for groups, on the log-odds scale.",
    ),
    "bootstrap": (
        "The middle 95% of 1,000 bootstrap resamples of the cases.",
        "The middle 95% of 1,000 bootstrap resamples of whole groups.",
    ),
    "delta": (
        "The delta method: a standard error from how far each case moves the result.",
        "The delta method: a standard error from how far each group moves the result.",
    ),
    "Wilson": (
        "Wilson's interval for a share.",
        "Wilson's interval for a share, with the cases counted as fewer the more alike "
        "those of one group are.",
    ),
}


def _spread(pulls: Array, groups: Array | None) -> tuple[float, float]:
    """The standard error, and how many of them a 95% interval reaches each way (Student's t)."""
    if groups is not None:
        pulls = np.bincount(groups, pulls)[np.bincount(groups) > 0]
    n = len(pulls)
    if n < 2:
        return math.nan, math.nan
    return math.sqrt(n / (n - 1) * np.sum(pulls**2)), float(special.stdtrit(n - 1, 0.975))


def _as_a_share(value: float, se: float, reach: float, most: float) -> Estimate:
    """Wilson's interval for as many independent cases as would give this standard error."""
    if math.isnan(se):
        return no_interval(value)
    worth = min(most, value * (1 - value) / se**2 if se else math.inf)
    n = max(1, round(worth * (special.ndtri(0.975) / reach) ** 2))
    low = proportion_interval(math.floor(value * n), n).low
    return Estimate(value, low, proportion_interval(math.ceil(value * n), n).high, se)


def share(hits: Array, among: Array, groups: Array | None, undefined: str) -> Estimate:
    """Of the cases marked in `among`, the share marked in `hits`."""
    hits = hits[among]
    k, n = int(np.count_nonzero(hits)), len(hits)
    if n == 0:
        return no_interval(Undefined(undefined))
    if groups is None:
        return proportion_interval(k, n)
    # If all the cases agree, nothing shows that a group is worth more than one case.
    most = n if 0 < k < n else int(np.count_nonzero(np.bincount(groups[among])))
    return _as_a_share(k / n, *_spread((hits - k / n) / n, groups[among]), most)


def f1(labels: Array, alarms: Array, groups: Array | None) -> Estimate:
    """F1 is 2J/(1+J), where J is a share: TP among TP, FP and FN. So are its interval's ends."""
    j = share(labels & alarms, labels | alarms, groups, "no positives and no alarms")
    value, low, high = (
        x if math.isnan(x) else 2 * x / (1 + x) for x in (j.estimate, j.low, j.high)
    )
    return Estimate(value, low, high, 2 * j.se / (1 + j.estimate) ** 2)


def mean_loss(mean: float, losses: Array, groups: Array | None) -> Estimate:
    """A mean of losses, on the log scale, because no loss is below 0 and a few are far above."""
    if not 0 < mean < math.inf:
        return no_interval(mean)
    se, reach = _spread((losses - mean) / len(losses), groups)
    factor = math.exp(reach * se / mean)
    return Estimate(mean, mean / factor, mean * factor, se)


def ap(labels: Array, scores: Array, groups: Array | None) -> tuple[Estimate, str]:
    """Average precision, and the name of the method behind its interval."""
    positives = int(np.count_nonzero(labels))
    value = average_precision(labels, scores)
    if positives < 2 or positives == len(labels):
        return no_interval(value), "bootstrap"
    if groups is None and positives <= MOST_POSITIVES_TO_RESAMPLE:
        return replace(ap_interval(labels, scores), estimate=value), "bootstrap"
    if groups is not None and np.ptp(groups[labels]) == 0:
        return no_interval(value), "bootstrap"  # One group cannot show how groups differ.
    if groups is not None and len(labels) <= MOST_GROUPED_CASES_TO_RESAMPLE:
        return replace(ap_interval(labels, scores, groups=groups), estimate=value), "bootstrap"
    most = len(labels) if value < 1 or groups is None else len(np.unique(groups[labels]))
    return _as_a_share(value, *_spread(ap_pulls(labels, scores), groups), most), "delta"


def ap_pulls(labels: Array, scores: Array) -> Array:
    """How fast average precision changes as each case is given more weight."""
    _, rank = np.unique(scores, return_inverse=True)
    found = np.bincount(rank, labels)
    alarms = np.bincount(rank)[::-1].cumsum()[::-1]
    precision = found[::-1].cumsum()[::-1] / alarms
    # A case is among the alarms of every positive that scores no higher, and so moves its
    # precision. A positive also brings a term of its own to the mean.
    down = np.cumsum(found * precision / alarms)
    up = np.cumsum(found / alarms) + precision - np.average(precision, weights=found)
    return np.asarray((labels * up[rank] - down[rank]) / found.sum())
