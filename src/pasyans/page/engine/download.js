// Fetches one of the engine's files, over however slow a connection.

// In a tunnel a request may hang rather than fail.
const SILENCE_MS = 20_000;

export class DownloadError extends Error {}

/** @param {URL} address @returns {Promise<ArrayBuffer>} */
export async function download(address) {
  const request = new AbortController();
  const abortIfSilent = () => setTimeout(() => request.abort(), SILENCE_MS);
  let timer = abortIfSilent();
  try {
    const { ok, status, body } = await fetch(address, { signal: request.signal });
    if (!ok || !body) throw new Error(`Status ${status}`);
    const reader = body.getReader();
    const parts = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      clearTimeout(timer);
      timer = abortIfSilent();
    }
    return await new Blob(parts).arrayBuffer();
  } catch (error) {
    throw new DownloadError(`${address}: ${error}`);
  } finally {
    clearTimeout(timer);
  }
}
