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
  merge_progress: "quick",

  analyze: "search",
  solve: "search",
  evaluate: "search",
  explain: "search",
  engine_move: "search",

  review: "review",
  review_trends: "review",

  add_games: "base",
  clear_games: "base",
  find_games: "base",
  get_game: "base",
  find_player: "base",
  scout: "base",
  find_trends: "base",
  check_repertoire: "base",

  make_puzzles: "practice",
  read_puzzles: "practice",
  count_due: "practice",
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
