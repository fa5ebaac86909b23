// Generated from the crate outflank-api. To renew it: cargo run -p outflank-api --example types

/** Each command's fields and reply, by its name. */
export type Commands = {
  describe: { fields: Describe; reply: Board };
  get_rules: { fields: GetRules; reply: Rules };
  list_openings: { fields: ListOpenings; reply: Array<NamedOpening> };
  look_up: { fields: LookUp; reply: BookEntry };
  read_games: { fields: ReadGames; reply: Games };
  write_games: { fields: WriteGames; reply: Written };
  new_game: { fields: NewGame; reply: GameView };
  edit_game: { fields: EditGame; reply: GameView };
  engine_move: { fields: EngineMove; reply: Played };
  analyze: { fields: Analyze; reply: Analysis };
  solve: { fields: Solve; reply: Analysis };
  evaluate: { fields: Evaluate; reply: Analysis };
  explain: { fields: Explain; reply: Comparison };
  review: { fields: Review; reply: Reviews };
  add_games: { fields: AddGames; reply: BaseSize };
  clear_games: { fields: ClearGames; reply: BaseSize };
  find_games: { fields: FindGames; reply: FoundGames };
  get_game: { fields: GetGame; reply: GameView };
  find_player: { fields: FindPlayer; reply: FoundPlayer };
  scout: { fields: Scout; reply: Scouted };
  find_trends: { fields: FindTrends; reply: Trends };
  review_trends: { fields: ReviewTrends; reply: Trends };
  check_repertoire: { fields: CheckRepertoire; reply: RepertoireCheck };
  make_puzzles: { fields: MakePuzzles; reply: string };
  read_puzzles: { fields: ReadPuzzles; reply: Puzzles };
  count_due: { fields: CountDue; reply: Tally };
  merge_progress: { fields: MergeProgress; reply: string };
  start_quiz: { fields: StartQuiz; reply: Step };
  start_drill: { fields: StartDrill; reply: Step };
  answer: { fields: Answer; reply: Step };
};

/**
 * Adds the games of Othello in a source to the base, without their notes and variations.
 */
export type AddGames = {
/**
 * What to read.
 */
source: Source, };

/**
 * What has been found for a position.
 */
export type Analysis = {
/**
 * The squares and the side to move.
 */
board: string,
/**
 * The best move. There is none if the game is over, or for a static evaluation.
 */
move: Move | null,
/**
 * The final disc margin for the side to move.
 */
score: Discs,
/**
 * The plies searched: the number of empty squares if the search reached the end.
 */
depth: number,
/**
 * The positions visited.
 */
nodes: number,
/**
 * The time taken.
 */
seconds: Seconds,
/**
 * The expected play, with passes.
 */
pv: Array<Move>,
/**
 * The moves that were asked for, best first.
 */
moves: Array<ScoredMove>,
/**
 * The rules, unless they are Othello's.
 */
variant?: string,
/**
 * The discs in hand, in a variant.
 */
discs_left?: BySide<number>, } & ({ "kind": "midgame" } | { "kind": "selective",
/**
 * The probability, from 0 to 1, that the true score is the even number nearest to this one.
 */
chance: number, } | { "kind": "wld" } | { "kind": "exact" } | { "kind": "book" });

/**
 * Scores the best moves of a position. A search stops at the first limit that it reaches, or after
 * 5 s if it has none.
 */
export type Analyze = {
/**
 * The position.
 */
position: Position,
/**
 * The plies to look ahead, from 1 to 64.
 */
depth?: number,
/**
 * About how many positions to visit.
 */
nodes?: number,
/**
 * The time to take.
 */
seconds?: Seconds,
/**
 * How many moves to score. The default is 1, and 100 is always all of them.
 */
top?: number,
/**
 * Gives the one move that an opponent of this strength chooses, from 0 to 60.
 */
level?: number,
/**
 * Whether the book answers where it can. The default is `true`.
 */
book?: boolean,
/**
 * Whether to say what each move does.
 */
explain?: boolean, };

/**
 * Answers the question of the exercise.
 */
export type Answer = {
/**
 * Without a move, the person is told the answer.
 */
move?: Move, };

/**
 * The base after a change.
 */
export type BaseSize = {
/**
 * The games that it has.
 */
games: number,
/**
 * What the reader has to say.
 */
messages: Messages, };

/**
 * All that is needed to draw a position.
 */
export type Board = {
/**
 * The rows and columns of the grid.
 */
size: number,
/**
 * The grid row by row, as `X` (Black), `O`, `-`, and `#` where the board has no square. Then
 * come a blank and the side to move.
 */
board: string,
/**
 * Whose turn it is.
 */
side: Side,
/**
 * The discs on the board.
 */
discs: BySide<number>,
/**
 * The discs in hand, in a variant where they run out.
 */
discs_left: BySide<number> | null,
/**
 * The legal moves: a pass alone if one is forced, and none if the game is over.
 */
moves: Array<LegalMove>,
/**
 * Black's final margin, if the game is over.
 */
result: number | null,
/**
 * The disc count and the turn or the result, in words.
 */
text: string, };

/**
 * A position in the book.
 */
export type BookEntry = {
/**
 * The squares and the side to move.
 */
board: string,
/**
 * The name of the last named position on the way here.
 */
opening: string | null,
/**
 * Whether the book has the position.
 */
in_book: boolean,
/**
 * How many of the book's games came through it.
 */
games: number,
/**
 * The depth to which it was searched.
 */
depth: number | null,
/**
 * The moves that the book knows, best first.
 */
moves: Array<BookMove>, };

/**
 * A move that the book knows.
 */
export type BookMove = {
/**
 * The move.
 */
move: Move,
/**
 * Its score for the side that plays it.
 */
score: Discs,
/**
 * How many games came through the position that it leads to.
 */
games: number,
/**
 * Whether that position is in the book. If not, this is the best move that leaves the book.
 */
in_book: boolean,
/**
 * The opening's name after it.
 */
opening: string | null, };

/**
 * A line in a tree of openings. Those that go on from it follow it.
 */
export type Branch = {
/**
 * Its moves from the start.
 */
moves: Array<Move>,
/**
 * How many of them belong to the line that it goes on from.
 */
shared: number,
/**
 * How many lines it lies inside.
 */
nesting: number,
/**
 * The games that began so.
 */
games: number,
/**
 * Their share of those with this colour, from 0 to 1. Recent ones count for more.
 */
share: number,
/**
 * The player's share of the points in them, from 0 to 1.
 */
points: number | null,
/**
 * The name of the opening that its own moves reach.
 */
opening: string | null, };

/**
 * Something about each colour.
 */
export type BySide<T> = {
/**
 * Black's.
 */
black: T,
/**
 * White's.
 */
white: T, };

/**
 * Bytes, in Base64.
 */
export type Bytes = string;

/**
 * Reviews every line of some games, and holds them against the base. If it is stopped, the reply
 * has what was done.
 */
export type CheckRepertoire = {
/**
 * The lines.
 */
games: Array<Game>,
/**
 * Whose repertoire it is. The default is told from the lines.
 */
side?: Side,
/**
 * The plies to look ahead. The default is 18.
 */
depth?: number, };

/**
 * Empties the base.
 */
export type ClearGames = Record<symbol, never>;

/**
 * The time that a side starts with.
 */
export type Clock = {
/**
 * The main time.
 */
seconds: Seconds,
/**
 * What is added after each move.
 */
increment?: Seconds | null,
/**
 * After the main time, so much for every so many moves.
 */
period?: [Seconds, number] | null, };

/**
 * A move beside the best one.
 */
export type Comparison = {
/**
 * The move that was asked about.
 */
asked: ScoredMove,
/**
 * The best move, which may be the same.
 */
best: ScoredMove, };

/**
 * Counts what a quiz or a drill would ask.
 */
export type CountDue = {
/**
 * What there is to practise.
 */
material: Material,
/**
 * The stored progress.
 */
progress: string, };

/**
 * What a player would count on one board, each for the mover and then the opponent.
 */
export type Counts = {
/**
 * The corners held.
 */
corners: [number, number],
/**
 * The discs that can never be flipped.
 */
stable: [number, number],
/**
 * The legal moves.
 */
moves: [number, number],
/**
 * The discs next to an empty square.
 */
frontier: [number, number], };

/**
 * Gives the board, the legal moves and the result of a position.
 */
export type Describe = {
/**
 * The position.
 */
position: Position, };

/**
 * A number of discs. A whole one is written as an integer, and any other with two decimals.
 */
export type Discs = number;

/**
 * One change. Names, tags and the result are changed in the game itself.
 */
export type Edit = { "play": {
/**
 * The move.
 */
move: Move,
/**
 * The time to take off the mover's clock.
 */
seconds?: Seconds, } } | { "undo": Side | null } | { "redo": Side | null } | { "go_to": number } | { "delete": number } | "promote" | { "comment": string } | { "mark": Mark | null } | { "resign": Side } | { "clock": Clock | null } | { "turn": string };

/**
 * Changes a game or the place in it. With no edit it only checks the game and shows it.
 */
export type EditGame = {
/**
 * The game.
 */
game: Game,
/**
 * The change.
 */
edit?: Edit, };

/**
 * How a game ended.
 */
export type Ending = "played" | "resigned" | "timeout" | "agreed";

/**
 * Has Outflank make the next move of a game. If it is stopped, it plays the best move so far.
 */
export type EngineMove = {
/**
 * The game.
 */
game: Game,
/**
 * Its strength, from 0 (for a first game) to 60. The default is full strength.
 */
level?: number,
/**
 * The most that it takes. It paces itself by its clock, and without one takes at most 2.
 */
seconds?: Seconds,
/**
 * A player's openings, from `scout`. It follows them as far as they go.
 */
openings?: Array<OpeningLine>, };

/**
 * Gives the static evaluation: a score with no search and no move.
 */
export type Evaluate = {
/**
 * The position.
 */
position: Position, };

/**
 * The progress of a command that is still running.
 */
export type Event = { "event": "analysis" } & Analysis | { "event": "solving" } & SolveProgress | { "event": "reviewed",
/**
 * The game's place among those that were given, from 1.
 */
index: number,
/**
 * The move.
 */
review: MoveReview, } | { "event": "reading",
/**
 * The games that it has now.
 */
games: number, } | { "event": "working",
/**
 * What it is doing, in words.
 */
step: string,
/**
 * The parts of that step that are done.
 */
done: number,
/**
 * All its parts.
 */
total: number, } | { "event": "warning",
/**
 * What to tell the person.
 */
text: string, };

/**
 * A position that a report speaks of, to be shown or opened.
 */
export type Example = {
/**
 * What there is to say of it.
 */
text: string,
/**
 * A game that stands at the position, and goes on with `line`.
 */
view: GameView,
/**
 * The moves to show from there.
 */
line: Array<Move>,
/**
 * The mistake that the line is to replace, if there is one.
 */
mistake: Move | null, };

/**
 * Says what a move does, and why it is worse than the best if it is. It takes at most 2 s.
 */
export type Explain = {
/**
 * The position.
 */
position: Position,
/**
 * The default is the best move.
 */
move?: Move, };

/**
 * What a move does, in the terms that players are taught.
 */
export type Facts = {
/**
 * The sentences. The other fields hold every fact, whichever move it favours.
 */
text: Array<string>,
/**
 * For each sentence, the squares that it speaks of.
 */
squares: Array<Array<Move>>,
/**
 * The discs that the move turns.
 */
flips: number,
/**
 * The empty corner next to the move.
 */
beside_corner: Move | null,
/**
 * The corners that the opponent can take now and could not before.
 */
corners_offered: Array<Move>,
/**
 * The counts before the move.
 */
before: Counts,
/**
 * The counts after it.
 */
after: Counts,
/**
 * The counts after the first `later_plies` of the line.
 */
later: Counts,
/**
 * At most 8, the move itself and passes included.
 */
later_plies: number,
/**
 * The moves that only the mover can play, and can save for later.
 */
spare_moves: Array<Move>,
/**
 * Whether the move was one of those.
 */
spends_spare_move: boolean,
/**
 * The empty squares in the move's region, its own included.
 */
region: number,
/**
 * Who places the last disc, if the line runs to the end of the game.
 */
last_to_move: Side | null, };

/**
 * Finds the games that reach a position, by any order of moves and in any orientation.
 */
export type FindGames = {
/**
 * The position.
 */
position: Position,
/**
 * Which games count. The default is all.
 */
filter?: GameFilter,
/**
 * Whether to give each move the engine's score.
 */
scores?: boolean,
/**
 * How many of the games to pass over before those that are listed.
 */
skip?: number,
/**
 * How many to list, up to 1,000. The default is 20.
 */
count?: number, };

/**
 * Finds out which player of the base a name means.
 */
export type FindPlayer = {
/**
 * The name, as a person has typed it. If it is empty, the candidates have the most games.
 */
name: string, };

/**
 * Reviews games from all through a player's time in the base, quickly. If it is stopped, the reply
 * has what was done.
 */
export type FindTrends = {
/**
 * The games. It must name a player.
 */
filter: GameFilter,
/**
 * How many to review, up to 1,000. The default is 60.
 */
count?: number, };

/**
 * A format to write in. SGF and PGN keep variations and comments.
 */
export type Format = "transcript" | "ggf" | "sgf" | "pgn" | "obf";

/**
 * The games that reach a position.
 */
export type FoundGames = {
/**
 * What all of them played next.
 */
next: NextMoves,
/**
 * How the player that was asked for has done in them, in words.
 */
record: string | null,
/**
 * Those that were to be listed, the latest years first.
 */
games: Array<ListedGame>, };

/**
 * Who a name means.
 */
export type FoundPlayer = {
/**
 * The whole name, if it means one player.
 */
player: string | null,
/**
 * Otherwise the players that it fits, or else those who are spelt much the same.
 */
candidates: Array<string>, };

/**
 * A game under any rules, with its players, variations and comments, and a place in it.
 */
export type Game = {
/**
 * That of this form, which is 1. Later releases will read it.
 */
version: number,
/**
 * The position before the first move.
 */
start: Start,
/**
 * Who plays Black.
 */
black: Participant,
/**
 * Who plays White.
 */
white: Participant,
/**
 * The stated result of the main line.
 */
result: Outcome | null,
/**
 * The event, the date and the like, each as a name and a value.
 */
tags: Array<[string, string]>,
/**
 * The start, and then every move. Each comes after its parent, and a parent's first child
 * is its main line.
 */
nodes: Array<Node>,
/**
 * The index of the node that is on the board.
 */
current: number,
/**
 * The index of the last node of the line that is being followed, at or after `current`.
 */
end: number, };

/**
 * Which games of the base are wanted. A game must meet every condition.
 */
export type GameFilter = {
/**
 * Only this player's games. A part of the name will do if only one player has it.
 */
player?: string,
/**
 * Only where that player has this colour.
 */
side?: Side,
/**
 * Only that player's games against this one.
 */
against?: string,
/**
 * Only games of one year, or of a range such as `2019..2023`.
 */
years?: string,
/**
 * Only games of an event whose name has this in it.
 */
event?: string,
/**
 * Whether to leave out the games that a program played in.
 */
no_programs?: boolean, };

/**
 * What each move of a game lost.
 */
export type GameReview = {
/**
 * The game's place among those that were given, from 1.
 */
index: number,
/**
 * Who played Black.
 */
black: string,
/**
 * Who played White.
 */
white: string,
/**
 * The opening's name.
 */
opening: string | null,
/**
 * Black's margin on the board, if the game was played out.
 */
result: number | null,
/**
 * The moves that were left out at the start.
 */
skipped: number,
/**
 * Whether the review ran to its end.
 */
complete: boolean,
/**
 * The number of the move that decided the game, if one did.
 */
deciding_move: number | null,
/**
 * What each side lost.
 */
losses: BySide<LossesByPhase>,
/**
 * The moves in the order of play. A pass is not among them.
 */
moves: Array<MoveReview>,
/**
 * The game's moves as text.
 */
transcript: string, };

/**
 * A game, and how things stand at its current node.
 */
export type GameView = {
/**
 * The game, to keep and to send with the next command.
 */
game: Game,
/**
 * The way to the current node, for the commands that take a position.
 */
position: Position,
/**
 * The board there.
 */
board: Board,
/**
 * The time that each side with a clock has left, as the moves so far have left it.
 */
clocks: BySide<Seconds | null>,
/**
 * The name of the last named position on the way here.
 */
opening: string | null,
/**
 * Whether the game ends here: on the board, or by its stated result.
 */
is_over: boolean, };

/**
 * The games that were read, each at the end of its main line.
 */
export type Games = {
/**
 * The games.
 */
games: Array<Game>,
/**
 * Whether the source has more.
 */
has_more: boolean,
/**
 * What the reader has to say.
 */
messages: Messages, };

/**
 * Gives a game of the base, at its end.
 */
export type GetGame = {
/**
 * Its place in the base, from 1.
 */
index: number,
/**
 * If the game reaches this position, it is given there, and turned to lie the same way.
 */
position?: Position, };

/**
 * Gives the rules in words, for someone who has never played.
 */
export type GetRules = {
/**
 * The start of a game under those rules. The default is `othello`.
 */
start?: Start, };

/**
 * A judgement of a move, from best to worst.
 */
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/**
 * A mistake that a player has made in two games or more.
 */
export type Habit = {
/**
 * The way to the position, as text.
 */
moves: string,
/**
 * What the player chose there.
 */
move: Move,
/**
 * The games in which they did.
 */
games: number,
/**
 * The games in which they had to choose there.
 */
of: number,
/**
 * The discs that it loses.
 */
loss: Discs,
/**
 * The best move.
 */
best: Move,
/**
 * The best play after it, starting with the opponent's answer.
 */
refutation: Array<Move>,
/**
 * The player's colour.
 */
side: Side,
/**
 * The move's score for the player.
 */
score: Discs,
/**
 * The loss in all its games, with old ones counting for less.
 */
cost: Discs,
/**
 * The last year in which the player chose it.
 */
last_year: number | null,
/**
 * The opening's name.
 */
opening: string | null, };

/**
 * A move and what it does to the board.
 */
export type LegalMove = {
/**
 * The move.
 */
move: Move,
/**
 * The discs that it turns.
 */
flips: Array<Move>, };

/**
 * Lists the openings that have a name, each before those that grow out of it.
 */
export type ListOpenings = Record<symbol, never>;

/**
 * A game in a list.
 */
export type ListedGame = {
/**
 * Its place among all the games, from 1.
 */
index: number,
/**
 * Who played Black.
 */
black: string,
/**
 * Who played White.
 */
white: string,
/**
 * The event, or else the place.
 */
event: string | null,
/**
 * Such as `2003-12-15` or `2003`, or as written if that could be misread.
 */
date: string | null,
/**
 * The year.
 */
year: number | null,
/**
 * The opening's name.
 */
opening: string | null,
/**
 * Black's margin.
 */
result: Discs | null,
/**
 * What it played in the position, as that lies on the board that was asked about.
 */
next: Move | null,
/**
 * Its moves as text.
 */
transcript: string, };

/**
 * Gives what the book says about a position, with no search.
 */
export type LookUp = {
/**
 * The position.
 */
position: Position, };

/**
 * What some moves lost together.
 */
export type Losses = {
/**
 * The discs lost.
 */
discs: Discs,
/**
 * The moves counted.
 */
moves: number,
/**
 * Those that lost nothing, forced moves included.
 */
best: number,
/**
 * Those graded `inaccuracy`.
 */
inaccuracies: number,
/**
 * Those graded `mistake`.
 */
mistakes: number,
/**
 * Those graded `blunder`.
 */
blunders: number, };

/**
 * Losses in each third of the game.
 */
export type LossesByPhase = {
/**
 * With more than 40 empty squares.
 */
opening: Losses,
/**
 * With 21 to 40.
 */
midgame: Losses,
/**
 * With 20 or fewer.
 */
endgame: Losses,
/**
 * In all.
 */
total: Losses, };

/**
 * Makes up endings in which just one move wins. If it is stopped, the reply has those so far.
 */
export type MakePuzzles = {
/**
 * How many, up to 100.
 */
count: number,
/**
 * Their empty squares, from 4 to 20.
 */
empties: number, };

/**
 * A verdict on a move: `!`, `?`, `!!`, `??`, `!?` or `?!`.
 */
export type Mark = "good" | "mistake" | "brilliant" | "blunder" | "interesting" | "dubious";

/**
 * Something to practise.
 */
export type Material = { "puzzles": Source } | { "lines": {
/**
 * The person's colour.
 */
side: Side,
/**
 * The games, with their variations.
 */
games: Array<Game>, } };

/**
 * Joins copies of the progress, such as those of two tabs or two devices. No answer is lost.
 */
export type MergeProgress = {
/**
 * The copies.
 */
copies: Array<string>, };

/**
 * What the reader has to say, which the person should be shown. Each list ends after 100.
 */
export type Messages = {
/**
 * What was skipped or assumed.
 */
notes: Array<string>,
/**
 * The games and boards that could not be read, each with its place and the reason.
 */
errors: Array<string>, };

/**
 * A square such as `f5`, or `pass`.
 */
export type Move = string;

/**
 * A move of one of many games.
 */
export type MoveInGame = {
/**
 * The game's place among them, from 1.
 */
index: number,
/**
 * The move's place among the discs that the game placed, from 1.
 */
number: number,
/**
 * The moves before it, passes included.
 */
ply: number,
/**
 * The move.
 */
move: Move, };

/**
 * A move beside the best one. Scores are for the side that made it.
 */
export type MoveReview = {
/**
 * Its place among the discs that the game placed, from 1.
 */
number: number,
/**
 * Who made it.
 */
side: Side,
/**
 * The move.
 */
move: Move,
/**
 * Its score.
 */
score: Discs,
/**
 * The best move, which is the played one unless another scores more.
 */
best: Move,
/**
 * The best move's score.
 */
best_score: Discs,
/**
 * The difference of the two scores.
 */
loss: Discs,
/**
 * How bad the move was.
 */
grade: Grade,
/**
 * The best play from the position.
 */
best_pv: Array<Move>,
/**
 * The move and the best play after it, if explanations were asked for.
 */
pv?: Array<Move>,
/**
 * What the move does, if that was asked for.
 */
explain?: Facts,
/**
 * What the best move does, if that was asked for.
 */
best_explain?: Facts, } & ({ "kind": "midgame" } | { "kind": "selective",
/**
 * The probability, from 0 to 1, that the true score is the even number nearest to this one.
 */
chance: number, } | { "kind": "wld" } | { "kind": "exact" } | { "kind": "book" });

/**
 * Who made a move in one player's games.
 */
export type Mover = "player" | "opponent";

/**
 * An opening.
 */
export type NamedOpening = {
/**
 * The usual name, and then any others.
 */
names: Array<string>,
/**
 * The usual order of moves.
 */
moves: Array<Move>, };

/**
 * Starts a game.
 */
export type NewGame = {
/**
 * The default is `othello`.
 */
start?: Start,
/**
 * In place of a start: Othello with Black on d4 and e5.
 */
mirrored?: boolean,
/**
 * In place of a start: Othello in which Black has so many corners, up to 4.
 */
handicap?: number,
/**
 * Whether to begin with eight random moves that leave the game level.
 */
xot?: boolean,
/**
 * Each side's time. Without it the game is untimed.
 */
clock?: Clock, };

/**
 * A move and how it went.
 */
export type NextMove = {
/**
 * The move.
 */
move: Move,
/**
 * The games that made it.
 */
games: number,
/**
 * Those won.
 */
wins: number,
/**
 * Those drawn.
 */
draws: number,
/**
 * Those lost.
 */
losses: number,
/**
 * The name of the opening that it leads to.
 */
opening: string | null,
/**
 * Who made it, if a player was asked for.
 */
by?: Mover,
/**
 * The engine's score, if that was asked for.
 */
score?: Discs, };

/**
 * The moves that games made in a position. Results are for its side to move.
 */
export type NextMoves = {
/**
 * All the games. One that is unfinished and states no result counts only here.
 */
games: number,
/**
 * The moves, most played first. A player's own come before those of the opponents.
 */
moves: Array<NextMove>,
/**
 * The games won.
 */
wins: number,
/**
 * The games drawn.
 */
draws: number,
/**
 * The games lost.
 */
losses: number,
/**
 * The squares and the side to move.
 */
board: string,
/**
 * The opening's name.
 */
opening: string | null,
/**
 * The whole name of the player that was asked for.
 */
player?: string,
/**
 * That of the opponent.
 */
against?: string, };

/**
 * A move with its notes. The first node of a game is its start, and has no parent or move.
 */
export type Node = {
/**
 * The index of the node before it.
 */
parent?: number,
/**
 * The move. A pass has a node too.
 */
move?: Move,
/**
 * Its comment.
 */
comment?: string,
/**
 * The verdict on it.
 */
mark?: Mark,
/**
 * Its score in discs, for the side that made it.
 */
score?: number,
/**
 * The time that it took.
 */
seconds?: Seconds, };

/**
 * How one of a player's games began.
 */
export type OpeningLine = {
/**
 * The moves as text.
 */
moves: string,
/**
 * The player's colour.
 */
side: Side,
/**
 * How much it counts beside the others, above 0.
 */
weight: number, };

/**
 * A stated result.
 */
export type Outcome = {
/**
 * Black's discs minus White's.
 */
margin: number,
/**
 * How it came about.
 */
ending: Ending, };

/**
 * A game, and the colour that the player had in it.
 */
export type OwnGame = {
/**
 * The game.
 */
game: Game,
/**
 * The colour.
 */
side: Side, };

/**
 * One of the two players.
 */
export type Participant = {
/**
 * Empty if unknown.
 */
name: string,
/**
 * The time for the whole game.
 */
clock: Clock | null,
/**
 * GGF's extension, which limits the margin of a loss on time.
 */
extension: Seconds | null, };

/**
 * Some games that follow each other in time.
 */
export type Period = {
/**
 * The dates of the first and the last, or else their numbers.
 */
label: string,
/**
 * The games counted.
 */
games: number,
/**
 * The losses in all of them.
 */
losses: LossesByPhase, };

/**
 * The discs lost in one phase of an average game.
 */
export type PhaseLoss = {
/**
 * `opening`, `midgame` or `endgame`.
 */
phase: string,
/**
 * The player's, with recent games counting for more.
 */
player: Discs,
/**
 * That of the other people in the base.
 */
base: Discs | null,
/**
 * `stronger`, `weaker`, or `average` unless the difference is more than chance.
 */
verdict: string | null, };

/**
 * A move that Outflank has made.
 */
export type Played = {
/**
 * The game after it, and after any pass that it forces.
 */
view: GameView,
/**
 * The move, and what it rests on.
 */
analysis: Analysis, };

/**
 * One player's losses. They are sums, so those of several reviews can be added.
 */
export type PlayerTotal = {
/**
 * The name, or the colour of a side that has none.
 */
player: string,
/**
 * The games counted.
 */
games: number,
/**
 * The losses in all of them.
 */
losses: LossesByPhase,
/**
 * For the player that was asked for: whether they improve, and which mistakes recur.
 */
trends?: Trends, };

/**
 * A position, given by the way to it.
 */
export type Position = {
/**
 * The default is `othello`.
 */
start?: Start,
/**
 * The moves from there. Forced passes between them may be left out.
 */
moves?: Array<Move>, };

/**
 * The puzzles that were read.
 */
export type Puzzles = {
/**
 * Those in which there is a move to make, one a line.
 */
text: string,
/**
 * What the reader has to say.
 */
messages: Messages, };

/**
 * Reads the games and boards in a source. A board is a game with no moves.
 */
export type ReadGames = {
/**
 * What to read.
 */
source: Source,
/**
 * How many games to pass over first.
 */
skip?: number,
/**
 * The most games to give. The default is also the limit: 1,000.
 */
count?: number, };

/**
 * Reads the positions of Othello in a source, with any answers that they have. Of a game it takes
 * the last position.
 */
export type ReadPuzzles = {
/**
 * What to read. It may have up to 10,000 positions.
 */
source: Source, };

/**
 * The mistakes and blunders of one kind.
 */
export type Recurrence = {
/**
 * The kind, in words.
 */
kind: string,
/**
 * The games that have one.
 */
games: number,
/**
 * How many there were.
 */
moves: number,
/**
 * What they lost together.
 */
discs: Discs,
/**
 * The one that lost most.
 */
worst: MoveInGame, };

/**
 * Something to tell the person.
 */
export type Remark = {
/**
 * The words.
 */
text: string,
/**
 * Whether the answer was right, if this is the verdict on one.
 */
is_right: boolean | null,
/**
 * A move to show: the right one after an answer that was not the one wanted, or Outflank's.
 */
move: Move | null,
/**
 * Whether it is the first word on a position or a line, and holds until the next such.
 */
is_heading: boolean,
/**
 * Whether it is the last word on a position or a line. What follows is about the next.
 */
is_conclusion: boolean, };

/**
 * What is wrong with a repertoire.
 */
export type RepertoireCheck = {
/**
 * Whose it is.
 */
side: Side,
/**
 * That side's moves that lose 2 discs or more. Each game goes on with the better line.
 */
mistakes: Array<Example>,
/**
 * The common replies that it lacks, likeliest first. Each game goes on with reply and answer.
 */
gaps: Array<Example>, };

/**
 * A reviewed game.
 */
export type Report = {
/**
 * The figures.
 */
review: GameReview,
/**
 * The result, the opening and any moves that were left out, in words.
 */
summary: string,
/**
 * Where the game was decided, in words.
 */
verdict: string | null,
/**
 * The number of the loser's marked move that lost the most, or else of either side's.
 */
costliest_move: number | null,
/**
 * The game with its scores, marks, reasons and better lines.
 */
annotated: Game, };

/**
 * Finds what each move of some games lost, on their main lines. If it is stopped, the reply has
 * what was done.
 */
export type Review = {
/**
 * The games.
 */
games: Array<Game>,
/**
 * Reviews only this player's games, and counts only that player in the totals and puzzles.
 */
player?: string,
/**
 * The plies to look ahead. The default is 18.
 */
depth?: number,
/**
 * The empty squares from which it solves, whatever the depth. The default is 20.
 */
exact?: number,
/**
 * The moves to leave out at the start. The default is 8 in an XOT game, and otherwise 0.
 */
skip?: number,
/**
 * Whether to say what every move and the best one do.
 */
explain?: boolean,
/**
 * Asks for puzzles, which are added to this OBF text. It may be empty.
 */
puzzles?: string, };

/**
 * Like `find_trends`, for games that are given.
 */
export type ReviewTrends = {
/**
 * The games. Those of one date are taken in this order.
 */
games: Array<OwnGame>, };

/**
 * The reviews of some games.
 */
export type Reviews = {
/**
 * One for each game that was begun.
 */
games: Array<Report>,
/**
 * Each player's losses in the games that were finished, those with the most games first.
 */
players: Array<PlayerTotal>,
/**
 * The puzzles that were given, and then the new ones.
 */
puzzles: string | null, };

/**
 * The rules in words.
 */
export type Rules = {
/**
 * The text. The last paragraph is advice.
 */
paragraphs: Array<string>, };

/**
 * A move with its score.
 */
export type ScoredMove = {
/**
 * The move.
 */
move: Move,
/**
 * The final disc margin for the side that plays it.
 */
score: Discs,
/**
 * The expected play, starting with the move. The command line leaves it out.
 */
pv: Array<Move>,
/**
 * What it does, if that was asked for. A pass has `null`, and so has a move of a variant.
 */
explain?: Facts | null, } & ({ "kind": "midgame" } | { "kind": "selective",
/**
 * The probability, from 0 to 1, that the true score is the even number nearest to this one.
 */
chance: number, } | { "kind": "wld" } | { "kind": "exact" } | { "kind": "book" });

/**
 * Finds a player's openings, habits and weak phases. If it is stopped, the reply has what was done.
 */
export type Scout = {
/**
 * The games. It must name a player.
 */
filter: GameFilter,
/**
 * The plies to which each habit is confirmed. The default is 20.
 */
depth?: number,
/**
 * How many of the player's games are reviewed, and of the base's. The default is the most: 150.
 */
reviews?: number, };

/**
 * A player's habits, openings and phases.
 */
export type ScoutReport = {
/**
 * The whole name.
 */
player: string,
/**
 * The games with each colour.
 */
games: BySide<number>,
/**
 * The repeated mistakes, costliest first.
 */
habits: Array<Habit>,
/**
 * The usual openings with each colour.
 */
openings: BySide<Array<Branch>>,
/**
 * The discs lost in each phase of an average game.
 */
phases: Array<PhaseLoss>, };

/**
 * What there is to know of a player, and what can be made of it.
 */
export type Scouted = {
/**
 * The figures.
 */
report: ScoutReport,
/**
 * The games, their years and their results, in words.
 */
overview: string,
/**
 * Each habit of the report, to be shown. The game goes on with the line that punishes it.
 */
examples: Array<Example>,
/**
 * For each colour in which the player has a habit, the lines to learn against them.
 */
repertoire: Array<Game>,
/**
 * For `engine_move`, to open as the player does.
 */
openings: Array<OpeningLine>, };

/**
 * A length of time in seconds.
 */
export type Seconds = number;

/**
 * What a session's engine may use.
 */
export type Setup = {
/**
 * The threads to search on. The default is one for each core.
 */
threads?: number,
/**
 * The mebibytes that the transposition table and the best-first tree may grow to together.
 */
hash_mb?: number,
/**
 * Makes random choices repeatable.
 */
seed?: number, };

/**
 * A colour.
 */
export type Side = "black" | "white";

/**
 * Searches ever deeper, with no book, until the scores are proved or it is stopped. The `kind` of
 * the reply says which.
 */
export type Solve = {
/**
 * The position.
 */
position: Position,
/**
 * How many moves to score. The default is 1, and 100 is always all of them.
 */
top?: number,
/**
 * Whether it is enough to prove who wins.
 */
wld?: boolean, };

/**
 * How far a solve has come.
 */
export type SolveProgress = {
/**
 * The score is at least this.
 */
lower: Discs,
/**
 * The score is at most this.
 */
upper: Discs,
/**
 * The moves finished in the current test of a bound.
 */
moves_done: number,
/**
 * The moves in all.
 */
moves_total: number,
/**
 * The positions visited.
 */
nodes: number,
/**
 * The time taken.
 */
seconds: Seconds, } & ({ "kind": "midgame" } | { "kind": "selective",
/**
 * The probability, from 0 to 1, that the true score is the even number nearest to this one.
 */
chance: number, } | { "kind": "wld" } | { "kind": "exact" } | { "kind": "book" });

/**
 * Whatever a person has pasted or opened, and what it may leave unsaid. It has one of `text`,
 * `bytes` and `files`.
 */
export type Source = {
/**
 * Games or boards in any format, or the name of an opening.
 */
text?: string,
/**
 * The contents of a file of any kind that is read, archives included.
 */
bytes?: Bytes,
/**
 * Several files with their names, read as a folder is. WTHOR's games need that for their names.
 */
files?: Array<[string, Bytes]>,
/**
 * Where moves are played from if their record names no start. The default is `othello`.
 */
start?: Start,
/**
 * The side to move on boards that state none.
 */
side?: Side,
/**
 * What boards of numbers use for an empty square, Black and White, such as `0,1,-1`.
 */
symbols?: string,
/**
 * The WHATWG label of the encoding of `bytes`, such as `shift_jis`.
 */
encoding?: string, };

/**
 * Where a game starts: `othello`, `reversi`, `annexation`, or a board of Othello. A board is the
 * squares a1, b1 and so on to h8 as `X` (Black), `O` and `-`, then a blank and the side to move.
 */
export type Start = string;

/**
 * Starts asking for one side's moves in some opening lines, until each line is played without a
 * mistake.
 */
export type StartDrill = {
/**
 * The person's colour.
 */
side: Side,
/**
 * Takes the main line and the variations of each of these games.
 */
games?: Array<Game>,
/**
 * Takes up to ten of the book's lines from this position.
 */
book?: Position,
/**
 * The stored progress. With it, only what is new or due is asked.
 */
progress?: string,
/**
 * Whether to ask everything all the same.
 */
all?: boolean, };

/**
 * Starts asking for the best move in each position of a source, such as a review's puzzles.
 */
export type StartQuiz = {
/**
 * The positions. Those that come without answers are judged by a search of 2 s.
 */
source: Source,
/**
 * The stored progress. With it, only what is new or due is asked.
 */
progress?: string,
/**
 * Whether to ask everything all the same.
 */
all?: boolean, };

/**
 * Where an exercise stands.
 */
export type Step = {
/**
 * What has happened since the last step, in order.
 */
remarks: Array<Remark>,
/**
 * The game in whose position a move is wanted. There is none at the end.
 */
question: GameView | null,
/**
 * How it has gone so far, in words.
 */
summary: string,
/**
 * The progress that it began with and the answers since, as the text to store.
 */
progress: string, };

/**
 * How many puzzles or lines are ready to be practised.
 */
export type Tally = {
/**
 * Those whose time has come.
 */
due: number,
/**
 * Those with something that has never been asked.
 */
new: number,
/**
 * The others.
 */
resting: number,
/**
 * The same in words.
 */
text: string, };

/**
 * What the reviews of one player's games add up to.
 */
export type Trends = {
/**
 * The later half of the games beside the earlier, in words. It needs four games.
 */
verdict: string | null,
/**
 * The games in a few periods of about equal size, the earliest first.
 */
periods: Array<Period>,
/**
 * The kinds of mistake that two games or more have, costliest first.
 */
mistakes: Array<Recurrence>, };

/**
 * Writes games as the text of one file.
 */
export type WriteGames = {
/**
 * The games.
 */
games: Array<Game>,
/**
 * The format.
 */
format: Format, };

/**
 * The text of a file.
 */
export type Written = {
/**
 * The text.
 */
text: string,
/**
 * How some game was written if not as asked or not whole, in words that follow "saved".
 */
notes: Array<string>, };
