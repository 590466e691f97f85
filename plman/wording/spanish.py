"""The same explanations in Spanish."""

MESSAGES = {
    # The file
    "too_large": "El archivo supera el límite de {limit} KiB.",
    "not_plain_text": "Este archivo es de tipo {kind}, no un programa Prolog. Guarda el código como"
    " texto plano.",
    "binary_file": "Este archivo no es de texto. Guarda el código como texto plano, en UTF-8.",
    # Tables
    "table_format": "Este archivo tiene el formato {kind}. Guárdalo como XLSX, sin contraseña, o"
    " como CSV.",
    "not_a_table": "Este archivo no es CSV ni XLSX, o está dañado.",
    "table_open_quote": "La fila {row} abre unas comillas que no se cierran.",
    "table_too_long": "Una tabla tiene como mucho {rows} filas y {cells} celdas.",
    "table_too_many_rows": "Esta tabla puede tener como mucho {rows} filas, sin contar las vacías.",
    "table_too_large_unpacked": "Descomprimido, este libro supera el límite de {limit} MiB."
    " Guarda solo la hoja necesaria, como CSV.",
    "no_columns": "Ninguna fila de encabezados tiene todos estos: {columns}.",
    "repeated_column": "Hay dos columnas con el encabezado {column}.",
    "no_rows": "No hay estudiantes bajo los encabezados.",
    "empty_cell": "A la fila {row} le falta {column}.",
    "extra_cells": "La fila {row} tiene más celdas que encabezados. ¿Hay una coma decimal sin"
    " comillas?",
    "bad_day": "Fila {row}: el día es {found}. Debe ser un número de días desde el inicio del"
    " curso, como 12.",
    "bad_score": "Fila {row}: la nota es {found}. Debe ser un número de 0 a 100.",
    "bad_outcome": "Fila {row}: el resultado es {found}. Debe ser high, middle o low.",
    "two_outcomes": "La fila {row} da a {found} un segundo resultado, distinto del primero.",
    "no_student_in_both": "Ningún estudiante con notas tiene resultado. En las notas figura, por"
    " ejemplo, {found}.",
    "no_student_listed": "Ningún estudiante con notas está en la lista. Falta, por ejemplo,"
    " {found}.",
    # Syntax
    "typographic_quote": "{character} es una comilla tipográfica, de las que ponen las diapositivas"
    " y los procesadores de texto. Escribe una recta en su lugar: {plain}",
    "invisible_character": "Aquí hay un carácter invisible ({character}), seguramente pegado de"
    " unas diapositivas o de una web. Bórralo, y escribe un espacio si hace falta.",
    "missing_full_stop": "Falta un punto: cada cláusula debe acabar en uno.",
    "missing_comma": "Aquí falta algo: suele ser una coma entre dos objetivos o argumentos, o el"
    " punto final de la cláusula anterior.",
    "space_before_bracket": "No puede haber un espacio entre un nombre y su paréntesis.",
    "unclosed_quote": "Se abre una comilla que no se cierra.",
    "unclosed_comment": "Se abre un comentario con /* que no se cierra con */.",
    "unbalanced_brackets": "Los paréntesis o corchetes de esta cláusula no están emparejados.",
    "missing_term": "Aquí debería haber algo y no lo hay. Busca una coma de más, o un símbolo que"
    " necesite comillas, como '.' o '|'.",
    "second_neck": "Esta cláusula tiene :- dos veces. ¿Acaba la anterior en un punto seguido de un"
    " espacio o un salto de línea?",
    "bad_escape": "Entre comillas, una barra invertida inicia un escape. Si quieres la barra,"
    " escribe dos.",
    "syntax_error": "Prolog no puede leer esto ({problem}).",
    "typographic_dash": "{character} es un guion tipográfico, de los que ponen las diapositivas y"
    " los procesadores de texto. Escribe uno normal en su lugar: -",
    "broken_neck": "Entre la cabeza de una regla y sus objetivos va :- (dos puntos y un guion, sin"
    " espacio en medio), y aquí hay {found}",
    "joined_clauses": "Un punto solo acaba una cláusula si le sigue un espacio o un salto de"
    " línea.",
    "comma_for_full_stop": "Esta coma hace que la línea siguiente sea parte de esta cláusula. Si"
    " esa línea empieza otra, acaba esta con un punto.",
    "comma_before_full_stop": "Tras el último objetivo de una cláusula no va coma, solo el punto.",
    "foreign_comment": "En Prolog un comentario empieza por %, y no por {found}",
    "foreign_operator": "Prolog no conoce {found}. En su lugar, escribe {meant}",
    "capital_name": "{found} empieza por mayúscula, así que es una variable y no puede llevar"
    " paréntesis detrás. Escribe {meant}.",
    "unquoted_symbol": "Lo que busca el sensor va entre comillas simples, como ' ' para una casilla"
    " vacía, o '|'.",
    "gap_in_list": "Falta un elemento de esta lista. Si ahí vale cualquier cosa, escribe _.",
    # Loading
    "not_a_clause": "{found} no es un hecho ni una regla.",
    "stray_goals": "Estos objetivos no pertenecen a ninguna regla. ¿Hay antes un punto donde"
    " debería ir una coma, o falta un nombre delante del paréntesis?",
    "other_file": "Un programa es un solo archivo, y no puede cargar {file}. Un controlador empieza"
    " por :- use_module('pl-man-game/main').",
    "missing_do": "El controlador no define do/1. Necesita una cláusula como do(move(right)).",
    "missing_do_has_rules": "El controlador no define do/1. Si está escrito con doAction/1, indica"
    " el nombre de su regla: una de {rules}.",
    "missing_rule": "El controlador no tiene ninguna regla sin argumentos llamada {rule}.",
    "is_a_maze": "Este archivo es un laberinto, no un controlador.",
    "is_a_controller": "Este archivo es un controlador, no un laberinto. Primero va el laberinto y"
    " después el controlador.",
    # Warnings
    "singleton": "Aparece una sola vez en esta cláusula: {variables}. Un nombre con mayúscula es"
    " una variable. Ponlo entre comillas si te refieres al carácter, como en 'E', o escribe _ si"
    " vale cualquier cosa.",
    "multiton": "Un nombre que empieza por _ debe aparecer una sola vez, y este se repite:"
    " {variables}.",
    "branch_singleton": "Aparece una sola vez en una rama de ; o de \\+, donde no hace nada:"
    " {variables}.",
    "no_effect": "Esta cláusula tiene una comprobación cuyo resultado es siempre el mismo.",
    "discontiguous": "Las cláusulas de {predicate} no están juntas. Ponlas una detrás de otra.",
    "overrides_import": "{predicate} pertenece al juego, y esta definición lo sustituye.",
    "directive_failed": "Esta directiva ha fallado.",
    "prolog_warning": "Prolog avisa: {warning}.",
    # Errors in play
    "unknown_predicate": "{predicate} no está definido. Revisa cómo se escribe y cuántos argumentos"
    " lleva. Solo si lo añades tú con assert necesita :- dynamic {predicate}.",
    "older_dialect": "doAction/1 es de los controladores que se ejecutan con el nombre de una"
    " regla. En do/1, la acción es el argumento: do(move(right)) :- ...",
    "unbound_variable": "Aquí se usa una variable que todavía no tiene valor.",
    "not_a_number": "{found} se usa en una operación y no es un número. Un dígito entre comillas,"
    " como '3', se convierte en número con atom_number/2.",
    "wrong_type": "Este objetivo esperaba {expected} y ha recibido {found}.",
    "zero_divisor": "División por cero.",
    "not_dynamic": "{predicate} solo se puede cambiar si se declara con :- dynamic {predicate}.",
    "changes_built_in": "{predicate} es parte de Prolog o del juego, y no se puede cambiar. Elige"
    " otro nombre.",
    "bad_format": "El texto dado a format no encaja con sus argumentos: {problem}.",
    "behaviour_fault": "El comportamiento {behaviour}, del profesorado, ha dado el error {error} en"
    " {goal}. Revisa {behaviour}.pl y los argumentos que le pasa el laberinto.",
    "uncaught": "Se ha lanzado {ball} y nada lo ha capturado.",
    "prolog_error": "Prolog ha dado el error {error}.",
    "unbound_action": "do/1 se ha cumplido sin dar una acción: su argumento sigue siendo una"
    " variable.",
    "bad_say": "say necesita un átomo, un número o una cadena, y ha recibido {found}.",
    "bad_spell": "El nombre de un hechizo debe ser un átomo, y es {found}.",
    # The sandbox
    "forbidden": "{goal} no está disponible en PLMan. Un programa tiene el Prolog corriente y sus"
    " bibliotecas habituales, pero no archivos, procesos, reloj ni acceso al motor del juego.",
    "banned_dynamic": "En esta fase no se permite recordar cosas de un turno a otro (predicados"
    " dinámicos, assert, retract o variables globales).",
    "banned_list_sensor": "En esta fase no se permite see(list, ...). Usa see(normal, ...).",
    "turn_inferences": "Este turno no acababa nunca. Busca una regla que se llame a sí misma sin"
    " fin, o un repeat que nunca se cumpla. La línea indicada es una por la que pasaba sin parar.",
    "game_inferences": "El controlador ha pensado demasiado a lo largo de la partida. Recuerda lo"
    " que encuentre una búsqueda en vez de repetirla en cada turno, y para si no encuentra nada.",
    "time_limit": "La partida ha agotado su tiempo de procesador.",
    "memory_limit": "El programa se ha quedado sin memoria. Busca una regla que se llame a sí misma"
    " sin fin, o datos que no paren de crecer.",
    "output_limit": "El programa ha escrito demasiado en un turno. Busca un write dentro de un"
    " bucle.",
    # Mazes
    "maze_lacks": "El laberinto no define {predicate}.",
    "maze_goal_failed": "Ha fallado {predicate} en el laberinto.",
    "bad_maze_value": "{found} no tiene los valores que debería.",
    "unknown_format": "No se conoce el formato de mapa {version}. Los formatos son 1.0 y 1.1.",
    "bad_rows": "Las filas de map/1 no siguen el formato {version}. En el 1.0 cada una es una lista"
    " de casillas, y en el 1.1, un átomo.",
    "maze_too_large": "El laberinto supera el límite de {limit} por {limit} casillas.",
    "unknown_behaviour": "El laberinto necesita el comportamiento {name}, que no está instalado.",
    "unknown_option": "{behaviour} no tiene la opción {option}.",
    "original_refused": "El motor original ha rechazado este laberinto. Juégalo sin --engine para"
    " buscar la causa.",
    "original_unconfirmed": "Las mismas acciones, repetidas en el motor original sin el"
    " controlador, han dado otro resultado. ¿Usa el laberinto el reloj, o cambia su semilla?",
    # Hints
    "unbound_direction": "La acción {action} no tiene dirección, así que el juego ha elegido una.",
    "output_cut": "El programa ha escrito más de lo que guarda una repetición. El resto se omite.",
    "replay_cut": "La partida es más larga de lo que guarda una repetición. No se dibuja nada tras"
    " el movimiento {moves}.",
    "entity_erred": "La entidad {entity} ha intentado {action}, que no puede hacer. Cuenta como"
    " acción errónea del jugador.",
    "nameless_object": "Al objeto {entity} le falta el nombre o la descripción, así que cogerlo"
    " cuenta como acción errónea.",
    "undefined_use_rule": "El objeto {entity} tiene la regla de uso {rule}, que el laberinto no"
    " define, así que usarlo cuenta como acción errónea.",
    "bad_setup": "El laberinto configura {behaviour} con argumentos incorrectos, así que esa"
    " entidad no hace nada.",
    # Hints from reading a controller
    "did_you_mean": "¿Querías decir {suggestion}?",
    "undefined_predicate": "{predicate} no está definido, así que la partida se detendrá si llega"
    " aquí.",
    "wrong_arity": "{predicate} no está definido, pero {meant} sí. El número tras la / cuenta los"
    " argumentos que van entre paréntesis.",
    "action_as_goal": "{predicate} es una acción, y no puede ser un objetivo. La acción va en la"
    " cabeza de la cláusula, como en do(move(up)) :- ...",
    "never_called": "El juego solo llama a do con un argumento, y nada más llama a {predicate}, así"
    " que esta cláusula no se usa nunca.",
    "unknown_mode": "El primer argumento de un sensor es normal o list, así que con {found} siempre"
    " falla.",
    "unknown_neighbour": "{found} no es un sitio al que see pueda mirar, así que este objetivo"
    " siempre falla.",
    "unknown_line": "see(list, ...) mira hacia up, down, left o right, así que con {found} siempre"
    " falla.",
    "not_a_list": "see(list, ...) da una lista, que nunca encaja con {found}. Recoge la lista en"
    " una variable L y pregunta después member({found}, L).",
    "unknown_direction": "{found} no es una dirección: una acción va hacia up, down, left o right.",
    "askew_action": "{action} es una acción errónea: solo puedes actuar hacia up, down, left o"
    " right. Para esperar, usa move(none).",
    "unknown_action": "{found} no es una acción.",
    "capital_word": "{found} empieza por mayúscula, así que es una variable. Escribe {meant}.",
    "unquoted_letter": "{found} sin comillas es una variable, que encaja con cualquier cosa. Si te"
    " refieres a la letra, escribe '{found}'.",
    "double_quotes": "{found} entre comillas dobles es una cadena, y ningún sensor da cadenas."
    " Escribe {meant}.",
    "bare_object": "havingObject({found}) no pregunta por un objeto por su letra ni por su nombre."
    " Escribe {meant}.",
    "unknown_holding": "havingObject lleva appearance(...) o name(...), así que con {found} siempre"
    " falla.",
    "hidden_by_catch_all": "Nunca se llega a esta cláusula: la de la línea {line} no tiene"
    " condiciones, así que siempre se aplica antes. Pon aquella al final.",
    "hidden_by_condition": "Esta cláusula nunca se aplica: siempre que se cumple, se cumple también"
    " la de la línea {line}, que va antes. Intercámbialas, o añade otra condición a aquella.",
    # Checking a maze
    "walled_in_dot": "Las paredes impiden llegar al coco de {place} (cocos inalcanzables:"
    " {count}).",
    "too_few_dots": "num_dots pide {declared} cocos y hay {found}, así que no se puede ganar.",
    "too_many_dots": "num_dots pide {declared} cocos y hay {found}, así que se gana sin comerlos"
    " todos.",
    "open_border": "El jugador puede salirse del mapa desde {place}. Cierra el borde, o declara su"
    " carácter con addSolidObject.",
    "start_on_enemy": "El jugador empieza en {place}, sobre el enemigo {entity}.",
    "start_off_the_floor": "El jugador empieza en {place}, que está en una pared o fuera del mapa.",
    "blank_solid": "Algo bloquea al jugador en {place}, y see(normal, ...) solo muestra ahí suelo"
    " vacío, o nada. Un controlador no puede evitar el choque.",
    "controller_lost": "La partida de semilla {seed} no es una victoria limpia: {result}.",
    # Hints from play
    "no_rule": "En el turno {turn}, en ({x},{y}), no se cumplió ninguna regla, y eso resta nota."
    " Añade una para lo que Pac-Man veía allí: {view}.",
    "off_the_board": "En el turno {turn} esta cláusula sacó a Pac-Man del tablero, donde no hay"
    " nada que ver ni que comer. Mira antes de moverte.",
    "walking_in_a_loop": "Al acabarse los movimientos, Pac-Man daba vueltas sin comer por {cells}"
    " casillas cerca de ({x},{y}). Esta cláusula es parte del bucle.",
    "standing_still": "Al acabarse los movimientos, Pac-Man estaba atascado en ({x},{y}). Esta"
    " cláusula lo mantenía allí.",
    "acted_askew": "En el turno {turn} esta cláusula eligió {action}, pero una acción solo va hacia"
    " up, down, left o right. Los sensores miran también a here y en diagonal, así que si la"
    " dirección D viene de uno, añade member(D, [up, down, left, right]).",
    "acted_unknown": "En el turno {turn} esta cláusula eligió {action}, que no es una acción. Las"
    " habituales son move, get, drop y use, cada una con su dirección, como en move(up).",
    # Why a clause did not fire
    "why_fired": "Esta cláusula se aplicó en este turno.",
    "why_failed": "Esta cláusula se probó, y uno de sus objetivos falló.",
    "why_stopped": "El controlador se detuvo dentro de esta cláusula.",
    "why_earlier_clause": "Esta cláusula no se probó: la de la línea {line} va antes y se cumplió.",
    "why_earlier_only": "Esta cláusula se habría aplicado, pero la de la línea {line} va antes y se"
    " cumplió.",
    "why_earlier_and_false": "La cláusula de la línea {line} va antes y se cumplió. Pero esta"
    " habría fallado de todos modos.",
    "why_cut_off": "Esta cláusula no se probó: la de la línea {line} pasó su corte (!), que"
    " descarta las de debajo, y luego falló.",
    "why_head_mismatch": "La cabeza de esta cláusula no encaja con lo que se preguntó: {calls}.",
    "why_not_called": "Nada llamó a {predicate} en este turno.",
    "why_not_reached": "Prolog no llegó a esta cláusula en este turno.",
    "why_not_used": "Esta cláusula se cumplió, pero la acción no salió de ella: mira la cláusula"
    " que la llamó.",
    "why_dynamic": "{predicate} es dinámico, así que sus cláusulas van y vienen. Mira los hechos de"
    " este turno.",
    "why_unknown": "Este turno fue demasiado largo para seguirlo hasta el final.",
    "goal_sensor": "{goal} es falso. El sensor dio {gave}.",
    "goal_sensor_empty": "{goal} es falso. El sensor no dio nada.",
    "goal_fact": "{goal} no está entre los hechos, que eran {gave}.",
    "goal_fact_empty": "{goal} es falso: no había ningún hecho así.",
    "goal_rule": "{goal} es falso: no se cumplió ninguna de sus cláusulas.",
    "goal_choice": "No se cumplió ninguna de las alternativas de {goal}.",
    "goal_negation": "{goal} es falso, porque lo que niega es cierto.",
    "goal_true": "{goal} es cierto.",
    "goal_false": "{goal} es falso.",
    "goal_stopped": "{goal} estaba en marcha.",
}
