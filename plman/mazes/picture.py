"""A frame as a PNG."""

import io

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from plman.replay import PLAYER, Entity, Frame, Value

CELL = 24
"""In pixels, unless the picture would be wider or taller than `_LARGEST`."""
_LARGEST = 2000
_OVERSAMPLING = 3
_PALETTE_SIZE = 64

_NIGHT = "#0d1021"
_WALL = "#1a2352"
_WALL_EDGE = "#4c6fff"
_WALL_LOOK = "#9db1ff"
_FLOOR_LOOK = "#7c86b2"
_DOT = "#ffe0b5"
_INKS: dict[Value, str] = {
    "black": _NIGHT,
    "red": "#ff5d6c",
    "green": "#56e39f",
    "yellow": "#ffd43b",
    "blue": "#5c9dff",
    "magenta": "#e07bff",
    "cyan": "#4fe0ee",
    "white": "#f2f4ff",
}

Box = tuple[float, float, float, float]


def picture(frame: Frame) -> bytes:
    """Everything but plain walls and dots shows the character that a controller sees."""
    width, height = frame.size
    cell = min(CELL, _LARGEST // (max(width, height) + 1))
    canvas = _Canvas(width, height, cell * _OVERSAMPLING)
    cells = [(x, y, look) for y, row in enumerate(frame.grid) for x, look in enumerate(row)]
    canvas.walls([(x, y) for x, y, look in cells if look in frame.walls])
    entities = {place: it for place, it in frame.visible().items() if it.appearance != " "}
    for x, y, look in cells:
        if (x, y) not in entities:
            canvas.content(x, y, look, is_wall=look in frame.walls)
    for (x, y), entity in entities.items():
        if 0 <= x < width and 0 <= y < height:
            canvas.entity(entity)
    small = canvas.image.reduce(_OVERSAMPLING).quantize(_PALETTE_SIZE, Image.Quantize.FASTOCTREE)
    png = io.BytesIO()
    small.save(png, "PNG", optimize=True)
    return png.getvalue()


class _Canvas:
    """Lengths are in cells, and a margin of half a cell surrounds the grid."""

    def __init__(self, width: int, height: int, cell: int) -> None:
        self._cell = cell
        self.image = Image.new("RGB", ((width + 1) * cell, (height + 1) * cell), _NIGHT)
        self._pen = ImageDraw.Draw(self.image)
        self._font = ImageFont.truetype(font_source_sans_pro.SourceSansProBold, cell * 0.8)
        self._badge_font = self._font.font_variant(size=cell * 0.48)

    def walls(self, places: list[tuple[int, int]]) -> None:
        """Blurring the cells and cutting at two levels gives one rounded outline for them all."""
        mask = Image.new("L", self.image.size)
        pen = ImageDraw.Draw(mask)
        for x, y in places:
            pen.rectangle(self._box(x, y, 0.5), fill=255)
        mask = mask.filter(ImageFilter.GaussianBlur(self._cell * 0.16))
        for colour, level in ((_WALL_EDGE, 165), (_WALL, 207)):
            self.image.paste(colour, mask=mask.point([255 * (v > level) for v in range(256)]))

    def content(self, x: int, y: int, look: Value, *, is_wall: bool) -> None:
        if look == "." and not is_wall:
            self._pen.ellipse(self._box(x, y, 0.11), fill=_DOT)
        elif look != "#" or not is_wall:
            self._glyph(x, y, look, _WALL_LOOK if is_wall else _FLOOR_LOOK, self._font)

    def entity(self, entity: Entity) -> None:
        x, y, look = entity.x, entity.y, entity.appearance
        ink = _INKS.get(entity.foreground, _INKS["white"])
        paper = _INKS.get(entity.background, _NIGHT)
        if entity.id == PLAYER:
            self._pen.pieslice(self._box(x, y, 0.44), 32, 328, fill=_INKS["yellow"])
        elif entity.type == "mortal" and str(look).isalpha():
            self._ghost(x, y, look, paper if ink == _NIGHT else ink)
        else:
            if ink == paper:
                ink = _INKS["white"]
            edge = ink if paper == _NIGHT and entity.type != "mortal" else paper
            radius = self._cell * (0.12 if entity.solid else 0.45)
            line = self._cell // 18
            self._pen.rounded_rectangle(self._box(x, y, 0.45), radius, paper, edge, line)
            self._glyph(x, y, look, ink, self._font)

    def _ghost(self, x: int, y: int, look: Value, colour: str) -> None:
        self._pen.pieslice(self._box(x, y - 0.04, 0.42), 180, 360, fill=colour)
        hem = [(0.42 - 0.14 * step, 0.36 if step % 2 else 0.48) for step in range(7)]
        outline = [(-0.42, -0.05), (0.42, -0.05), *hem]
        self._pen.polygon([self._point(x + dx, y + dy) for dx, dy in outline], fill=colour)
        for side in (-0.17, 0.17):
            self._pen.ellipse(self._box(x + side, y - 0.2, 0.11), fill=_INKS["white"])
            self._pen.ellipse(self._box(x + side - 0.03, y - 0.19, 0.055), fill=_NIGHT)
        self._glyph(x, y + 0.14, look, _NIGHT, self._badge_font)

    def _glyph(
        self, x: float, y: float, look: Value, colour: str, font: ImageFont.FreeTypeFont
    ) -> None:
        character = str(look)[:1]
        if character.strip():
            left, top, right, bottom = font.getbbox(character)
            middle_x, middle_y = self._point(x, y + (0.28 if character == "_" else 0))
            corner = middle_x - (left + right) / 2, middle_y - (top + bottom) / 2
            self._pen.text(corner, character, colour, font)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return (x + 1) * self._cell, (y + 1) * self._cell

    def _box(self, x: float, y: float, radius: float) -> Box:
        return *self._point(x - radius, y - radius), *self._point(x + radius, y + radius)
