"""Plain explanations of the engine's error, warning and hint codes."""

MESSAGES = {
    # The file
    "too_large": "The file is larger than the limit of {limit} KiB.",
    "not_plain_text": "This is a {kind} file, not a Prolog program. Save the code as plain text.",
    "binary_file": "This file is not text. Save the code as plain text, in UTF-8.",
    # Tables
    "table_format": "This file is in the format {kind}. Save it as XLSX, without a password, or as"
    " CSV.",
    "not_a_table": "This is not a CSV or XLSX file, or it is damaged.",
    "table_open_quote": "Row {row} opens a quotation mark that is never closed.",
    "table_too_long": "A table has at most {rows} rows and {cells} cells.",
    "table_too_many_rows": "This table may have at most {rows} rows, not counting blank ones.",
    "table_too_large_unpacked": "Unpacked, this workbook is larger than the limit of {limit} MiB."
    " Save just the sheet that is needed, as CSV.",
    "no_columns": "No row of headings has all of these: {columns}.",
    "repeated_column": "Two columns are headed {column}.",
    "no_rows": "There are no students under the headings.",
    "empty_cell": "Row {row} has no {column}.",
    "extra_cells": "Row {row} has more cells than there are headings. Is a decimal comma unquoted?",
    "bad_day": "Row {row}: the day is {found}. It must be a number of days from the course's start,"
    " such as 12.",
    "bad_score": "Row {row}: the score is {found}. It must be a number from 0 to 100.",
    "bad_outcome": "Row {row}: the outcome is {found}. It must be high, middle or low.",
    "two_outcomes": "Row {row} gives student {found} a second, different outcome.",
    "no_student_in_both": "No student with a score has an outcome. The scores name {found}, for"
    " one.",
    "no_student_listed": "No student with a score is listed. {found}, for one, is not among the"
    " students.",
    # Syntax
    "typographic_quote": "{character} is a typographic quote, as slides and word processors use."
    " Type a straight one instead: {plain}",
    "invisible_character": "There is an invisible character here ({character}), probably pasted"
    " from slides or a web page. Delete it, and type a space if one is needed.",
    "missing_full_stop": "A full stop is missing: each clause must end with one.",
    "missing_comma": "Something is missing here, usually a comma between two goals or arguments,"
    " or the full stop at the end of the clause before.",
    "space_before_bracket": "There must be no space between a name and its opening bracket.",
    "unclosed_quote": "A quote is opened and never closed.",
    "unclosed_comment": "A comment is opened with /* and never closed with */.",
    "unbalanced_brackets": "The brackets of this clause do not match.",
    "missing_term": "Something should be here and is not. Look for a comma too many, or for a"
    " symbol that needs quotes, as in '.' or '|'.",
    "second_neck": "This clause has :- twice. Does the clause before end with a full stop"
    " and then a space or a new line?",
    "bad_escape": "A backslash inside quotes starts an escape. For a backslash, write two.",
    "syntax_error": "Prolog cannot read this ({problem}).",
    "typographic_dash": "{character} is a typographic dash, as slides and word processors use. Type"
    " a plain one instead: -",
    "broken_neck": "Between a rule's head and its goals goes :- (a colon and a dash, with no space"
    " between them), and here there is {found}",
    "joined_clauses": "A full stop only ends a clause if a space or a new line follows it.",
    "comma_for_full_stop": "This comma makes the next line part of this clause. If that line starts"
    " a new clause, end this one with a full stop.",
    "comma_before_full_stop": "The last goal of a clause has no comma after it, only the full"
    " stop.",
    "foreign_comment": "In Prolog a comment starts with %, and not with {found}",
    "foreign_operator": "Prolog does not know {found}. In its place, write {meant}",
    "capital_name": "{found} starts with a capital letter, so it is a variable, and cannot have"
    " brackets after it. Write {meant}.",
    "unquoted_symbol": "What the sensor looks for needs single quotes, as in ' ' for an empty cell"
    " or '|'.",
    "gap_in_list": "An item of this list is missing. If any value will do there, write _.",
    # Loading
    "not_a_clause": "{found} is neither a fact nor a rule.",
    "stray_goals": "These goals belong to no rule. Is there a full stop before them where a comma"
    " should be, or is a name missing before the bracket?",
    "other_file": "A program is one file, and cannot load {file}. A controller starts with"
    " :- use_module('pl-man-game/main').",
    "missing_do": "The controller does not define do/1. It needs a clause such as do(move(right)).",
    "missing_do_has_rules": "The controller does not define do/1. If it is written with doAction/1,"
    " give the name of its rule: one of {rules}.",
    "missing_rule": "The controller has no rule named {rule} without arguments.",
    "is_a_maze": "This file is a maze, not a controller.",
    "is_a_controller": "This file is a controller, not a maze. The maze comes first, then the"
    " controller.",
    # Warnings
    "singleton": "Used only once in this clause: {variables}. A name with a capital letter is a"
    " variable. Put it in quotes if you meant the character, as in 'E', or write _ if any value"
    " will do.",
    "multiton": "A name that starts with _ is meant to appear once, and this one is repeated:"
    " {variables}.",
    "branch_singleton": "Used only once in a branch of ; or \\+, where it does nothing:"
    " {variables}.",
    "no_effect": "This clause has a test whose result is always the same.",
    "discontiguous": "The clauses of {predicate} are not together. Move them next to each other.",
    "overrides_import": "{predicate} belongs to the game, and this definition replaces it.",
    "directive_failed": "This directive failed.",
    "prolog_warning": "Prolog warns: {warning}.",
    # Errors in play
    "unknown_predicate": "{predicate} is not defined. Check its spelling and its number of"
    " arguments. Only if you assert it yourself does it need :- dynamic {predicate}.",
    "older_dialect": "doAction/1 belongs to controllers that are run with the name of a rule."
    " In do/1, the action is the argument: do(move(right)) :- ...",
    "unbound_variable": "A variable is used here before it has a value.",
    "not_a_number": "{found} is used in arithmetic, and is not a number. A digit in quotes, such as"
    " '3', becomes one with atom_number/2.",
    "wrong_type": "This goal expected {expected} and got {found}.",
    "zero_divisor": "Division by zero.",
    "not_dynamic": "{predicate} cannot be changed unless it is declared with"
    " :- dynamic {predicate}.",
    "changes_built_in": "{predicate} is part of Prolog or of the game, and cannot be changed."
    " Choose another name.",
    "bad_format": "The text given to format does not fit its arguments: {problem}.",
    "behaviour_fault": "The staff's behaviour {behaviour} raised {error} in {goal}. Look in"
    " {behaviour}.pl, and at the arguments that the maze gives it.",
    "uncaught": "{ball} was thrown and not caught.",
    "prolog_error": "Prolog raised {error}.",
    "unbound_action": "do/1 succeeded without an action: its argument is still a variable.",
    "bad_say": "say needs an atom, a number or a string, and got {found}.",
    "bad_spell": "The name of a spell must be an atom, and it is {found}.",
    # The sandbox
    "forbidden": "{goal} is not available in PLMan. A program has ordinary Prolog and its usual"
    " libraries, and no files, processes, clock or way into the game's engine.",
    "banned_dynamic": "Remembering things between turns (dynamic predicates, assert, retract or"
    " global variables) is not allowed at this stage.",
    "banned_list_sensor": "see(list, ...) is not allowed at this stage. Use see(normal, ...).",
    "turn_inferences": "This turn never ended. Look for a rule that calls itself for ever, or a"
    " repeat that never succeeds. The line shown is one that it kept coming back to.",
    "game_inferences": "The controller thought for too long over the whole game. Remember what"
    " a search found instead of repeating it in each turn, and stop when it finds nothing.",
    "time_limit": "The game ran out of processor time.",
    "memory_limit": "The program ran out of memory. Look for a rule that calls itself for ever, or"
    " for data that grows without end.",
    "output_limit": "The program printed too much in one turn. Look for a write inside a loop.",
    # Mazes
    "maze_lacks": "The maze does not define {predicate}.",
    "maze_goal_failed": "The maze's {predicate} failed.",
    "bad_maze_value": "{found} does not have the values that it should.",
    "unknown_format": "Map format {version} is unknown. The formats are 1.0 and 1.1.",
    "bad_rows": "The rows of map/1 do not fit format {version}. In 1.0 each is a list of cells, and"
    " in 1.1 each is an atom.",
    "maze_too_large": "The maze is larger than the limit of {limit} by {limit} cells.",
    "unknown_behaviour": "The maze needs the behaviour {name}, which is not installed.",
    "unknown_option": "{behaviour} has no option {option}.",
    "original_refused": "The original engine gave up on this maze. Play it without --engine to"
    " look for the cause.",
    "original_unconfirmed": "The same actions, played again on the original engine without the"
    " controller, gave another result. Does the maze use the clock, or reseed its random numbers?",
    # Hints
    "unbound_direction": "The action {action} has no direction, so the game picked one.",
    "replay_cut": "The game is longer than a replay keeps. Nothing after move {moves} is drawn.",
    "output_cut": "The program printed more than a replay keeps. The rest is left out.",
    "entity_erred": "The entity {entity} tried {action}, which it cannot do. That counts as the"
    " player's erroneous action.",
    "nameless_object": "The object {entity} lacks a name or a description, so taking it counts as"
    " an erroneous action.",
    "undefined_use_rule": "The object {entity} has the use rule {rule}, which the maze does not"
    " define, so using it counts as an erroneous action.",
    "bad_setup": "The maze sets {behaviour} up with wrong arguments, so that entity does nothing.",
    # Hints from reading a controller
    "did_you_mean": "Did you mean {suggestion}?",
    "undefined_predicate": "{predicate} is not defined, so the game will stop if it gets here.",
    "wrong_arity": "{predicate} is not defined, but {meant} is. The number after the / counts the"
    " arguments between the brackets.",
    "action_as_goal": "{predicate} is an action, and cannot be a goal. An action goes in the head"
    " of a clause, as in do(move(up)) :- ...",
    "never_called": "The game only calls do with one argument, and nothing else calls {predicate},"
    " so this clause is never used.",
    "unknown_mode": "A sensor's first argument is normal or list, so with {found} it always fails.",
    "unknown_neighbour": "{found} is not a place that see can look at, so this goal always fails.",
    "unknown_line": "see(list, ...) looks up, down, left or right, so with {found} it always"
    " fails.",
    "not_a_list": "see(list, ...) gives a list, which never matches {found}. Take the list in a"
    " variable L, and then ask member({found}, L).",
    "unknown_direction": "{found} is not a direction: an action goes up, down, left or right.",
    "askew_action": "{action} is an erroneous action: you can act up, down, left or right, and"
    " nowhere else. To wait, use move(none).",
    "unknown_action": "{found} is not an action.",
    "capital_word": "{found} starts with a capital letter, so it is a variable. Write {meant}.",
    "unquoted_letter": "{found} without quotes is a variable, which matches anything. If you mean"
    " the letter, write '{found}'.",
    "double_quotes": "{found} in double quotes is a string, which no sensor ever gives. Write"
    " {meant}.",
    "bare_object": "havingObject({found}) does not ask for an object by its letter or its name."
    " Write {meant}.",
    "unknown_holding": "havingObject takes appearance(...) or name(...), so with {found} it always"
    " fails.",
    "hidden_by_catch_all": "This clause is never reached: the one on line {line} has no condition,"
    " so it always applies first. Move that one to the end.",
    "hidden_by_condition": "This clause can never fire: whenever it applies, so does the one on"
    " line {line}, which comes first. Swap them, or give that one another condition.",
    # Checking a maze
    "walled_in_dot": "Walls keep the player from the dot at {place} (dots out of reach: {count}).",
    "too_few_dots": "num_dots asks for {declared} dots and there are {found}, so the maze cannot"
    " be won.",
    "too_many_dots": "num_dots asks for {declared} dots and there are {found}, so the game is won"
    " with dots left over.",
    "open_border": "The player can walk off the map from {place}. Close the border, or declare"
    " its character with addSolidObject.",
    "start_on_enemy": "The player starts at {place}, on the enemy {entity}.",
    "start_off_the_floor": "The player starts at {place}, which is in a wall or off the map.",
    "blank_solid": "Something at {place} blocks the player, and see(normal, ...) shows only empty"
    " floor or nothing there. A controller cannot avoid the collision.",
    "controller_lost": "The game with seed {seed} is not a win without penalties: {result}.",
    # Hints from play
    "no_rule": "No rule applied in turn {turn}, at ({x},{y}), and that costs marks. Add one for"
    " what Pac-Man saw there: {view}.",
    "off_the_board": "In turn {turn} this clause walked off the board, where there is nothing to"
    " see or eat. Look before moving.",
    "walking_in_a_loop": "When the moves ran out, Pac-Man was walking in a loop over {cells} cells"
    " near ({x},{y}) without eating. This clause is part of the loop.",
    "standing_still": "When the moves ran out, Pac-Man was stuck at ({x},{y}). This clause kept it"
    " there.",
    "acted_askew": "In turn {turn} this clause chose {action}, but an action only goes up, down,"
    " left or right. Sensors also look at here and along the diagonals, so if the direction D comes"
    " from one, add member(D, [up, down, left, right]).",
    "acted_unknown": "In turn {turn} this clause chose {action}, which is not an action. The usual"
    " ones are move, get, drop and use, each with a direction, as in move(up).",
    # Why a clause did not fire
    "why_fired": "This clause fired in this turn.",
    "why_failed": "This clause was tried, and one of its goals failed.",
    "why_stopped": "The controller was stopped inside this clause.",
    "why_earlier_clause": "This clause was not tried: the one on line {line} comes first, and it"
    " succeeded.",
    "why_earlier_only": "This clause would have applied, but the one on line {line} comes first,"
    " and it succeeded.",
    "why_earlier_and_false": "The clause on line {line} comes first, and it succeeded. But this one"
    " would have failed anyway.",
    "why_cut_off": "This clause was not tried: the one on line {line} passed its cut (!), which"
    " rules out the clauses below, and then failed.",
    "why_head_mismatch": "The head of this clause does not fit what was asked: {calls}.",
    "why_not_called": "Nothing called {predicate} in this turn.",
    "why_not_reached": "Prolog did not get to this clause in this turn.",
    "why_not_used": "This clause succeeded, but the action did not come from it: look at the clause"
    " that called it.",
    "why_dynamic": "{predicate} is dynamic, so its clauses come and go. Look at the facts of this"
    " turn.",
    "why_unknown": "This turn was too long to follow to its end.",
    "goal_sensor": "{goal} is false. The sensor gave {gave}.",
    "goal_sensor_empty": "{goal} is false. The sensor gave nothing.",
    "goal_fact": "{goal} is not among the facts, which were {gave}.",
    "goal_fact_empty": "{goal} is false: there were no such facts.",
    "goal_rule": "{goal} is false: none of its clauses succeeded.",
    "goal_choice": "None of the alternatives in {goal} succeeded.",
    "goal_negation": "{goal} is false, because what it denies is true.",
    "goal_true": "{goal} is true.",
    "goal_false": "{goal} is false.",
    "goal_stopped": "{goal} was under way.",
}
