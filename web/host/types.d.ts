import type { Commands, Event, Source } from "../../api/types.d.ts";

export type Name = keyof Commands;

/** How a command is watched and ended. */
export type RunOptions = {
  /** Is given each of its events. */
  onEvent?: ((event: Event) => void) | undefined;
  /** Abandons it. The call rejects at once with the signal's reason, and no more events come. */
  signal?: AbortSignal | undefined;
  /** Ends it early. The call resolves with what has been found so far. */
  stop?: AbortSignal | undefined;
};

/** The way to one session of the api, which runs one command at a time. */
export type Channel = {
  /** Starts the command in this JSON. */
  send(command: string): void;
  /** Stops the command that was sent last, if it is still running. */
  stop(): void;
  /** Ends the session. */
  close(): void;
};

/** What a channel tells its owner. */
export type Listener = {
  /** Gets a command's events, and then `{"reply": ...}` or `{"refused": "why"}`, as JSON. */
  onMessage(json: string): void;
  /** The session has gone, or never started. */
  onLoss(why: Error): void;
};

export type LaneName = "rules" | "quick" | "search" | "review" | "base" | "practice";

export type Status = "loading" | "ready" | "unreachable";

/** Something that the server was started with. */
export type Input = { name: string; source: Source };

/** Where the sessions run: in the server, or in the browser's workers. */
export type Backend = {
  kind: "server" | "browser";
  /** How many reviews run side by side. */
  reviewers: number;
  /** Starts connecting, and from then on reports each change. */
  start(onStatus: (status: Status) => void): void;
  /**
   * A new session, which takes commands even before it is connected. If its lane has `others`, it
   * gets one thread: with several games under way, the cores are better spent on a game each.
   */
  open(lane: LaneName, listener: Listener, others: number): Channel;
  inputs(): Promise<Input[]>;
};
