"""`plman roster`. It needs no installation, and so imports no database."""

import json
import sys

import click

from plman.tables import read_file
from plman.terminal.printable import printable
from webapp.people.roster import Student, read_roster


@click.command("roster")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print a list of id, name, email and group.")
def roster_command(file: str, as_json: bool) -> None:
    """Show the students that importing a CSV or XLSX roster would read. Changes nothing."""
    roster = read_roster(read_file(file))
    students = list(roster.students.values())
    if as_json:
        click.echo(json.dumps([student._asdict() for student in students]))
    else:
        click.echo(_table(students))
        read = ", ".join(roster.titles)
        click.echo(printable(f"\nStudents: {len(students)}. Columns read: {read}."))
    for place, text in roster.skipped.items():
        click.echo(printable(f"Row {place} is skipped: {text}"), err=True)
    for place, error in roster.errors.items():
        click.echo(printable(f"Row {place}: {error}"), err=True)
    if roster.errors:
        click.echo("Nothing can be imported until those rows are fixed.", err=True)
        sys.exit(1)


def _table(students: list[Student]) -> str:
    rows = [("ID", "Name", "Email", "Group"), *([c or "" for c in each] for each in students)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return printable("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))
