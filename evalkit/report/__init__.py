"""The course's view of your own predictions: a printed summary, JSON, and a web page."""

import math
import os
from itertools import combinations
from pathlib import Path
from typing import Any

from evalkit import inputs
from evalkit.reading import Predictions
from evalkit.report import _saving
from evalkit.report._measuring import Sample, measure
from evalkit.report._summary import summary
from evalkit.report._warnings import about_model, about_sample
from evalkit.uncertainty import compare_auc

__all__ = ["Report"]


class Report:
    """Everything worth knowing about some predictions. Its repr is a short summary.

    Without a `threshold`, it is the cheapest if a cost is given (the other is then 1), 0.5 if
    the scores lie from 0 to 1, and otherwise the one with the best F1.
    """

    def __init__(
        self,
        predictions: Predictions,
        *,
        threshold: float | None = None,
        fn_cost: float | None = None,
        fp_cost: float | None = None,
    ) -> None:
        if not isinstance(predictions, Predictions):
            raise ValueError(
                f"predictions is a {type(predictions).__name__}. Pass the result of "
                "read_predictions(path, ...) or of Predictions.from_arrays(y_true, scores)."
            )
        if threshold is not None:
            inputs.finite(threshold, "threshold")
        self._sample = sample = Sample(predictions, fn_cost, fp_cost)
        self._models = [measure(sample, name, threshold) for name in predictions.scores]
        self._comparisons = [
            (a, b, compare_auc(sample.labels, a.scores, b.scores, groups=sample.groups))
            for a, b in combinations(self._models, 2)
        ]
        self._warnings = about_sample(sample)
        self._warnings += [found for model in self._models for found in about_model(sample, model)]

    @property
    def warnings(self) -> list[str]:
        """What could mislead, in plain words, each with the lesson that explains it."""
        return [str(warning) for warning in self._warnings]

    def __repr__(self) -> str:
        return summary(self._sample, self._models, self._comparisons, self.warnings)

    def to_dict(self) -> dict[str, Any]:
        """The results as plain JSON. One that is undefined or infinite is None."""
        models: dict[str, Any] = {}
        for model in self._models:
            models[model.name] = {
                **{key: found.estimate for key, found in model.estimates.items()},
                **model.values,
                "threshold": model.threshold,
                "threshold_rule": model.rule,
                **vars(model.counts),
                "intervals": {
                    key: {"low": found.low, "high": found.high, "method": model.methods[key]}
                    for key, found in model.estimates.items()
                },
                "versus": {},
                "warnings": [str(w) for w in self._warnings if w.model in (None, model.name)],
            }
        for a, b, found in self._comparisons:
            models[a.name]["versus"][b.name] = {
                "auc_difference": found.difference,
                "low": found.low,
                "high": found.high,
                "p_value": found.p_value,
            }
        return {"n": self._sample.n, "positives": self._sample.positives, "models": _plain(models)}

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write one HTML page that works offline. It replaces no file but an earlier report."""
        from evalkit.report._html import page  # The explorers are slow to import.

        path = Path(path).expanduser()
        _saving.refuse_to_destroy(path, self._sample.source)
        _saving.write(path, page(self._sample, self._models, self._comparisons, self._warnings))
        return path


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
