// How long the engine may search for each question.

export const VERDICT_SECONDS = 3;
// In a review, and after a verdict of "not known". It ends as soon as the player turns to something else.
export const LONG_SEARCH_SECONDS = 60;
// Few, as a finish may be searched for after every move.
export const FINISH_STATES = 50_000;
