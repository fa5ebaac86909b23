// Saving a game as a file, as text or as a link.

import { download } from "../app/files.js";
import { gameFields, placeFields } from "../app/link.js";
import { query } from "../app/query.js";
import { addressOf } from "../app/router.js";
import { isOthello } from "../app/tree.js";
import { host } from "../host/index.js";
import { button } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { select, textField } from "../ui/forms.js";
import { notify } from "../ui/notices.js";

/** @import { Format, Game, WriteGames } from "api" */

/** @type {[Format, string][]} */
const FORMATS = [
  ["pgn", "PGN: moves and all notes"],
  ["sgf", "SGF: moves and all notes"],
  ["ggf", "GGF: for NBoard and GGS"],
  ["transcript", "Transcript: only the moves"],
  ["obf", "OBF: only the position"],
];

/** @type {Format} */
let preferred = "pgn";
const written = query((/** @type {WriteGames} */ fields) => host.run("write_games", fields));

/** @param {Game} game */
export function showSave(game) {
  written.forget();
  openDialog("Save or share", () => {
    const format = isOthello(game) ? preferred : "transcript";
    const { answer, error, isStale } = written({ games: [game], format });
    const text = isStale ? undefined : answer?.text;
    /** @param {Format} chosen */
    const choose = (chosen) => {
      preferred = chosen;
    };
    const notes = answer?.notes ?? [];
    const save = text !== undefined && (() => download(fileName(game, format), text));
    return [
      isOthello(game) && select("Format", FORMATS, format, choose),
      textField("Text", answer?.text ?? "", () => {}, { rows: 7, readonly: true, class: "code" }),
      error && h("p.bad", null, error),
      notes.length > 0 &&
        h(
          "p.muted",
          null,
          notes.map((note) => `This is saved ${note}. `),
        ),
      h(
        ".row.even",
        null,
        button("Download", save, { icon: "save", class: "primary" }),
        button("Copy text", text !== undefined && (() => copy(text, "The text is copied."))),
        button("Copy link", () => copy(linkTo(game), "The link is copied.")),
      ),
    ];
  });
}

/**
 * @param {Game} game
 * @param {Format} format
 */
function fileName({ black, white }, format) {
  const names = [black.name, white.name].filter(Boolean).join("-").slice(0, 80);
  return `${names || "game"}.${format === "transcript" ? "txt" : format}`;
}

/** @param {Game} game */
function linkTo(game) {
  const fields = { ...gameFields(game, undefined), ...placeFields(game) };
  return new URL(addressOf("analyse", fields), location.href).href;
}

/**
 * @param {string} text
 * @param {string} done
 */
async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    notify(`This browser does not let the page copy. Here it is: ${text}`, { isError: true });
  }
}
