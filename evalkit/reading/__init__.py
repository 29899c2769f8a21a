"""From a file of predictions, as people really save one, to labels and scores."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from numpy.typing import ArrayLike

from evalkit import inputs
from evalkit.inputs import Array
from evalkit.reading._cells import listed
from evalkit.reading._columns import named_columns
from evalkit.reading._tables import open_table
from evalkit.reading._values import as_groups, as_labels, as_scores

__all__ = ["Predictions", "read_predictions"]


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """Which cases are positive, each model's scores for them, and whose cases they are."""

    labels: Array
    scores: dict[str, Array]
    groups: Array | None = None
    pos_name: str = "positive"
    neg_name: str = "negative"
    source: Path | None = None

    @classmethod
    def from_arrays(
        cls,
        y_true: ArrayLike,
        scores: ArrayLike | Mapping[str, ArrayLike],
        *,
        groups: ArrayLike | None = None,
        pos_label: object = None,
    ) -> Self:
        """From one model's scores, or from several in a dict or a DataFrame."""
        several = isinstance(scores, Mapping) or hasattr(scores, "columns")
        models: Any = scores if several else {"score": scores}
        checked = {}
        for name, y_score in models.items():
            labels, column = inputs.labels_and_scores(y_true, y_score, pos_label)
            checked[str(name)] = column.copy()  # The caller may go on to change theirs.
        if not checked or len(checked) < len(models.keys()):
            raise ValueError("scores must hold one model or more, each under its own name.")
        if groups is not None:
            groups = inputs.one_value_each(y_true, groups, "groups").copy()
        return cls(labels, checked, groups, *inputs.class_names(y_true, labels, pos_label))

    def __repr__(self) -> str:
        return (
            f"Predictions: {len(self.labels):,} cases, {self.labels.sum():,} {self.pos_name}; "
            f"scores from {listed(self.scores)}"
        )


def read_predictions(
    path: str | os.PathLike[str],
    *,
    label: str,
    score: str | Sequence[str],
    group: str | None = None,
    pos_label: object = None,
    sheet: str | int | None = None,
) -> Predictions:
    """Read the named columns of a text file or a workbook. `score` is one name, or a list."""
    models = list(dict.fromkeys([score] if isinstance(score, str | int) else score))
    if not models:
        raise ValueError("score is empty. Name at least one column of scores.")
    names = [str(name) for name in [label, *models, *([] if group is None else [group])]]
    path = Path(path).expanduser()
    try:
        table = open_table(path, names, sheet)
        with closing(table):
            columns = named_columns(table, names)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}. Check the path.") from None

    groups = None if group is None else as_groups(columns.pop())
    labels, pos_name, neg_name = as_labels(columns.pop(0), pos_label)
    scores = {str(name): as_scores(columns.pop(0)) for name in models}
    return Predictions(labels, scores, groups, pos_name, neg_name, path.resolve())
