"""An exercise as a form. Python supplies every answer and message; exercises.js picks one."""

import json
import re
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from course_site.pages import raw
from evalkit.exercises._bank import EXERCISES
from evalkit.exercises._feedback import Feedback
from evalkit.exercises._questions import Choice, Judgement, Number

CHECK = re.compile(r'exercises\.check\(\s*"([^"]+)"')
OPTION = re.compile(r"^- (\*\*\((\w)\)\*\*.*(?:\n  .*)*)", re.MULTILINE)
BUTTON = '<button type="submit">Check</button>'


def for_page(question: str, code: str) -> tuple[str, str]:
    """The question's Markdown, and the Markdown that takes the place of the code cell."""
    before, name, _ = CHECK.split(code)
    exercise, form = EXERCISES[name], f"answer-{name}"
    stub, key = "", None
    if isinstance(exercise, Choice):
        radio = rf'<input type="radio" name="answer" value="\2" form="{form}">'
        question = OPTION.sub(rf'- <label class="option">{radio}<span>\1</span></label>', question)
        fields, key = BUTTON, _choice_key(exercise)
    elif isinstance(exercise, Number):
        right = np.array(eval(exercise.right, {}), dtype=float)
        fields, key = _boxes(right.shape) + BUTTON, _number_key(exercise, right)
    elif isinstance(exercise, Judgement):
        fields = (
            "<label>Write your answer (it is not saved). Ours is inside the last hint."
            '<textarea rows="4"></textarea></label>'
        )
    else:
        stub = f"```python\n{before.strip()}\n```\n\n"
        fields = "<p>To have your function tested, run it in the notebook.</p>"

    solution = _paragraphs(exercise.working)
    if exercise.code() and not isinstance(exercise, Choice):
        solution += f'<pre tabindex="0">{escape(exercise.code())}</pre>'
    elif isinstance(exercise, Choice):
        solution = f"<p><b>({exercise.right})</b></p>{solution}"
    # As in the notebook, each fold holds the next, so that help comes one step at a time.
    folds = f"<details><summary>Solution</summary>{solution}</details>"
    for number, hint in reversed(list(enumerate(exercise.hints, 1))):
        folds = f"<details><summary>Hint {number}</summary>{_paragraphs(hint)}{folds}</details>"
    data = f' data-key="{escape(json.dumps(key))}"' if key else ""
    return question, stub + raw(
        f'<form class="exercise" id="{form}"{data}><div class="answer">{fields}</div>'
        f"{'<output></output>' if key else ''}{folds}</form>"
    )


def _choice_key(exercise: Choice) -> dict[str, Any]:
    letters = [exercise.right, *exercise.mistakes]
    return {
        "blank": _reply("not attempted", "Pick one of the options."),
        "options": {letter: _reply(*exercise.judge(letter)) for letter in letters},
    }


def _number_key(exercise: Number, right: Any) -> dict[str, Any]:
    known = [right, *(value for value, _ in exercise.mistakes)]
    no_known_slips = replace(exercise, mistakes=[])
    return {
        "blank": _reply("not attempted", "Type your answer first."),
        "unreadable": _reply(*exercise.judge("?")),
        "isShare": exercise.is_share,
        "known": [[np.ravel(value).tolist(), _reply(*exercise.judge(value))] for value in known],
        "near": _reply(*no_known_slips.judge(right * 1.06543)),
        "far": _reply(*no_known_slips.judge(right + 98765.4321)),
    }


def _reply(status: str, message: str) -> dict[str, str]:
    return {"status": status, "heading": repr(Feedback(status, "")).strip(), "message": message}


def _boxes(shape: tuple[int, ...]) -> str:
    """One box for a number, or a grid of them for a list or a matrix."""
    box = '<input name="answer" autocomplete="off" {}>'
    if not shape:
        return f"<label>Your answer {box.format('size=14')}</label>"
    rows, columns = (1, *shape)[-2:]
    boxes = "".join(
        box.format(f'size=4 aria-label="Row {row + 1}, column {column + 1}"')
        for row, column in np.ndindex(rows, columns)
    )
    return f'Your answer <span class="grid" style="--columns: {columns}">{boxes}</span>'


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
