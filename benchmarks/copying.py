"""Measure copy detection on disguised copies and on independent work, and time it.

    .tools/venv/bin/python benchmarks/copying.py [--students 400 4000] [AUTHOR...]

Each AUTHOR is a folder of one person's controllers. They are put into a made-up class, and then
each of their programs is copied by a further student. Without any, the shipped solutions are used.
"""

import argparse
import random
import re
import resource
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path

from grading.copying.handouts import handouts
from grading.copying.ranking import LEAST_STRENGTH, Comparison, Program
from grading.copying.shapes import Shape, shapes_of
from plman.clauses import Clause, read_clauses
from plman.mazes.catalogue import MAZES
from plman.sandbox import Sandbox
from plman.sources import decode
from plman.syntax import without_comments

SOLUTIONS = MAZES.parent / "tests" / "solutions"
SIDES = ["up", "right", "down", "left"]
AROUND = [*SIDES, "up-left", "up-right", "down-left", "down-right"]
MAZES_EACH = 10
TOKEN = re.compile(r"""0'.|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\w+|:-|->|\S|\s+""")
GAME = {"do", "doAction", "see", "move", "get", "drop", "use", "none", "here", "list", *SIDES}
IDLE_GOALS = ["true", "write('')", "1 < 2", "Pad = Pad", "_Pad is 2 + 2", "\\+ fail", "ready"]

Rules = list[str]
chance = random.Random(1)


def rules_of(text: str, clauses: list[Clause]) -> Rules:
    return [without_comments(text[each.start : each.end]) for each in clauses]


def text_of(rules: Rules) -> str:
    return "".join(f"{rule} .\n" for rule in rules)


def turned(rules: Rules) -> Rules:
    """As if for another maze: the directions swapped about, and other letters for things."""
    names = dict(zip(SIDES, chance.sample(SIDES, 4), strict=True))
    names |= {f"'{c}'": f"'{chance.choice('EFGH')}'" for c in "EFGH"}
    return [TOKEN.sub(lambda word: names.get(word[0], word[0]), rule) for rule in rules]


def made_up_rule() -> str:
    looks = chance.sample(
        SIDES if chance.random() < 0.7 else AROUND, chance.choice([1, 1, 2, 3, 4])
    )
    things = chance.choices(["'#'", "' '", "'.'", "'E'", "k", "'D'"], [8, 6, 5, 2, 1, 1], k=4)
    goals = [f"see(normal, {look}, {thing})" for look, thing in zip(looks, things, strict=False)]
    return f"do(move({chance.choice([*SIDES, 'none'])})) :- {', '.join(goals)}"


def made_up_program(models: list[Rules]) -> str:
    """Some rules of several solutions, and some of its own. It need not win."""
    borrowed = [rule for model in chance.sample(models, 4) for rule in turned(model)]
    own = [made_up_rule() for _ in range(chance.randint(3, 20))]
    return text_of(chance.sample(borrowed, min(len(borrowed), chance.randint(3, 12))) + own)


def renamed(rules: Rules) -> Rules:
    heads = {found[0] for rule in rules if (found := re.match(r"[a-z]\w*", rule))} - GAME

    def rename(match: re.Match[str]) -> str:
        word, is_called = match[0], match.string[match.end() :].startswith("(")
        if word in heads and (len(word) > 1 or is_called or word.isupper()):
            return f"my_{word}"
        return f"V{word[::-1]}" if word[0].isupper() else word

    return [TOKEN.sub(rename, rule) for rule in rules]


def laid_out(rules: Rules) -> Rules:
    gaps = {",": " ,\n\t", ":-": " :- % then\n  "}
    return ["/* mine */ " + TOKEN.sub(lambda t: gaps.get(t[0], t[0]), rule) for rule in rules]


def with_goals(rule: str, change: Callable[[list[str]], list[str]]) -> str:
    """Changes a body that is a plain conjunction."""
    head, neck, body = rule.partition(":-")
    goals, depth = [""], 0
    for token in TOKEN.findall(body):
        depth += (token in "([{") - (token in ")]}")
        if not depth and token in (";", "->"):
            return rule
        goals[-1:] = [goals[-1], ""] if token == "," and not depth else [goals[-1] + token]
    return f"{head}:- {', '.join(change(goals))}" if head and neck else rule


def reordered(rules: Rules) -> Rules:
    def shuffled(items: list[str]) -> list[str]:
        return chance.sample(items, len(items))

    return shuffled([with_goals(rule, shuffled) for rule in rules])


def padded(rules: Rules) -> Rules:
    longer = [with_goals(rule, lambda goals: [chance.choice(IDLE_GOALS), *goals]) for rule in rules]
    return [*longer, "ready", *(made_up_rule() for _ in rules)]


def broken(rules: Rules) -> Rules:
    """A full stop is lost, and a quote is left open."""
    at = chance.randrange(len(rules))
    rules = [*rules[:at], "\n".join(rules[at : at + 2]), *rules[at + 2 :]]
    return [rules[0], "say :- write('oops)", *rules[1:]]


def adapted(rules: Rules) -> Rules:
    """A third of the rules are replaced, as for another maze."""
    return [made_up_rule() if chance.random() < 1 / 3 else rule for rule in rules]


DISGUISES: dict[str, Callable[[Rules], Rules]] = {
    "none": list,
    "renamed": renamed,
    "comments and layout": laid_out,
    "reordered": reordered,
    "padded": padded,
    "all four": lambda rules: laid_out(reordered(renamed(padded(rules)))),
    "syntax errors": broken,
    "a third rewritten": adapted,
    "all four, a third rewritten": lambda rules: DISGUISES["all four"](adapted(rules)),
}


def shapes(sandbox: Sandbox, texts: Sequence[str]) -> list[list[Shape]]:
    batches = (read_clauses(sandbox, texts[at : at + 200]) for at in range(0, len(texts), 200))
    return [shapes_of(clauses) for batch in batches for clauses in batch]


def a_class(sandbox: Sandbox, texts: list[str]) -> list[Program]:
    return [Program(n // MAZES_EACH, n % 4, each) for n, each in enumerate(shapes(sandbox, texts))]


def controllers_in(folder: Path) -> dict[str, Path]:
    paths = [path for path in sorted(folder.rglob("*.pl")) if "pl-man-game" not in path.parts]
    texts = {decode(path.read_bytes()): path for path in paths}
    plays, is_maze = re.compile(r"^\s*do\(|doAction\(", re.M), re.compile(r"^\s*initMap", re.M)
    return {t: path for t, path in texts.items() if plays.search(t) and not is_maze.search(t)}


def accuracy(sandbox: Sandbox, models: list[Rules], folders: list[Path]) -> None:
    given = [shape for each in shapes(sandbox, handouts()) for shape in each]
    crowd = a_class(sandbox, [made_up_program(models) for _ in range(100 * MAZES_EACH)])
    files = [(n, *file) for n, each in enumerate(folders) for file in controllers_in(each).items()]
    texts = [text for _, text, _ in files]
    real = [
        Program(-1 - author, n % 4, each)
        for n, ((author, _, _), each) in enumerate(zip(files, shapes(sandbox, texts), strict=True))
    ]
    for name, others in (("alone", []), ("among 100 made-up students", crowd)):
        honest = Comparison(real + others, given)
        pairs = [
            honest.likeness(a, b)
            for a, b in combinations(range(len(real)), 2)
            if real[a].author != real[b].author
        ]
        listed = [pair for pair in pairs if pair.strength >= LEAST_STRENGTH]
        print(f"{name}: {len(listed)} of {len(pairs)} pairs by different authors would be listed")
        for pair in sorted(pairs, key=lambda pair: -pair.strength)[:12]:
            paths = (Path(*files[n][2].parts[-3:]) for n in (pair.first, pair.second))
            print(f"{pair.strength:8.1f} {pair.share:4.0%}", *paths)

    rules = list(map(rules_of, texts, read_clauses(sandbox, texts)))
    large = [sum({s.key: s.size for s in program.shapes}.values()) >= 30 for program in real]
    print(f"\n{'Copies listed':<30}{sum(large):>4} large{large.count(False):>4} small  share")
    for name, disguise in DISGUISES.items():
        copies = shapes(sandbox, [text_of(disguise(each)) for each in rules])
        # An author reuses their own code, so one copier takes all of an author's programs.
        copiers = [
            Program(p.author - 1000, n % 3, s)
            for n, (p, s) in enumerate(zip(real, copies, strict=True))
        ]
        found = {
            pair.second - len(real): pair.share
            for pair in Comparison(real + copiers + crowd, given).ranked()
            if pair.first < len(real) <= pair.second < 2 * len(real)
            and real[pair.first].author == real[pair.second - len(real)].author
        }
        hits, share = sum(large[n] for n in found), sum(found.values()) / max(len(found), 1)
        print(f"{name:<30}{hits:>10}{len(found) - hits:>10}{share:>7.0%}")


def cpu_seconds() -> float:
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def speed(models: list[Rules], students: int) -> None:
    texts = [made_up_program(models) for _ in range(students * MAZES_EACH)]
    planted = {(n, len(texts) - 1 - n) for n in range(0, 20 * MAZES_EACH, MAZES_EACH)}
    for source, copy in planted:
        texts[copy] = text_of(DISGUISES["all four"](texts[source].split(" .\n")[:-1]))
    start = cpu_seconds()
    with Sandbox() as sandbox:
        programs = a_class(sandbox, texts)
    read = cpu_seconds()
    comparison = Comparison(programs)
    listed = {(pair.first, pair.second) for pair in comparison.ranked()}
    strong = sum(comparison.likeness(*pair).strength >= LEAST_STRENGTH for pair in planted)
    print(
        f"{students} students, {len(texts)} programs: {read - start:.1f} s of CPU to read and "
        f"{cpu_seconds() - read:.1f} s to rank, in {resource.getrusage(0).ru_maxrss >> 10} MB; "
        f"{len(listed & planted)} of 20 copies listed (comparing all pairs: {strong}), "
        f"and {len(listed - planted)} other pairs"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("authors", nargs="*", type=Path, default=[SOLUTIONS])
    parser.add_argument("--students", nargs="*", type=int, default=[400, 4000])
    arguments = parser.parse_args()
    with Sandbox() as sandbox:
        texts = list(controllers_in(SOLUTIONS))
        models = list(map(rules_of, texts, read_clauses(sandbox, texts)))
        accuracy(sandbox, models, arguments.authors)
    for students in arguments.students:
        speed(models, students)


if __name__ == "__main__":
    main()
