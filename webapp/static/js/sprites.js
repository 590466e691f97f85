// How things look. Each sprite is drawn around the origin, with a cell as the unit.

const TURN = 2 * Math.PI;
const TERMINAL_COLOURS = {
  red: "red", green: "green", yellow: "gold", blue: "blue", magenta: "pink", cyan: "cyan",
};

export function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

export function glyph(pen, text, x, y, size, colour) {
  pen.save();
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  pen.font = '700 20px "JetBrains Mono", monospace';
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, 0, 1);
  pen.restore();
}

export function cross(pen, x, y, size, colour) {
  pen.strokeStyle = colour;
  pen.lineWidth = size / 2;
  pen.beginPath();
  for (const slope of [1, -1]) {
    pen.moveTo(x - size, y - size * slope);
    pen.lineTo(x + size, y + size * slope);
  }
  pen.stroke();
}

/** `bite` is how far the mouth is open, from 0 to 1. */
export function player(pen, colours, heading, bite) {
  pen.save();
  pen.rotate(heading);
  if (Math.abs(heading) > TURN / 3) pen.scale(1, -1);
  const gape = 0.08 + 0.62 * bite;
  pen.fillStyle = colours.player;
  pen.beginPath();
  pen.moveTo(-0.08, 0);
  pen.arc(0, 0, 0.42, gape, TURN - gape);
  pen.fill();
  disc(pen, 0.02, -0.23, 0.06, colours["on-bright"]);
  pen.restore();
}

/** Every thing wears its character, since that is what a rule has to name. */
export function thing(pen, colours, entity) {
  const text = String(entity.appearance);
  const named = [entity.background, entity.foreground].find((it) => Object.hasOwn(TERMINAL_COLOURS, it));
  const colour = colours[TERMINAL_COLOURS[named]];
  if (text === " ") return;
  if (entity.type === "mortal" && /^\p{L}$/u.test(text)) {
    ghost(pen, colours, named === "red" || !named ? colours.ghost : colour, entity.heading ?? 0);
    glyph(pen, text, 0, 0.17, 0.4, colours.well);
  } else if (entity.type === "mortal") {
    burst(pen, colour ?? colours.ghost);
    glyph(pen, text, 0, 0, 0.5, colours.well);
  } else if (entity.type === "non_interactive") {
    glyph(pen, text, 0, 0, 0.7, colour ?? colours.dim);
  } else {
    token(pen, colours, text, colour ?? colours.ink, entity.solid || entity.type === "solid");
  }
}

function ghost(pen, colours, colour, heading) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(0, -0.04, 0.4, Math.PI, 0);
  for (let point = 0; point <= 6; point++) pen.lineTo(0.4 - (point * 0.8) / 6, point % 2 ? 0.34 : 0.45);
  pen.fill();
  for (const x of [-0.15, 0.15]) {
    disc(pen, x, -0.15, 0.115, "#fff");
    disc(pen, x + 0.05 * Math.cos(heading), -0.15 + 0.05 * Math.sin(heading), 0.06, colours["on-bright"]);
  }
}

function burst(pen, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (let point = 0; point < 16; point++) {
    const reach = point % 2 ? 0.3 : 0.46;
    pen.lineTo(reach * Math.cos((point * TURN) / 16), reach * Math.sin((point * TURN) / 16));
  }
  pen.fill();
}

/** A filled block if it is solid, and a ring if it can be walked over. */
function token(pen, colours, text, colour, solid) {
  pen.beginPath();
  pen.roundRect(-0.4, -0.4, 0.8, 0.8, solid ? 0.12 : 0.4);
  pen.fillStyle = solid ? colour : colours.well;
  pen.strokeStyle = colour;
  pen.lineWidth = 0.06;
  pen.fill();
  pen.stroke();
  glyph(pen, text, 0, 0, 0.58, solid ? colours.well : colour);
}

/** Neighbouring wall cells join into one shape, with a bright edge. */
export function walls(pen, colours, { grid, walls }) {
  const isWall = (x, y) => walls.has(grid[y]?.[x]);
  const cells = grid.flatMap((row, y) => row.flatMap((_content, x) => (isWall(x, y) ? [[x, y]] : [])));
  for (const [half, colour] of [[0.4, colours["wall-edge"]], [0.33, colours.wall]]) {
    pen.fillStyle = colour;
    for (const [x, y] of cells) {
      pen.beginPath();
      pen.roundRect(x - half, y - half, 2 * half, 2 * half, half - 0.12);
      if (isWall(x + 1, y)) pen.rect(x, y - half, 1, 2 * half);
      if (isWall(x, y + 1)) pen.rect(x - half, y, 2 * half, 1);
      if (isWall(x + 1, y) && isWall(x, y + 1) && isWall(x + 1, y + 1)) pen.rect(x, y, 1, 1);
      pen.fill();
    }
  }
  for (const [x, y] of cells) {
    if (grid[y][x] !== "#") glyph(pen, String(grid[y][x]), x, y, 0.55, colours.ink);
  }
}
