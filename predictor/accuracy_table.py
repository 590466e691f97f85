"""Accuracy, as a Markdown table."""

from predictor.accuracy import Accuracy, Figure

_HEADINGS = ("", "Mazes", "Stage right", "Error in difficulty", "Rho, difficulty", "Rho, minutes")


def accuracy_table(rows: dict[str, Accuracy]) -> str:
    table = [_HEADINGS, *(_cells(name, accuracy) for name, accuracy in rows.items())]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in table)


def _cells(name: str, accuracy: Accuracy) -> tuple[str, ...]:
    others = accuracy.difficulty_error, accuracy.difficulty_rho, accuracy.minutes_rho
    figures = _shown(accuracy.stage_right, ".0%"), *(_shown(figure, ".2f") for figure in others)
    return name, str(accuracy.mazes), *figures


def _shown(figure: Figure | None, form: str) -> str:
    if figure is None:
        return ""
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})"
