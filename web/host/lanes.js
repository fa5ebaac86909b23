/** @import { LaneName, Name } from "./types.d.ts" */

/**
 * The lane that runs each command. Commands that share a base or an exercise must share a lane.
 * @type {Record<Name, LaneName>}
 */
const LANES = {
  // Those of `run_json_by_rules`. In the static site they work before the engine has come.
  describe: "rules",
  get_rules: "rules",
  new_game: "rules",
  edit_game: "rules",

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

/**
 * @param {Name} name
 * @param {object} fields
 * @returns {LaneName}
 */
export const laneOf = (name, fields) => ("xot" in fields && fields.xot ? "quick" : LANES[name]);
