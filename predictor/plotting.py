"""Drawing easiness and difficulty curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from predictor.curves import Curve

# Okabe and Ito's colours, with a line style each for print.
_STYLES = (("#0072b2", "-"), ("#d55e00", "--"), ("#009e73", "-."), ("#cc79a7", ":"))
_EFFORTS = np.linspace(0, 1, 401)


def plot_curves(runs: Mapping[str, Sequence[Curve]], title: str, path: Path) -> None:
    """A line for the mean of each group of curves, in a band from its lowest to its highest."""
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    figure.suptitle(title, parse_math=False)
    panels = (
        ("Easiness: the best share of the dots", Curve.easiness),
        ("Difficulty: one less the mean easiness so far", Curve.difficulty),
    )
    for axes, (heading, height) in zip(figure.subplots(1, 2), panels, strict=True):
        for index, (name, curves) in enumerate(runs.items()):
            colour, dashes = _STYLES[index % len(_STYLES)]
            lines = np.array([height(curve, _EFFORTS) for curve in curves])
            axes.fill_between(_EFFORTS, lines.min(0), lines.max(0), color=colour, alpha=0.12, lw=0)
            axes.plot(_EFFORTS, lines.mean(0), color=colour, ls=dashes, lw=2, label=name)
        axes.set(title=heading, xlabel="Share of the budget", xlim=(0, 1), ylim=(-0.02, 1.02))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    handles, names = axes.get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=120)
