/** The engine would not run a command. The message says why, in words for a person. */
export class Refused extends Error {
  /** @override */
  name = "Refused";
}

/** The engine could not be reached, or has gone. The same command may work later. */
export class Unreachable extends Error {
  /** @override */
  name = "Unreachable";
}
