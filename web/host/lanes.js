/** @import { LaneName, Name } from "./types.d.ts" */

/**
 * The lane that runs each command. Commands that share a base or an exercise must share a lane.
 * @type {Record<Name, LaneName>}
 */
export const LANES = {
  describe: "quick",
  new_game: "quick",
  edit_game: "quick",
  read_games: "quick",
  write_games: "quick",
  list_openings: "quick",
  look_up: "quick",

  analyze: "search",
  solve: "search",
  evaluate: "search",
  explain: "search",
  engine_move: "search",

  review: "review",

  add_games: "base",
  clear_games: "base",
  find_games: "base",
  get_game: "base",

  start_quiz: "practice",
  start_drill: "practice",
  answer: "practice",
};
