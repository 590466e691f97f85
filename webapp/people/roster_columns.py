"""What the titles of a roster's columns mean, in English, Spanish and Catalan."""

import re
from collections.abc import Sequence

from plman.tables import Row
from webapp.collation import plain_words

_FILLERS = {"de", "del", "d", "la", "el", "y", "i", "and", "of", "the", "s", "a", "as"}
_WHO = "(student|alumn[oae]s?|estudiantes?|estudiant)"
_NUMBER = "(n|no|nr|num|numero|number)"
_GIVEN = "(first ?name|given names?|forenames?|first|nombres?|nom|name)"
_FAMILY = "(last ?names?|surnames?|family names?|last|apellidos?|cognoms?)"

# Of two columns that mean the same, the one whose pattern comes first is read.
_TITLES = {
    "id": (
        f"sis user id|id number|idnumber|{_NUMBER} id|{_WHO} ?(id|{_NUMBER})|(id|{_NUMBER}) {_WHO}",
        "nia|niu|niub|nip",
        "(dni|nif|nie)( (o |or )?(dni|nif|nie|pasaporte|passaport|passport))*",
        rf"({_NUMBER} )?(documento?( identidad)?|identificacion|expediente?|exp)",
        "sis login id",
        "id|user ?id|identifier|identificador",
        "user ?name|login( id)?|net ?id|(nombre )?usuario|(nom )?usuari",
        f"({_NUMBER} )?matricula|codigo|codi|(registration|matriculation) {_NUMBER}",
    ),
    "first name": ("first ?name|given names?|forenames?|first|nombre pila|nombres",),
    "surname": (_FAMILY,),
    "first surname": (f"(primer|1er|1 er|1o?|first) {_FAMILY}|{_FAMILY} ?1o?",),
    "second surname": (f"(segundo|segon|2o?|2do|2n|second) {_FAMILY}|{_FAMILY} ?2o?",),
    "full name": (
        f"{_FAMILY} {_GIVEN}|{_GIVEN} {_FAMILY}|(full|sortable) ?name|nombre completo|nom complet",
        _WHO,
    ),
    "name": ("name|nombre|nom",),
    "email": (
        r"(university |institutional )?e? ?mail( address| institucional)?",
        r"(direccion |adreca )?(correo|correu)( e| electronico?| institucional| ua)?",
        r"adreca electronica|(\w+ )?(e ?mail|correo)( \w+)*",
    ),
    "group": (
        r"lab( group)?|(group|grupo|grup) (lab|laboratorio?|pract\w*)|pract\w*( group)?",
        "groups?|grupos?|grups?|group ?1|group name|grp?o?",
        "sections?|seccion(es)?|turno|class|clase",
    ),
    "role": ("roles?|rol",),
    "canvas id": ("sis (user|login) id",),
}
_PATTERNS = {meaning: [re.compile(each) for each in all] for meaning, all in _TITLES.items()}
_WHOSE = re.compile(f"^{_WHO} | {_WHO}$")


def columns_of(header: Row, below: Sequence[Row] = ()) -> dict[str, int]:
    """The column of each meaning. One that is mostly empty gives way to one that is not."""
    titles = [_plain(title) for title in header.cells]
    columns = {}
    for meaning, patterns in _PATTERNS.items():
        found = [
            column
            for pattern in patterns
            for column, title in enumerate(titles)
            if pattern.fullmatch(title) or pattern.fullmatch(_WHOSE.sub("", title))
        ]
        filled = {column: sum(bool(row.cell(column)) for row in below) for column in found}
        if found:
            columns[meaning] = next(c for c in found if 2 * filled[c] >= max(filled.values()))
    return columns


def _plain(title: str) -> str:
    without_initials_dots = re.sub(r"\b(\w)\.", r"\1", title[:60])
    return " ".join(word for word in plain_words(without_initials_dots) if word not in _FILLERS)
