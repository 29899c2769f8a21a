"""Time the explorers in a real JupyterLab, beside `interact`: python -m benchmarks.explorers

Move to paint: with the button held, the mouse moves to a slider's next stop. The page measures
from that event to the end of the first frame that shows the new picture. We take the median.
Steps shown: the mouse makes 60 such moves without waiting for the picture, 60 a second if the
browser takes them that fast, and the page counts the frames that show a new picture.
"""

import math
import statistics
import time
from dataclasses import dataclass
from itertools import cycle, islice

from playwright.sync_api import Locator, WebSocket

from tests.explore.expected import EXPLORERS, IMPORTS, SCORES, Y, call
from tests.explore.lab import Lab, along, jupyterlab

STEPS, OPENINGS = 60, 5
TIMED_MOVES = 101  # A move waits 0 to 17 ms for the next frame, so a median needs many.
THRESHOLD_TARGET, OTHER_TARGET = 15, 5
SETUP = f"""
import ipywidgets, matplotlib.pyplot as plt, numpy as np
import evalkit as ek
from evalkit import plots
{IMPORTS}

plots.use_style()
y, scores = {Y}, {SCORES}
rng = np.random.default_rng(0)
many_y = rng.random(10**6) < 0.05
many_scores = 1 / (1 + np.exp(2 - rng.normal(2 * many_y, 1)))

def redraw(threshold):
    "What ThresholdExplorer shows: the cases, the matrix and four metrics."
    counts = ek.Counts.from_scores(y, scores, threshold=threshold)
    metrics = [ek.accuracy, ek.precision, ek.recall, ek.f1]
    _, axes = plt.subplot_mosaic("aa;bc", figsize=(9.5, 4))
    plots.cases(axes["a"], y, scores, threshold=threshold)
    plots.matrix(axes["b"], counts)
    axes["c"].barh([m.__name__ for m in metrics], [m(counts) for m in metrics])
    plt.show()
"""
INTERACT = """
slider = ipywidgets.FloatSlider(0.5, min=0, max=1, step=0.01, layout={"width": "850px"})
_ = ipywidgets.interact(redraw, threshold=slider)
"""
MILLION = "ThresholdExplorer(many_y, many_scores)"

# Notes the time of the last mouse move, and of each frame that shows a new picture.
WATCH = """() => {
    const area = () => document.querySelector(".jp-Cell.jp-mod-active .jp-OutputArea");
    const picture = () => {
        const explorer = area().querySelector(".ek-explorer"), image = area().querySelector("img");
        return explorer ? explorer.textContent : image?.complete && image.src;
    };
    const watch = (window.watch = { moved: 0, painted: [], shown: null });
    addEventListener("pointermove", (event) => (watch.moved = event.timeStamp), true);
    // A message posted during a frame arrives once that frame has been painted.
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => watch.painted.push(performance.now());
    (function frame() {
        const now = picture();
        if (now && now !== watch.shown) afterPaint.port2.postMessage(watch.shown = now);
        requestAnimationFrame(frame);
    })();
}"""
SINCE = "start => (time => time && time - start)(watch.painted.find((time) => time > start))"
QUIET = "ms => performance.now() - Math.max(watch.moved, ...watch.painted) > ms"
RUN_AGAIN = """() => {
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    watch.shown = null;
    return start;
}"""

Point = tuple[float, float]


@dataclass
class Drag:
    milliseconds: float
    steps_shown: int
    seconds: float


def drag(lab: Lab, stops: list[Point], *, quiet_ms: int = 100) -> Drag:
    """Go back and forth over `stops`. The picture has caught up once it rests for `quiet_ms`."""
    page, route = lab.page, cycle(stops + stops[-2:0:-1])
    page.mouse.move(*next(route))
    page.mouse.down()
    page.mouse.move(*next(route))
    page.wait_for_function(QUIET, arg=quiet_ms)

    delays = []
    for point in islice(route, TIMED_MOVES):
        page.mouse.move(*point)
        delays.append(page.wait_for_function(f"() => ({SINCE})(watch.moved)").json_value())
        # Let the kernel finish, and land at another moment between two frames each time.
        time.sleep(0.02 + len(delays) / TIMED_MOVES / 60)

    page.evaluate("watch.painted = []")
    start = time.perf_counter()
    for step, point in enumerate(islice(route, STEPS)):
        time.sleep(max(0, start + step / 60 - time.perf_counter()))
        page.mouse.move(*point)
    seconds = time.perf_counter() - start
    page.wait_for_function(QUIET, arg=quiet_ms)
    page.mouse.up()
    return Drag(statistics.median(delays), page.evaluate("watch.painted.length"), seconds)


def stops_of(slider: Locator) -> list[Point]:
    """A slider's stops on the screen, thinned if need be to lie two pixels apart."""
    gaps = slider.evaluate("input => Math.round((input.max - input.min) / input.step)")
    (left, y), (right, _) = along(slider, 0), along(slider, 1)
    stride = math.ceil(2 * gaps / (right - left))
    return [(left + (right - left) * i / gaps, y) for i in range(0, gaps + 1, stride)]


def drag_interact(lab: Lab) -> Drag:
    output = lab.run(INTERACT)
    output.locator("img").wait_for()
    track = output.locator(".noUi-base")
    left, y, width = track.evaluate(
        "e => (box => [box.x, box.y + box.height / 2, box.width])(e.getBoundingClientRect())"
    )
    # The drag starts on the handle, in the middle.
    return drag(lab, [(left + width * i / 100, y) for i in range(50, 101)], quiet_ms=2000)


def sliders(lab: Lab, source: str) -> list[Locator]:
    """Show an explorer, and return its sliders."""
    found = lab.run(source).get_by_role("slider")
    found.first.scroll_into_view_if_needed()
    lab.settle()
    return found.all()


def open_again(lab: Lab) -> float:
    """Seconds from running the cell to the first frame that shows its explorer."""
    lab.command("notebook:clear-cell-output")
    lab.settle()
    milliseconds: float = lab.page.wait_for_function(
        SINCE, arg=lab.page.evaluate(RUN_AGAIN)
    ).json_value()
    lab.python("None")  # Waits for the kernel.
    return milliseconds / 1000


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(name: str, result: Drag, baseline: Drag, target: int | None) -> None:
    sooner = baseline.milliseconds / result.milliseconds
    verdict = f"{target}: {'met' if sooner >= target else 'MISSED'}" if target else ""
    shown = f"{result.steps_shown} in {result.seconds:.1f} s"
    row(name, f"{result.milliseconds:.0f} ms", f"{sooner:.1f}", verdict, shown)


def main() -> None:
    received: list[int] = []

    def count_bytes(socket: WebSocket) -> None:
        socket.on(
            "framereceived",
            lambda data: received.append(len(data.encode() if isinstance(data, str) else data)),
        )

    with jupyterlab() as lab:
        lab.page.on("websocket", count_bytes)
        lab.open(SETUP, "")
        lab.page.evaluate(WATCH)

        row("control", "move to paint", "times sooner", "target", f"steps shown of {STEPS}")
        print("|---|--:|--:|---|--:|")
        baseline = drag_interact(lab)
        report("`interact` and matplotlib", baseline, baseline, None)
        for name, (_, _, controls) in EXPLORERS.items():
            for control, slider in zip(controls, sliders(lab, call(name)), strict=True):
                target = THRESHOLD_TARGET if control == "threshold" else OTHER_TARGET
                report(f"`{name}.{control}`", drag(lab, stops_of(slider)), baseline, target)
        (slider,) = sliders(lab, MILLION)
        million = drag(lab, stops_of(slider))
        report("`ThresholdExplorer`, a million scores", million, baseline, THRESHOLD_TARGET)

        lab.python("None")
        received.clear()
        seconds = statistics.median(open_again(lab) for _ in range(OPENINGS))
        kilobytes = sum(received) / OPENINGS / 1000
        print()
        row("a million scores", "measured", "target")
        print("|---|--:|---|")
        for name, value, limit, unit in [
            ("from running the cell to paint", round(seconds, 2), 1, "s"),
            ("sent to the browser", round(kilobytes), 200, "kB"),
        ]:
            row(name, f"{value} {unit}", f"{limit} {unit}: {'met' if value < limit else 'MISSED'}")
        if lab.errors:
            raise SystemExit(f"The browser reported errors: {lab.errors}")


if __name__ == "__main__":
    main()
