// Draws the scenes that crates/present/src/json/overlay.rs sends, and animates what differs between two.
// Players' text only ever goes into textContent.

/** @typedef {[number, number]} Cell Column and row, from the top left. */
/**
 * @typedef {object} Position
 * @property {string} game
 * @property {string[]} [board]
 * @property {string[]} [dice]
 * @property {number} [throws_left]
 * @property {Record<string, number | null>[]} [sheets]
 * @property {string | null} to_move
 * @property {{winner: string | null} | null} result
 */
/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} series
 * @property {number | null} discs
 * @property {number | null} total
 * @property {number | null} clock In milliseconds.
 * @property {boolean} running
 */
/**
 * @typedef {object} Scene
 * @property {string} match
 * @property {Position} position
 * @property {Player[]} players Black's first.
 * @property {Cell | null} last
 * @property {[Cell, Cell][]} lines
 * @property {Cell[]} offered
 * @property {boolean[] | null} kept
 * @property {{from: string, text: string}[]} chat
 */
/** @typedef {Record<string, string | number>} Attributes */
/**
 * @typedef {object} Look
 * @property {string} ground
 * @property {"pen" | "stone" | "disc"} piece Stones lie on the lines, and the others between them.
 */

const [INK, BLUE, RED, GOLD, PAPER] = ["#3a3229", "#214684", "#b23a28", "#f0b445", "#f3ebd9"];
const ROWS = ["9", "10", "J", "Q", "K", "A", "Straight", "Full", "Poker", "Grande"];

/** @type {Record<string, Look>} */
const LOOKS = {
  tictactoe: { ground: PAPER, piece: "pen" },
  gomoku: { ground: "url(#wood)", piece: "stone" },
  renju: { ground: "url(#wood)", piece: "stone" },
  reversi: { ground: "#422918", piece: "disc" },
  dice: { ground: "url(#felt)", piece: "stone" },
};

/** @type {Scene | null} */
let shown = null;
let receivedAt = 0;

/** @type {(id: string) => Element} */
const part = (id) => /** @type {Element} */ (document.getElementById(id));

/** @type {(parent: Element, tag: string, attributes: Attributes, text?: string) => SVGElement} */
function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

/** @type {(parent: Element, className: string, text?: string) => HTMLElement} */
function write(parent, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement("span"), { className, textContent: text }));
}

/** @type {(color: string, width: number) => Attributes} */
const pen = (color, width) => ({ fill: "none", stroke: color, "stroke-width": width, "stroke-linecap": "round" });

/** @type {(stroke: Element, delay: number) => void} */
function trace(stroke, delay) {
  stroke.setAttribute("pathLength", "1");
  const frames = { strokeDasharray: ["1 2", "1 2"], strokeDashoffset: [1.01, 0] };
  stroke.animate(frames, { duration: 320, delay, fill: "backwards", easing: "ease-out" });
}

/** @type {(game: string) => boolean} */
const isPenned = (game) => LOOKS[game].piece === "pen";

/** @type {(game: string) => number} */
const border = (game) => (isPenned(game) ? 7 : 3.5);

/** A group whose unit is one cell, around that cell's middle.
 * @type {(parent: Element, position: Position, cell: Cell) => SVGElement} */
function at(parent, { game, board = [] }, [column, row]) {
  const step = (100 - 2 * border(game)) / board.length;
  const [x, y] = [column, row].map((index) => border(game) + (index + 0.5) * step);
  return draw(parent, "g", { transform: `translate(${x} ${y}) scale(${step})` });
}

/** @type {(position: Position) => void} */
function drawGround(position) {
  const [ground, game, size] = [part("ground"), position.game, position.board?.length ?? 0];
  const { ground: fill, piece } = LOOKS[game];
  ground.replaceChildren();
  draw(ground, "rect", { width: 100, height: 100, rx: 1.6, fill });
  if (size === 0) return;
  const grid = at(ground, position, [-0.5, -0.5]);
  if (piece === "disc") draw(grid, "rect", { width: size, height: size, fill: "url(#felt)" });
  const onLines = piece === "stone";
  const [from, to] = onLines ? [0.5, size - 0.5] : [0, size];
  for (let line = onLines ? 0.5 : 1; line < size; line++) {
    const d = `M${line} ${from}V${to}M${from} ${line}H${to}`;
    draw(grid, "path", { d, ...pen(piece === "disc" ? "#0d3a26" : INK, 0.03) });
  }
}

/** @type {(parent: Element, game: string, isBlack: boolean) => SVGElement} */
function drawPiece(parent, game, isBlack) {
  if (isPenned(game)) {
    const d = isBlack ? "M-.25-.26L.25.26M.25-.25L-.25.25" : "M0-.27A.27.27 0 1 0 .01-.27";
    return draw(parent, "path", { d, ...pen(isBlack ? BLUE : RED, 0.085) });
  }
  const [piece, r] = [draw(parent, "g", {}), LOOKS[game].piece === "disc" ? 0.41 : 0.475];
  draw(piece, "circle", { r, cx: 0.04, cy: 0.06, opacity: 0.3 });
  draw(piece, "circle", { r, fill: isBlack ? "url(#slate)" : "url(#shell)" });
  return piece;
}

/** @type {(scene: Scene, before: Scene | null) => void} */
function drawPieces({ position, last }, before) {
  for (const [row, letters] of (position.board ?? []).entries()) {
    for (const [column, letter] of [...letters].entries()) {
      const [id, was] = [`cell-${column}-${row}`, before?.position.board?.[row][column]];
      if (letter === was) continue;
      const old = document.getElementById(id);
      old?.removeAttribute("id");
      const delay = last ? 50 * Math.max(Math.abs(last[0] - column), Math.abs(last[1] - row)) : 0;
      const leaving = letter === "." ? { opacity: [1, 0] } : { transform: ["none", "scaleX(0)"] };
      old?.firstElementChild
        ?.animate(leaving, { duration: 125, delay, fill: "forwards" })
        .finished.then(() => old.remove());
      if (letter === ".") continue;
      const cell = at(part("pieces"), position, [column, row]);
      cell.id = id;
      cell.dataset.piece = letter;
      const piece = drawPiece(cell, position.game, letter === "x");
      if (old)
        piece.animate({ transform: ["scaleX(0)", "none"] }, { duration: 125, delay: delay + 125, fill: "backwards" });
      else if (before && isPenned(position.game)) trace(piece, 0);
      else if (before) piece.animate({ transform: ["translate(0, -.2px) scale(1.3)", "none"], opacity: [0, 1] }, 200);
    }
  }
}

/** @type {(scene: Scene, before: Scene | null) => void} */
function drawMarks({ position, last, lines, offered }, before) {
  const marks = part("marks");
  for (const cell of offered)
    draw(at(marks, position, cell), "circle", { r: 0.34, ...pen(BLUE, 0.08), fill: "url(#slate)" });
  if (last && lines.length === 0) {
    const d = isPenned(position.game) ? "M-.16.4H.16" : "M0-.16A.16.16 0 1 0 .01-.16";
    draw(at(marks, position, last), "path", { d, ...pen(isPenned(position.game) ? INK : "#d9822b", 0.05) });
  }
  for (const [from, to] of lines) {
    const d = `M0 0L${to[0] - from[0]} ${to[1] - from[1]}`;
    const line = draw(at(marks, position, from), "path", { d, opacity: 0.85, ...pen(GOLD, 0.15) });
    if (before?.lines.length === 0) trace(line, 250);
  }
}

/** @type {(scene: Scene, before: Scene | null) => void} */
function drawDice({ position, players, kept }, before) {
  const marks = part("marks");
  draw(marks, "rect", { x: 14, y: 4, width: 72, height: 66, rx: 1, fill: PAPER });
  const sheet = draw(marks, "g", { "font-size": 3.3, fill: INK });
  for (const [index, label] of ROWS.entries()) {
    draw(sheet, "path", { d: `M17 ${11.5 + 5.7 * index}H83`, ...pen("#d6cbb4", 0.2) });
    draw(sheet, "text", { x: 18, y: 14.4 + 5.7 * index }, label);
  }
  for (const [player, rows] of (position.sheets ?? []).entries()) {
    const column = draw(sheet, "g", {
      transform: `translate(${74 - 21 * (players.length - 1 - player)})`,
      "text-anchor": "middle",
    });
    draw(column, "text", { y: 8.2 }, [...players[player].name].slice(0, 9).join(""));
    for (const [index, points] of Object.values(rows).entries()) {
      draw(column, "text", { y: 14.4 + 5.7 * index, fill: BLUE }, points === 0 ? "—" : String(points ?? ""));
    }
  }
  for (const [index, face] of (position.dice ?? []).entries()) {
    const place = draw(marks, "g", { transform: `translate(${14 + 18 * index} 85)`, "data-die": face });
    if (kept?.[index]) draw(place, "rect", { x: -7.5, y: -7.5, width: 15, height: 15, rx: 3, ...pen(GOLD, 0.6) });
    const die = draw(place, "g", {});
    draw(die, "rect", { x: -6, y: -6, width: 12, height: 12, rx: 2, fill: "url(#shell)" });
    draw(
      die,
      "text",
      { "font-size": 6.5, "text-anchor": "middle", fill: { 10: RED, Q: RED, J: BLUE, K: BLUE }[face] ?? INK },
      face,
    );
    if (before && before.position.throws_left !== position.throws_left && !kept?.[index]) {
      const transform = [
        `translate(-6px, 8px) rotate(${index % 2 ? 500 : -430}deg) scale(1.2)`,
        "translate(0) rotate(0) scale(1)",
      ];
      die.animate({ transform }, { duration: 600 + 50 * index, easing: "ease-out" });
    }
  }
}

/** @type {(scene: Scene) => void} */
function drawPeople({ position, players, chat }) {
  part("players").replaceChildren();
  for (const [index, player] of players.entries()) {
    const [color, card] = [index === 0 ? "black" : "white", write(part("players"), "player")];
    card.classList.toggle("to-move", position.to_move === color);
    card.classList.toggle("winner", position.result?.winner === color);
    const token = draw(card, "svg", { class: "token", viewBox: "-.55 -.55 1.1 1.1" });
    draw(token, "circle", { r: 0.53, fill: isPenned(position.game) ? PAPER : "#6c6253" });
    drawPiece(token, position.game, index === 0);
    write(card, "name", player.name);
    write(card, "series", players.length > 1 ? String(player.series).replace(/^0\.5|\.5/, "½") : "");
    write(card, "clock");
    write(
      card,
      "count",
      player.discs === null ? (player.total === null ? "" : `Σ ${player.total}`) : `● ${player.discs}`,
    );
  }
  part("chat").replaceChildren();
  part("match").classList.toggle("has-chat", chat.length > 0);
  for (const { from, text } of chat) {
    const line = write(part("chat"), "line");
    write(line, "from", from);
    write(line, "text", text);
  }
}

function drawClocks() {
  for (const [index, { clock, running }] of (shown?.players ?? []).entries()) {
    if (clock === null) continue;
    const left = Math.max(0, clock - (running ? performance.now() - receivedAt : 0)) / 1000;
    const seconds =
      left < 10 ? `0${(Math.floor(left * 10) / 10).toFixed(1)}` : String(Math.floor(left % 60)).padStart(2, "0");
    const [face, text] = [document.getElementsByClassName("clock")[index], `${Math.floor(left / 60)}:${seconds}`];
    if (face.textContent !== text) face.textContent = text;
  }
}

/** @type {(scene: Scene | null) => void} */
function show(scene) {
  const before = shown?.match === scene?.match ? shown : null;
  [shown, receivedAt] = [scene, performance.now()];
  part("match").toggleAttribute("hidden", scene === null);
  if (scene === null) return;
  if (before === null) {
    drawGround(scene.position);
    part("pieces").replaceChildren();
  }
  // A line of chat must not cut an animation short.
  if (
    JSON.stringify(before?.position) !== JSON.stringify(scene.position) ||
    before?.kept?.join() !== scene.kept?.join()
  ) {
    part("marks").replaceChildren();
    drawPieces(scene, before);
    (scene.position.sheets ? drawDice : drawMarks)(scene, before);
  }
  drawPeople(scene);
  drawClocks();
}

// It connects again by itself when the game is started again.
const source = new EventSource("events");
source.addEventListener("message", (message) => show(JSON.parse(message.data)));
source.addEventListener("error", () => show(null));
setInterval(drawClocks, 100);
