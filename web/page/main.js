// The page that `outflank review --html` writes: the app's review, with no engine. Its address ends
// in `#GAME` or `#GAME-PLACE`.

import { totalsView } from "../review/lists.js";
import { keyMove, nearest, readPlace, writePlace } from "../review/model.js";
import { reviewView } from "../review/view.js";
import { reviewKeys } from "../review/walk.js";
import { keepAddress, watchAddress, writeAddress } from "../ui/address.js";
import { h, mount, redraw } from "../ui/dom.js";
import { listenToKeys } from "../ui/keys.js";
import { dismissNotice, noticeView, notify } from "../ui/notices.js";
import { boardAt, shared, unpackGame } from "./games.js";

/**
 * @import { Place } from "../review/model.js"
 * @import { PageGame } from "./games.js"
 */

const firstGame = /** @type {PageGame} */ (unpackGame(shared.games[0]?.[0] ?? 1));
let shownGame = firstGame;
let shownPlace = openingPlace(firstGame);
/** Whether the list of games is being worked by its own keys, and so must keep the focus. */
let isChoosingByKey = false;

/**
 * @param {PageGame} game
 * @returns {Place}
 */
function openingPlace(game) {
  return { number: keyMove(game)?.number ?? 1 };
}

function pageWalk() {
  /** @param {Place} place */
  const show = (place) => {
    shownPlace = place;
    dismissNotice();
  };
  return { review: shownGame, place: shownPlace, show };
}

function followAddress() {
  // A link pasted into a sentence often takes the full stop along.
  const [, index, text = ""] = /^#(\d+)(?:-(\w+))?(?:\W|%\w\w)*$/.exec(location.hash) ?? [];
  const found = index ? unpackGame(Number(index)) : undefined;
  shownGame = found ?? firstGame;
  shownPlace = nearest(shownGame, (found && readPlace(text)) ?? openingPlace(shownGame));

  const instead = `Showing game ${shownGame.index}.`;
  if (!found && index) notify(`This page has no game ${index}. ${instead}`);
  else if (!found && location.hash) notify(`The address names no game. ${instead}`);
  else if (text && text !== writePlace(shownPlace)) notify(`Game ${index} has no move ${text}.`);
  redraw();
}

function chooserView() {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    keepAddress();
    shownGame = unpackGame(Number(target.value)) ?? firstGame;
    shownPlace = openingPlace(shownGame);
    if (!isChoosingByKey) target.blur();
  };
  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  const onkeydown = (event) => {
    const isStep = event.key === "ArrowLeft" || event.key === "ArrowRight";
    isChoosingByKey = !isStep && event.key !== "Enter";
    if (!isStep || event.altKey) return;
    event.preventDefault();
    event.target.blur();
    const step = reviewKeys(pageWalk())[event.key];
    if (step) step();
  };
  const onpointerdown = () => {
    isChoosingByKey = false;
  };
  const options = shared.games.map(([index, title]) =>
    h("option", { value: `${index}` }, `${index}. ${title}`),
  );
  const props = {
    "aria-label": "Game",
    value: `${shownGame.index}`,
    onchange,
    onkeydown,
    onpointerdown,
  };
  return h("select", props, options);
}

function footerView() {
  const totals = totalsView("Discs lost in an average game", shared.totals);
  return [
    shared.games.length > 1 &&
      h("details", null, h("summary", null, "Totals over all games"), totals),
    h(
      "p.muted",
      null,
      "A score is the final disc margin for the side that moves: 0 is a draw. ",
      "Keys: ← → step, ↑ ↓ go to a mistake, B and P follow the better and the played line, ",
      `Esc returns to the game. Reviewed by Outflank ${shared.version}.`,
    ),
  ];
}

function pageView() {
  const title = `${shownGame.names.black} – ${shownGame.names.white}`;
  const drawn = () => {
    writeAddress(`#${shownGame.index}-${writePlace(shownPlace)}`);
    document.title = `${title} · Outflank review`;
  };
  const hasSeveral = shared.games.length > 1;
  const heading = h(
    "h1",
    { class: hasSeveral ? "unseen" : "clipped" },
    shared.games.find(([index]) => index === shownGame.index)?.[1],
  );
  return [
    h("header.page-bar", null, heading, hasSeveral && chooserView()),
    h(
      "main",
      { drawn },
      reviewView(pageWalk(), boardAt(shownGame, shownPlace), { footer: footerView() }),
    ),
    noticeView(),
  ];
}

listenToKeys(() => reviewKeys(pageWalk()));
watchAddress(followAddress);
mount(/** @type {Element} */ (document.getElementById("page")), pageView);
