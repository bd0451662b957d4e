// How long the engine may search for each question.

export const VERDICT_SECONDS = 3;
export const REVIEW_SECONDS = 5;
// Few, as a finish may be searched for after every move.
export const FINISH_STATES = 50_000;
