"""Repeat a study many times, and see how often its interval holds the truth."""

from functools import cache, partial

import numpy as np
from scipy import special

from evalkit.explore.engine import draw
from evalkit.explore.engine.description import Control, Json, lookup
from evalkit.explore.engine.widget import Explorer, Setting
from evalkit.explore.panels.counts import fraction_reading, readout
from evalkit.inputs import Array
from evalkit.uncertainty import proportion_interval

STUDIES = 20
Z = float(special.ndtri(0.975))  # About 1.96.
RECALL = Control("recall", "True recall", (0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, 0.99))
POSITIVES = Control("positives", "Positives in a study", (4, 10, 20, 50, 100, 200, 400))


@cache
def ends(method: str, positives: int) -> Array:
    """The low and the high end of the 95% interval, for every number that could be caught."""
    name = "wilson" if method == "plain" else method
    found = [proportion_interval(k, positives, method=name) for k in range(positives + 1)]
    if method == "plain":
        return np.array([(i.estimate - Z * i.se, i.estimate + Z * i.se) for i in found]).T
    return np.array([(i.low, i.high) for i in found]).T


def chance_of_at_most(recall: float, positives: int) -> Array:
    """For every number that could be caught, the chance of catching no more than that."""
    return np.asarray(special.bdtr(np.arange(positives + 1), positives, recall))


def average(values: Array, recall: float, positives: int) -> float:
    """The long-run mean of something that depends on the number caught."""
    return float(np.diff(chance_of_at_most(recall, positives), prepend=0) @ values)


def coverage(method: str, recall: float, positives: int) -> float:
    low, high = ends(method, positives)
    return min(1.0, average((low <= recall) & (recall <= high), recall, positives))


def width(recall: float, positives: int) -> float:
    low, high = ends("wilson", positives)
    return average(high - low, recall, positives)


def studies(method: str, recall: float, positives: int) -> list[Json]:
    """Studies spread evenly from the unluckiest to the luckiest, each with its interval."""
    rows = np.arange(STUDIES) + 0.5
    caught = np.searchsorted(chance_of_at_most(recall, positives), rows / STUDIES)
    low, high = ends(method, positives)[:, caught]
    holds = (low <= recall) & (recall <= high)
    marks = [draw.line([recall, recall], [0, STUDIES], "ink", dash=draw.DASHED, weight=1.5)]
    for which, color, filled in (holds, "green", True), (~holds, "amber", False):
        x, y = draw.segments(low[which], rows[which], high[which], rows[which])
        centres = draw.points(caught[which] / positives), rows[which].tolist()
        marks += [draw.line(x, y, color), draw.dots(*centres, color, filled=filled, radius=3.5)]
    return marks


class IntervalExplorer(Explorer):
    """How often does a "95%" interval for recall really hold the true recall?

    >>> IntervalExplorer(recall=0.75, positives=4)
    Interval explorer: true recall 0.75, positives in a study 4
    plain 0.6328, Wilson 0.9492, exact 0.9961, ...
    """

    recall = Setting(0, 1)
    positives = Setting(1, 10_000, whole=True)

    def __init__(self, *, recall: float = 0.75, positives: int = 4) -> None:
        super().__init__((RECALL, recall), (POSITIVES, positives))

    def _panels(self, *controls: Control) -> list[list[Json]]:
        charts = [
            draw.chart(
                lookup(partial(studies, method), *controls),
                x=draw.axis("recall (dashed: the truth)", 0, 1, margin=0.2),
                y=draw.axis(
                    f"{STUDIES} typical studies (hollow: misses the truth)", 0, STUDIES, ticks=0
                ),
                title=title,
                alt=f"The {method} intervals of {STUDIES} studies, against the true recall.",
                width=320,
                height=320,
                left=22,
            )
            for method, title in [("plain", "The plain interval"), ("wilson", "Wilson's interval")]
        ]
        readings = [
            fraction_reading(name, partial(coverage, name.lower()), *controls, working=working)
            for name, working in [
                ("plain", "estimate ± 1.96 standard errors"),
                ("Wilson", "aims at 0.95 on average"),
                ("exact", "Clopper and Pearson's"),
            ]
        ]
        size = fraction_reading(
            "width", width, *controls, working="how wide Wilson's is, on average"
        )
        return [[*charts, readout(*readings, size, title="Coverage, and width", width=260)]]
