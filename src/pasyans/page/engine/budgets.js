// How long the engine may search for each question.

export const VERDICT_SECONDS = 3;
// After a verdict of "not known". The player can play on meanwhile, which ends it.
export const LONG_SEARCH_SECONDS = 15;
export const REVIEW_SECONDS = 5;
// Few, as a finish may be searched for after every move.
export const FINISH_STATES = 50_000;
