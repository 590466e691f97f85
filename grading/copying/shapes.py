"""What is left of a clause without its names, its layout, the order of its goals and padding."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from plman.clauses import UNREADABLE, Clause, Tree

Predicate = tuple[str, int]

_SENSORS = {"see", "hear", "havingObject", "contarApariencias"}
_GAME_WORDS = _SENSORS | {"normal", "list", "here", "up", "down", "left", "right", "none"}
_GAME_WORDS |= {"move", "get", "drop", "use", "endGame", "appearance", "name", "msg"}
_DATABASE = {"assert", "asserta", "assertz", "retract", "retractall"}
_EFFECTS = _DATABASE | {"doAction", "nb_setval", "b_setval", "flag", "!"}
_FAILURES = ("fail", "false")
_OUTPUT = {"write", "writeln", "writeq", "print", "format", "nl", "tab", "write_canonical"}
_CONTROL = {",", ";", "->", "*->", "\\+", "not", "once", "ignore", "call", "forall"}
_UNORDERED = {",", ";", "=", "\\=", "==", "\\==", "=:=", "=\\="}
_SYNONYMS = {"not": "\\+", "assertz": "assert", "asserta": "assert", "retractall": "retract"}
_LARGEST_SIZE = 10
_LONGEST_ALIAS = 200


class Shape(Struct, frozen=True, gc=False):
    key: int
    """Equal for clauses that are alike. It means nothing to another process."""
    size: int
    """The head and each goal count one. An abbreviation counts where it is used instead."""
    start: int
    end: int


class _Rule(NamedTuple):
    head: Tree
    goals: list[Tree]
    clause: Clause


class _Term(NamedTuple):
    text: str
    """With `_` for each variable, and `?` for each name that the author chose."""
    variables: tuple[int, ...]


def shapes_of(clauses: list[Clause]) -> list[Shape]:
    """Leaves out directives, and clauses that can only fail."""
    rules = [_rule(clause) for clause in clauses]
    changing = {fact for rule in rules for goal in rule.goals for fact in _changed_by(goal)}
    own = changing | {_predicate(rule.head) for rule in rules} | {("do", 0)}
    rules = [rule for rule in rules if rule.head is not None and not _only_fails(rule.goals, own)]
    # Twice, since a goal that pads a clause can hide that the clause is an abbreviation.
    for _ in range(2):
        rules = [_unpadded(rule, own) for rule in rules]
        aliases = _aliases(rules, changing)
        rules = [rule._replace(goals=_unfolded(rule.goals, aliases)) for rule in rules]
    shapes = []
    for head, goals, clause in rules:
        is_alias = _predicate(head) in aliases
        if _predicate(head) == ("do", 1):
            head, goals = "do", [*goals, ["doAction", head[1]]]  # as in the older dialect
        key, size = _fingerprint(head, goals, own)
        shapes.append(Shape(key, 0 if is_alias else size, clause.start, clause.end))
    return shapes


def _rule(clause: Clause) -> _Rule:
    match clause.tree:
        case [":-" | "?-", goals]:
            return _Rule(None, _conjuncts(goals), clause)
        case [":-" | "=>" | "-->", head, goals]:
            return _Rule(head, _conjuncts(goals), clause)
    return _Rule(clause.tree, [], clause)


def _conjuncts(goal: Tree) -> list[Tree]:
    name, arity = _predicate(goal)
    if name == "," or (arity == 1 and name in ("call", "once")):
        return [each for part in goal[1:] for each in _conjuncts(part)]
    return [goal]


def _predicate(goal: Tree) -> Predicate:
    if type(goal) is list:
        return goal[0], len(goal) - 1
    return (goal, 0) if type(goal) is str else ("call", 0)


def _changed_by(goal: Tree) -> Iterator[Predicate]:
    name, arity = _predicate(goal)
    if arity and name in _DATABASE:
        yield _predicate(goal[1])
    elif arity == 2 and name == "/" and re.fullmatch("[0-9]{1,3}", str(goal[2])):
        yield str(goal[1]), int(goal[2])
    elif arity and (name in _CONTROL or name in ("dynamic", "initialization", "[|]")):
        for part in goal[1:]:
            yield from _changed_by(part)


def _only_fails(goals: list[Tree], own: set[Predicate]) -> bool:
    return any(failure in goals for failure in _FAILURES) and not any(
        _predicate(goal)[0] in _EFFECTS or _predicate(goal) in own for goal in goals
    )


def _unpadded(rule: _Rule, own: set[Predicate]) -> _Rule:
    used = [set(_variables(part)) for part in (rule.head, *rule.goals)]
    uses = Counter(chain.from_iterable(used)) if any(used) else {}
    linked = {variable for variable, count in uses.items() if count > 1}
    return rule._replace(goals=[goal for goal in rule.goals if not _is_idle(goal, own, linked)])


def _variables(tree: Tree) -> list[int]:
    if type(tree) is list:
        return [each for part in tree if type(part) is not str for each in _variables(part)]
    return [tree] if type(tree) is int else []


def _is_idle(goal: Tree, own: set[Predicate], linked: set[int]) -> bool:
    """Whether it prints, or tells the rest nothing: `1 < 2`, `X = X`, `see(normal, up, _)`."""
    name, arity = predicate = _predicate(goal)
    if predicate == ("see", 3):
        looks_at_anything = goal[1] == "normal" and type(goal[3]) is int
        return looks_at_anything and linked.isdisjoint(_variables(goal))
    if predicate in own or name in _SENSORS or name in _EFFECTS or name in _FAILURES:
        return name == "!"
    if arity and name in _CONTROL:
        return all(part in _FAILURES or _is_idle(part, own, linked) for part in goal[1:])
    is_trivial = name in _OUTPUT or (arity == 2 and goal[1] == goal[2])
    return is_trivial or linked.isdisjoint(_variables(goal))


def _aliases(rules: list[_Rule], changing: set[Predicate]) -> dict[Predicate, _Rule]:
    """Predicates that only abbreviate one goal, or none: `s(D, X) :- see(normal, D, X)`."""
    last = {_predicate(rule.head): rule for rule in rules}
    varied = {key for rule in rules if last[key := _predicate(rule.head)][:2] != rule[:2]}
    aliases = {}
    for predicate, rule in last.items():
        name, arity = predicate
        if predicate in varied or predicate in changing or len(rule.goals) > 1 or name == "do":
            continue
        # With a variable twice in its goal, unfolding would multiply a clause's size.
        variables = _variables(rule.goals)
        is_short = len(repr(rule.goals)) < _LONGEST_ALIAS and len(set(variables)) == len(variables)
        if is_short and (not arity or rule.head[1:] == list(range(arity))):
            aliases[predicate] = rule
    return aliases


def _unfolded(goals: list[Tree], aliases: dict[Predicate, _Rule]) -> list[Tree]:
    unfolded = []
    for goal in goals:
        name, arity = predicate = _predicate(goal)
        if alias := aliases.get(predicate):
            unfolded += [_with_arguments(meant, goal[1:] if arity else []) for meant in alias.goals]
        elif arity and name in _CONTROL:
            unfolded.append([name, *_unfolded(goal[1:], aliases)])
        else:
            unfolded.append(goal)
    return unfolded


def _with_arguments(tree: Tree, arguments: list[Tree]) -> Tree:
    if type(tree) is list:
        return [_with_arguments(part, arguments) for part in tree]
    if type(tree) is int:
        return arguments[tree] if tree < len(arguments) else "_"
    return tree


def _fingerprint(head: Tree, goals: list[Tree], own: set[Predicate]) -> tuple[int, int]:
    """A variable is known by the places where it stands, which no renaming or reordering moves."""
    text, variables = _term(head, own, True)
    terms = {_Term(text + ":-", variables), *(_term(goal, own, True) for goal in goals)}
    places = defaultdict(list)
    for text, variables in terms:
        for place, variable in enumerate(variables):
            places[variable].append((text, place))
    names = {variable: hash(tuple(sorted(found))) for variable, found in places.items()}
    named = frozenset((text, *map(names.get, variables)) for text, variables in terms)
    size = 2 if _predicate(head)[0] == UNREADABLE else len(terms) - (head == "do")
    return hash(named), min(size, _LARGEST_SIZE)


def _term(tree: Tree, own: set[Predicate], is_goal: bool) -> _Term:
    if type(tree) is int:
        return _Term("_", (tree,))
    name, arity = predicate = _predicate(tree)
    if is_goal:
        shown = "?" if predicate in own and name not in _SENSORS else _SYNONYMS.get(name, name)
    else:
        shown = _word(name, arity > 0)
    if not arity:
        return _Term(shown, ())
    of_goals = is_goal and (name in _CONTROL or name in _DATABASE)
    parts = [_term(part, own, of_goals) for part in tree[1:]]
    if name in _UNORDERED:
        parts.sort(key=lambda part: part.text)
    texts, variables = zip(*parts, strict=True)
    return _Term(f"{shown}({','.join(texts)})", tuple(chain.from_iterable(variables)))


@lru_cache(4096)
def _word(name: str, is_functor: bool) -> str:
    """The game's words, its one-letter looks, numbers and signs are kept."""
    is_chosen = re.match(r"[^\W\d]", name) and (is_functor or len(name) > 1)
    return "?" if (is_chosen or " " in name[1:]) and name not in _GAME_WORDS else name
