"""Charts of what happens at every threshold: the metrics, ROC, precision-recall, net benefit."""

from functools import partial

import numpy as np

from evalkit.calibration import DecisionCurve
from evalkit.confusion import accuracy, f1, false_positive_rate, precision, recall
from evalkit.curves import area_under_steps, roc_auc
from evalkit.explore.engine import draw
from evalkit.explore.engine.description import Control, Json, lookup
from evalkit.explore.panels.cases import LEFT, Cases
from evalkit.explore.panels.counts import CountsAt, fraction_reading, name_of
from evalkit.inputs import Array
from evalkit.thresholds import Sweep

Coordinates = list[float | None]
MOST_POINTS = 300  # A longer curve is thinned for drawing. The numbers use all of it.
LINES = [
    (accuracy, "grey", draw.DOTTED),
    (precision, "purple", draw.DASHED),
    (recall, "green", draw.DASH_DOT),
    (f1, "ink", draw.SOLID),
]


def pick(rows: Sweep, which: Array | slice, negatives: float = 1) -> Sweep:
    """Some rows of a sweep, with each negative case counted `negatives` times."""
    fp, tn = negatives * rows.fp[which], negatives * rows.tn[which]
    return Sweep(rows.thresholds[which], tp=rows.tp[which], fp=fp, fn=rows.fn[which], tn=tn)


def thinned(rows: Sweep) -> Sweep:
    """The rows to draw: all of them, or a few spread evenly along the ROC curve."""
    if len(rows.tp) <= MOST_POINTS:
        return rows
    travelled = rows.tp / max(rows.tp[-1], 1) + rows.fp / max(rows.fp[-1], 1)
    evenly = np.searchsorted(travelled, np.linspace(0, travelled[-1], MOST_POINTS))
    return pick(rows, np.unique([1, *evenly]))


def steps(cases: Cases) -> tuple[list[float], Sweep]:
    """The x and the counts of each corner of a curve against the threshold."""
    grid, rows = cases.threshold.stops, cases.rows
    if len(rows.tp) > len(grid):  # Steps this small need not be drawn: join the slider's stops.
        rising = rows.thresholds[::-1]
        found = np.searchsorted(rising, np.array(grid, dtype=rising.dtype))
        return list(grid), pick(rows, len(rising) - 1 - found)
    x = np.repeat([grid[0], *rows.thresholds[:0:-1].tolist(), grid[-1]], 2)[1:-1]
    return x.tolist(), pick(rows, np.repeat(np.arange(len(rows.tp))[::-1], 2))


def label_places(curves: Array) -> list[tuple[int, float] | None]:
    """For each curve, a column and a height next to it, as far as can be from all the curves."""
    reach, places = curves.shape[1] // 14, []
    low, high = np.fmin(curves[:, :-1], curves[:, 1:]), np.fmax(curves[:, :-1], curves[:, 1:])

    def room(place: tuple[int, float]) -> float:
        near, y = slice(place[0] - reach, place[0] + reach), place[1]
        gaps = np.maximum(low[:, near] - y, y - high[:, near])
        # Of two places with room enough, prefer the one with no other curve nearly as close.
        nearest = np.sort(np.nan_to_num(gaps, nan=1).min(axis=1))
        return float(min(nearest[0], 0.05) + 0.1 * min(nearest[1], 0.3))

    for curve in curves:
        columns = range(reach, len(curve) - reach)
        beside = [(i, curve[i] + dy) for i in columns for dy in (0.08, -0.08) if curve[i] + dy > 0]
        places.append(max(beside, key=room, default=None))
    return places


def metrics_chart(
    cases: Cases, threshold: Control, *, width: int, height: int, left: int = LEFT
) -> Json:
    """Accuracy, precision, recall and F1 against the threshold."""
    x, rows = steps(cases)
    columns = np.linspace(x[0], x[-1], 57).tolist()
    places = label_places(np.array([[m(cases.at(t)) for t in columns] for m, _, _ in LINES]))
    lines, labels = [], []
    for (metric, color, dash), place in zip(LINES, places, strict=True):
        here = [draw.value_of(threshold)], [draw.at(metric, cases.at, threshold)]
        lines += [
            draw.line(x, draw.points(metric(rows)), color, dash=dash),
            draw.dots(*here, color),
        ]
        if place:
            spot = columns[place[0]], float(place[1])
            labels.append(draw.text(*spot, name_of(metric), color, anchor="middle", bold=True))
    return draw.chart(
        [draw.rule(threshold), *lines, *labels],
        x=cases.axis("threshold"),
        y=draw.axis("value", 0, 1, margin=0.04) | {"range": [-0.04, 1.14]},
        alt="Accuracy, precision, recall and F1 against the threshold.",
        width=width,
        height=height,
        drag=threshold,
        left=left,
    )


def roc_points(rows: Sweep) -> tuple[Coordinates, Coordinates]:
    """The x and the y of the ROC curve."""
    return draw.points(false_positive_rate(rows), 3), draw.points(recall(rows), 3)


def pr_points(rows: Sweep) -> tuple[Coordinates, Coordinates]:
    """The x and the y of the steps that average precision adds up."""
    x, y = np.repeat(recall(rows), 2)[1:-1], np.repeat(precision(rows)[1:], 2)
    return draw.points(x, 3), draw.points(y, 3)


def unit_chart(title: str, marks: list[Json], x: str, y: str, width: int, height: int) -> Json:
    """A curve with both axes from 0 to 1."""
    across, up = (draw.axis(label, 0, 1, margin=0.04) for label in (x, y))
    alt = f"{title}: {y} against {x}, with a dot at the current threshold."
    return draw.chart(marks, x=across, y=up, title=title, alt=alt, width=width, height=height)


def roc_chart(cases: Cases, threshold: Control, *extra: Json, width: int, height: int) -> Json:
    """The ROC curve, with the threshold's point on it."""
    x, y = roc_points(thinned(cases.rows))
    here = (
        [draw.at(false_positive_rate, cases.at, threshold)],
        [draw.at(recall, cases.at, threshold)],
    )
    marks = [
        draw.area(x, y, "green", between=[0, 1], opacity=0.12),
        draw.line([0, 1], [0, 1], "grey", dash=draw.DOTTED, weight=1),
        draw.text(0.5, 0.5, "guessing", "grey", dx=4, dy=10),
        draw.line(x, y, "green", weight=2.5),
        *extra,
        draw.dots(*here, "ink", radius=6),
    ]
    if None in x + y:
        marks = [draw.text(0.5, 0.5, "undefined (one class only)", "ink", anchor="middle")]
    return unit_chart("ROC curve", marks, "false positive rate", "recall", width, height)


def pr_chart(
    cases: Cases, counts: CountsAt, threshold: Control, *negatives: Control, width: int, height: int
) -> Json:
    """The precision-recall curve, with the threshold's point on it."""
    curve = partial(pick, thinned(cases.rows), slice(None))
    x, _ = pr_points(curve())
    y = lookup(lambda *times: pr_points(curve(*times))[1], *negatives)
    chance = lookup(lambda *times: pr_points(curve(*times))[1][-1], *negatives)
    here = (
        [draw.at(recall, cases.at, threshold)],
        [draw.at(precision, counts, threshold, *negatives)],
    )
    marks = [
        draw.area(x, y, "purple", between=[0, 1], opacity=0.14),
        draw.line([0, 1], [chance, chance], "grey", dash=draw.DOTTED, weight=1),
        draw.text(0, chance, "prevalence", "grey", dx=4, dy=-13),
        draw.line(x, y, "purple", weight=2.5),
        draw.dots(*here, "ink", radius=6),
    ]
    if None in x:
        marks = [draw.text(0.5, 0.5, "undefined (no positives)", "ink", anchor="middle")]
    return unit_chart("Precision–recall curve", marks, "recall", "precision", width, height)


def with_never_and_always(
    models: list[Json], curve: DecisionCurve, end: float
) -> tuple[list[Json], Json]:
    """Decision curves from 0 to `end`, with never and always alarming; and their upright axis."""
    best = float(curve.alarm_on_all[0]) or 1
    floor = -0.3 * best
    leaves = min(end, (best - floor) / (1 - floor))  # Where always alarming leaves the chart.
    x, always = draw.points(curve.thresholds), draw.points(curve.alarm_on_all)
    height = max(floor, float(curve.alarm_on_all[-1]))
    marks = [
        draw.line([0, end], [0, 0], "grey", weight=1.2),
        draw.line(x, always, "grey", dash=draw.DOTTED, weight=1.5),
        *models,
        draw.text(end, 0, "never alarm", "grey", anchor="end", dy=11),
        draw.text(leaves, height, "always alarm", "grey", dx=6, dy=-4),
    ]
    return marks, draw.axis("net benefit", floor, best, ticks=7, margin=0.04)


def area_readings(cases: Cases, *negatives: Control) -> list[Json]:
    """AUC and average precision."""
    auc = roc_auc(cases.is_positive, cases.scores)
    gains = pick(cases.rows, np.diff(cases.rows.tp, prepend=0) > 0)  # Where recall rises.

    def ap(copies: float = 1) -> float:
        return area_under_steps(gains.tp, copies * gains.fp)

    under_roc = "the area under the ROC curve"
    under_pr = "average precision: the area under the steps"
    return [
        fraction_reading("AUC", lambda: auc, working=under_roc, color="green"),
        fraction_reading("AP", ap, *negatives, working=under_pr, color="purple"),
    ]
