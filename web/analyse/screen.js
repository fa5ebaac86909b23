// Analyse: a score on every move, and a game with its variations.

import { catchUp, current, currentId, edit, playMove } from "../app/current.js";
import { followGame, followPlace, gameFields, placeFields } from "../app/link.js";
import { currentScreen } from "../app/router.js";
import { changeSetting, settings } from "../app/settings.js";
import { childrenOf, lastPlace, placesTo } from "../app/tree.js";
import { recallReview, reviewOf } from "../review/reviews.js";
import { keepAddress } from "../ui/address.js";
import { boardView, turnBoard } from "../ui/board.js";
import { iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { playersView, stage } from "../ui/stage.js";
import { stepButtons } from "../ui/steps.js";
import { tabsView } from "../ui/tabs.js";
import { engineView, labelsOf } from "./engine.js";
import { lineGraphView } from "./graph.js";
import { showGameMenu } from "./menu.js";
import { PANELS } from "./panels.js";
import { scoresOf, stopSearch } from "./search.js";
import { forkOf, rivalOf } from "./tree.js";

/**
 * @import { Game, GameView, Move } from "api"
 * @import { SquareMark } from "../ui/board.js"
 */

let panelTitle = "Moves";
/** Whether the last draw was in a variation. */
let wasInVariation = false;
/** The steps on the way to an address's place are not drawn. */
let isFollowingAddress = false;
/** @type {import("../ui/dom.js").Child} */
let drawn;

/** @type {import("../app/router.js").Screen} */
export const analyse = {
  name: "analyse",
  title: "Analyse",
  async enter(fields) {
    // The search need not wait for the next frame to begin.
    current.onEdit = (view) => settings.showsScores && !isFollowingAddress && scoresOf(view);
    isFollowingAddress = true;
    try {
      if (await followGame(fields)) await followPlace(fields);
    } finally {
      isFollowingAddress = false;
    }
    const game = current.view?.game;
    wasInVariation = Boolean(game && forkOf(game));
    if (game) await recallReview(game);
  },
  leave() {
    current.onEdit = undefined;
    stopSearch();
  },
  address() {
    const game = current.view?.game;
    if (!game) return {};
    const place = placeFields(game);
    // Back returns from a variation to the game.
    if (place.line && !wasInVariation) keepAddress();
    wasInVariation = Boolean(place.line);
    return { ...gameFields(game, currentId()), ...place };
  },
  game: () => current.view?.game,
  keys: () => (current.view ? keysOf(current.view) : {}),
  view() {
    if (!isFollowingAddress) drawn = current.view && analyseView(current.view);
    return drawn;
  },
};

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && currentScreen() === analyse) catchUp();
});

/**
 * Each action looks at the game only when its turn comes, so a key can be held down.
 * @param {GameView} view
 */
function keysOf(view) {
  /** @param {(game: Game) => number | undefined} target */
  const goTo = (target) => () => {
    return edit(({ game }) => {
      const node = target(game);
      return node !== undefined && { go_to: node };
    });
  };
  /** @param {number} moves */
  const step = (moves) =>
    goTo((game) => placesTo(game, game.end)[placesTo(game, game.current).length - 1 + moves]);
  const playBest = () => {
    const best = settings.showsScores && scoresOf(view).moves[0];
    return best && playMove(best.move);
  };
  return {
    Home: goTo(() => 0),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    End: goTo((game) => game.end),
    ArrowUp: goTo((game) => rivalOf(game, -1)),
    ArrowDown: goTo((game) => rivalOf(game, 1)),
    Escape: goTo(forkOf),
    p: playBest,
    l: () => changeSetting("showsScores", !settings.showsScores),
  };
}

/** @param {GameView} view */
function analyseView(view) {
  const { game, board } = view;
  if (!settings.showsScores) stopSearch();
  const scores = settings.showsScores ? scoresOf(view) : undefined;
  const panel = PANELS.find(({ title }) => title === panelTitle);
  /** @param {string} title */
  const choosePanel = (title) => {
    panelTitle = title;
  };
  const [keys, isAtStart, isAtEnd] = [
    keysOf(view),
    lastPlace(game) === 0,
    game.current === game.end,
  ];
  const steps = {
    ...(isAtStart ? {} : { Home: keys.Home, ArrowLeft: keys.ArrowLeft }),
    ...(isAtEnd ? {} : { ArrowRight: keys.ArrowRight, End: keys.End }),
  };
  return stage({
    top: playersView({ board, name: (side) => game[side].name }),
    board: boardView({
      board,
      last: game.nodes[lastPlace(game)]?.move,
      marks: nextMoves(game),
      labels: scores && labelsOf(scores.moves),
      lit: panel?.lit?.(view),
      onMove: playMove,
    }),
    controls: [
      lineGraphView(view, reviewOf(game), settings.showsScores),
      h(
        ".toolbar",
        null,
        stepButtons(steps),
        iconButton("turn", "Turn the board", turnBoard, { class: "minor" }),
        iconButton("more", "More for this game", () => showGameMenu(view), { class: "minor" }),
      ),
    ],
    side: [
      engineView(view, scores),
      tabsView(
        PANELS.map(({ title }) => title),
        panelTitle,
        choosePanel,
        panel?.view(view),
      ),
    ],
  });
}

/**
 * A ring on each move that the game has from here.
 * @param {Game} game
 * @returns {Record<Move, SquareMark>}
 */
function nextMoves(game) {
  const next = childrenOf(game)[game.current] ?? [];
  return Object.fromEntries(next.map((node) => [game.nodes[node]?.move, "next"]));
}
