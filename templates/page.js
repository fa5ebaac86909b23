// Steps through the reviewed games. All the text is already in the page: this draws the board and
// chooses what is shown. The address ends in #game-move, so a position can be linked to.

const COLUMNS = [..."abcdefgh"];

const games = all(document, ".game");
const chooser = document.querySelector("select");
/** The game and the step on show, both from 0. */
const shown = { game: 0, step: 0 };

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(parent, selector) {
  return Array.from(parent.querySelectorAll(selector));
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(className, ...children) {
  const made = document.createElement("span");
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * The classes for what is drawn on a square, or nothing if it is bare.
 * @param {DOMStringMap} step
 * @param {string} name
 * @param {number} index
 * @returns {string | undefined}
 */
function marking({ board = "", legal = "", played, best }, name, index) {
  /** @type {Record<string, string>} */
  const colors = { X: "black", O: "white" };
  const mover = colors[board.slice(-1)];
  if (name === played) return `${mover} played`;
  if (name === best) return `${mover} better`;
  return legal.includes(name) ? "legal" : colors[board.charAt(index)];
}

/**
 * @param {HTMLElement} board
 * @param {HTMLElement} step
 */
function drawBoard(board, step) {
  const cells = ["", ...COLUMNS].map((label) => element("label", label));
  for (let row = 0; row < 8; row++) {
    cells.push(element("label", `${row + 1}`));
    for (const [column, letter] of COLUMNS.entries()) {
      const name = `${letter}${row + 1}`;
      const classes = marking(step.dataset, name, row * 8 + column);
      const square = element("square", classes ? element(`disc ${classes}`) : "");
      square.title = name;
      cells.push(square);
    }
  }
  board.replaceChildren(...cells);
  board.className = step.className.replace("step", "board");
  board.ariaLabel = `The board: ${step.querySelector("h2")?.textContent}`;
}

/**
 * Shows a step of a game, or else the move that decided it.
 * @param {number} gameIndex
 * @param {number} [stepIndex]
 */
function show(gameIndex, stepIndex) {
  const game = games[gameIndex];
  if (!game) return;
  const steps = all(game, ".step");
  const wanted = stepIndex ?? steps.findIndex((step) => "decides" in step.dataset);
  shown.game = gameIndex;
  shown.step = Math.max(0, Math.min(wanted, steps.length - 1));

  for (const other of games) other.hidden = other !== game;
  for (const [index, step] of steps.entries()) step.hidden = index !== shown.step;
  for (const button of all(game, "[data-step]")) {
    button.ariaCurrent = `${Number(button.dataset.step) === shown.step}`;
  }
  const [board, step] = [all(game, ".board")[0], steps[shown.step]];
  if (board && step) drawBoard(board, step);
  game.querySelector(".cursor")?.setAttribute("transform", `translate(${shown.step})`);
  if (chooser) chooser.selectedIndex = gameIndex;
  history.replaceState(null, "", `#${shown.game + 1}-${shown.step + 1}`);
}

/**
 * Does what a key does, and says whether that is anything.
 * @param {string} key
 * @returns {boolean}
 */
function press(key) {
  const steps = all(games[shown.game] ?? document, ".step");
  const mistakes = steps.flatMap((step, index) => ("mistake" in step.dataset ? [index] : []));
  /** @type {Record<string, number>} */
  const targets = {
    Home: 0,
    End: steps.length - 1,
    ArrowLeft: shown.step - 1,
    ArrowRight: shown.step + 1,
    ArrowUp: mistakes.findLast((index) => index < shown.step) ?? shown.step,
    ArrowDown: mistakes.find((index) => index > shown.step) ?? shown.step,
  };
  if (key in targets) show(shown.game, targets[key]);
  return key in targets;
}

/** @param {MouseEvent} event */
function click(event) {
  if (!(event.target instanceof Element)) return;
  const control = event.target.closest("[data-key], [data-step], .board, .graph");
  const game = games[shown.game];
  if (!(control instanceof HTMLElement) || !game) return;
  const { left, width } = control.getBoundingClientRect();
  const across = (event.clientX - left) / width;
  if (control.dataset.key) {
    press(control.dataset.key);
  } else if (control.dataset.step) {
    show(shown.game, Number(control.dataset.step));
    // On a phone the lists are far below the board.
    game.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  } else if (control.matches(".graph")) {
    show(shown.game, Math.round(across * (all(game, ".step").length - 1)));
  } else {
    const isPlayed = event.target.closest(".square")?.querySelector(".played");
    press(isPlayed || across > 0.5 ? "ArrowRight" : "ArrowLeft");
  }
}

function followAddress() {
  const [, game, step] = /^#(\d+)-(\d+)$/.exec(location.hash) ?? [];
  if (games[Number(game) - 1]) show(Number(game) - 1, Number(step) - 1);
  else show(0);
}

addEventListener("click", click);
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const isOurs = event.target !== chooser && !(event.altKey || event.ctrlKey || event.metaKey);
  if (isOurs && press(event.key)) event.preventDefault();
});
chooser?.addEventListener("change", () => show(chooser.selectedIndex));
followAddress();
