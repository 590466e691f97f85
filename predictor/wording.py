"""A prediction's reasons and cautions, in English or Spanish."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Say:
    language: str

    def __call__(self, english: str, *values: object, **named: object) -> str:
        return (SPANISH[english] if self.language == "es" else english).format(*values, **named)


SPANISH = {
    "yes": "sí",
    "no": "no",
    "Line {}: ": "Línea {}: ",
    "Beyond stage {}": "Supera la fase {}",
    "Not yet stage {}": "No llega a la fase {}",
    "Harder than most of stage {}": "Más difícil que la mayoría de la fase {}",
    "Easier than most of stage {}": "Más fácil que la mayoría de la fase {}",
    "NEAT's difficulty curve ends at {:.2f}": "la curva de dificultad de NEAT acaba en {:.2f}",
    "HyperNEAT's difficulty curve ends at {:.2f}": (
        "la curva de dificultad de HyperNEAT acaba en {:.2f}"
    ),
    "dots that evolution leaves, averaged over its training: {:.0f}": (
        "cocos que deja la evolución, de media durante su entrenamiento: {:.0f}"
    ),
    "rules needed by a player with no memory: about {:.0f}": (
        "reglas que necesita un jugador sin memoria: unas {:.0f}"
    ),
    "games needed to find a winning plan: about {:.0f}": (
        "partidas necesarias para dar con un plan ganador: unas {:.0f}"
    ),
    "object actions in the best plan: {:.0f}": "acciones con objetos en el mejor plan: {:.0f}",
    "cases to write rules for (gaps in the dots, threats, objects): {:.0f}": (
        "casos que piden reglas (huecos entre cocos, amenazas, objetos): {:.0f}"
    ),
    "the maze differs from game to game: {answer}": "cambia de una partida a otra: {answer}",
    "dots: {:.0f}": "cocos: {:.0f}",
    "cells of floor: {:.0f}": "casillas de suelo: {:.0f}",
    "things on the board: {:.0f}": "cosas en el tablero: {:.0f}",
    "objects to pick up: {:.0f}": "objetos que coger: {:.0f}",
    "kinds of thing to tell apart: {:.0f}": "tipos de cosas que distinguir: {:.0f}",
    "behaviours loaded: {:.0f}": "comportamientos cargados: {:.0f}",
    "behaviours and rules of its own to work out: {:.0f}": (
        "comportamientos y reglas propias que descubrir: {:.0f}"
    ),
    "times a dot-follower has no dot beside it: {:.0f}": (
        "veces que quien sigue los cocos se queda sin ninguno al lado: {:.0f}"
    ),
    "threats that move at random: {:.0f}": "amenazas que se mueven al azar: {:.0f}",
    "it draws random numbers: {answer}": "usa números aleatorios: {answer}",
    "dots left by a random walk: {:.0%}": "cocos que deja un paseo al azar: {:.0%}",
    "no winning plan was found": "no se ha encontrado ningún plan ganador",
    "no list of rules without memory was found to win": (
        "no se ha encontrado ninguna lista de reglas sin memoria que gane"
    ),
    "The maze's own code ended some games. {}": (
        "El código del laberinto ha cortado algunas partidas. {}"
    ),
    "No player could win it: the best ate {}% of the dots. "
    "Check that it can be won before you set it.": (
        "Ningún jugador ha podido ganar: el mejor se comió el {} % de los cocos. "
        "Comprueba que se puede ganar antes de asignarlo."
    ),
    "Its games are so slow that some learners stopped early.": (
        "Sus partidas son tan lentas que algunos aprendices pararon antes de tiempo."
    ),
    "It is unlike the mazes that the model was calibrated on: {}.": (
        "No se parece a los laberintos con los que se calibró el modelo: {}."
    ),
    "It draws random numbers. If they change what a controller has to do, "
    "it belongs in stage {} or later.": (
        "Usa números aleatorios. Si cambian lo que debe hacer un controlador, "
        "es de la fase {} o posterior."
    ),
    "The model has seen no maze of stage {}, and cannot place one there.": (
        "El modelo no ha visto ningún laberinto de la fase {}, y no puede situar ninguno en ella."
    ),
    "The model has seen only {} mazes of stage {}.": (
        "El modelo solo ha visto {} laberintos de la fase {}."
    ),
}
