// Something that cannot be done, with a cause that the page can word in the player's language.

/**
 * @typedef {{reason: string, cause: string, details?: Record<string, string | number>, move?: number,
 *   seconds?: number}} Problem `seconds`: how long the server asks to be left alone
 */

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.cause);
    this.problem = problem;
  }
}

/** The problem that a refusal carries; anything else is a fault of ours, and is thrown on. @param {unknown} error */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}

/** A module that is out of reach is a refusal too. @template Module @param {Promise<Module>} loading */
export const importOrRefuse = (loading) =>
  loading.catch(() => Promise.reject(new Refusal({ reason: "unavailable", cause: "part_not_loaded" })));
