"""The game's own lines in the message pane."""

SOMEBODY = "Somebody"

PENALTIES = {
    "collisions": "Collision",
    "failed_attempts": "Failed attempt",
    "erroneous_actions": "Erroneous action",
    "rule_failures": "Rule failure",
}
_REASONS = {
    "wall": "{action} meets a wall.",
    "solid": "{action} meets something solid.",
    "nothing_there": "{action} finds no object there.",
    "hands_full": "{action} needs empty hands.",
    "static": "{action} cannot lift that object.",
    "empty_hands": "{action} needs an object in hand.",
    "unknown_action": "{action} is not an action.",
    "bad_direction": "{action} needs up, down, left or right.",
    "use_failed": "{action} does not work with this object here.",
    "nameless_object": "{action} took an object that the maze left without a name or description.",
    "other_entity": "something in the maze tried what it cannot do.",
    "no_rule": "no clause of the controller succeeded.",
}


def thing(name: str | int | None, appearance: str | int) -> str:
    return f"'{appearance}'" if name is None else f"{name} '{appearance}'"


def penalty(counter: str, reason: str, action: str | None) -> str:
    cause = _REASONS.get(reason, "{action}.").format(action=action or "the action")
    return f"{PENALTIES.get(counter, counter)}: {cause}"


def take(what: str) -> str:
    return f"Got {what}."


def drop(what: str) -> str:
    return f"Dropped {what}."


def use(action: str, what: str) -> str:
    return f"Using {what}: {action}."


def sound(speaker: str, text: str) -> str:
    return f"{speaker} says: {text}"
