// What the reader has to say. Where it asks for an option of the command line, a field stands in.

import { h } from "../ui/dom.js";
import { choice, select } from "../ui/forms.js";
import { capital, counted } from "../ui/words.js";

/** @import { Messages, Side, Source } from "api" */

const QUESTION = /give --(side|symbols|encoding).*/;
/** More than this many messages are folded away. */
const FEW = 3;

/** @type {[Side | undefined, string][]} */
const MOVERS = [
  ["black", "Black"],
  ["white", "White"],
];
/** @type {[string | undefined, string][]} */
const ENCODINGS = [
  [undefined, "Automatic"],
  ["utf-8", "Unicode (UTF-8)"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC)"],
  ["gbk", "Simplified Chinese"],
  ["big5", "Traditional Chinese"],
  ["euc-kr", "Korean"],
  ["windows-874", "Thai"],
];
/** Every order of the numbers that programs use for an empty square, Black and White. */
const SYMBOLS = [
  ["0", "1", "-1"],
  ["0", "1", "2"],
].flatMap((numbers) => {
  return numbers.flatMap((empty) => {
    const discs = numbers.filter((number) => number !== empty);
    return [discs, discs.toReversed()].map(([black, white]) => {
      const text = `${empty} is empty, ${black} is Black, ${white} is White`;
      return /** @type {[string | undefined, string]} */ ([`${empty},${black},${white}`, text]);
    });
  });
});

/** @param {string} message */
export function hasQuestion(message) {
  return QUESTION.test(message);
}

/**
 * @param {Messages} messages
 * @param {Source} answers
 * @param {(answers: Source) => unknown} answer Reads again.
 */
export function messagesView({ errors, notes }, answers, answer) {
  const asked = [...errors, ...notes].map((message) => QUESTION.exec(message)?.[1]);
  const asks = (/** @type {keyof Source} */ field) => asked.includes(field) || field in answers;
  const { side, symbols, encoding } = answers;
  return [
    listView(errors, "bad", "error"),
    listView(notes, "muted", "note"),
    asks("side") && choice("Who is to move?", MOVERS, side, (side) => answer({ ...answers, side })),
    asks("symbols") &&
      select(
        "What do the numbers mean?",
        [[undefined, "Choose…"], ...SYMBOLS],
        symbols,
        (symbols) => {
          return answer({ ...answers, symbols });
        },
      ),
    asks("encoding") &&
      select("Which alphabet are the names in?", ENCODINGS, encoding, (encoding) => {
        return answer({ ...answers, encoding });
      }),
  ];
}

/**
 * @param {string[]} messages
 * @param {string} look
 * @param {string} noun
 */
function listView(messages, look, noun) {
  const lines = messages.map((message) => {
    const text = message.replace(QUESTION, "choose below");
    return h("p", { class: look }, /^\S+\.\w+:/.test(text) ? text : capital(text));
  });
  if (lines.length <= FEW) return lines;
  return h("details", null, h("summary", null, counted(lines.length, noun)), lines);
}
