// Games whose last moves have exact scores, so that no test depends on the evaluation.

/** At move 53 Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6. Moves 51 and 52 lose nothing. */
export const ENDING =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";
/** Perfect play from there, with passes. It ends 33 to 31. */
export const BEST_PLAY = "b3a3a8a2b2a1b1c1";
/** White leads from move 53 to the end, and loses 20 discs at move 54. Black loses 6 at move 55. */
export const NEVER_CLOSE =
  "c4c3f5f6d3g5b2e3f4f3g7b3f2g6g4f1a2c6d6f7g2c5d2h5b7e7h6c2d7h4e2h3h1h8c1a3h2a1a4b1d1b4g3b6e6e1g8h7a7c8d8e8f8a8b5g1b8c7a5a6";
export const AWKWARD_NAME = `</script><b id="bold">O'Hara & ${"son".repeat(30)}`;
