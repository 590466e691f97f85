// The user's language. Babel extracts each call of `_` into translations/.

const messages = JSON.parse(document.getElementById("messages").textContent);
const marks = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 3 });

export function _(text, values = {}) {
  return (messages[text] || text).replace(/%\((\w+)\)s/g, (_whole, name) => values[name]);
}

export const formatMark = (thousandths) => marks.format(thousandths / 1000);
export const formatCell = ({ x, y }) => `(${x},${y})`;

/** An appearance or a cell's content, as it is typed in a rule. */
export function atom(value) {
  if (typeof value === "number" || /^[a-z]\w*$/.test(value)) return String(value);
  return `'${value.replace(/['\\]/g, "\\$&")}'`;
}

export const SLIPS = {
  collisions: _("Collision"),
  failed_attempts: _("Failed attempt"),
  erroneous_actions: _("Erroneous action"),
  rule_failures: _("No rule applied"),
};

export const CAUSES = {
  wall: _("there is a wall"),
  solid: _("something solid is in the way"),
  nothing_there: _("there is no object there"),
  hands_full: _("your hands are full"),
  static: _("that object cannot be lifted"),
  empty_hands: _("you hold nothing"),
  unknown_action: _("that is not an action"),
  bad_direction: _("it needs up, down, left or right"),
  use_failed: _("that object does not work there"),
  nameless_object: _("the maze gave that object no name"),
  other_entity: _("something in the maze erred"),
};

const OUTCOMES = {
  won: _("Every dot eaten!"),
  dead: _("Caught!"),
  gave_up: _("The controller ended the game"),
  ended_by_maze: _("The maze ended the game"),
  move_limit: _("Out of moves"),
  not_played: _("Not played, because earlier runs hit a limit"),
};

export const outcomeName = (outcome) => OUTCOMES[outcome] ?? _("The controller was stopped");
