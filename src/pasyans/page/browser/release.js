// Where the page's files are.

/** The folder of this release's files. */
export const RELEASE = new URL("../../", import.meta.url);
/** The page's own address: the root of a server, or any folder of a site. */
export const ROOT = new URL("../../", RELEASE);
