// Whether a friend, who is on another network, can open an address.

const PRIVATE_NAME = /^[^.]*$|\.(localhost|local|localdomain|lan|home|internal|intranet|corp|home\.arpa|fritz\.box)$/;
// With the range that providers and private networks share, 100.64 to 100.127.
const PRIVATE_IPV4 =
  /^(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
const PUBLIC_IPV6 = /^\[[23][\da-f]{3}:/;

/** @param {string} hostname as `location` gives it */
export function isPublicHost(hostname) {
  if (hostname.startsWith("[")) return PUBLIC_IPV6.test(hostname);
  const name = hostname.replace(/\.$/, "");
  return !PRIVATE_NAME.test(name) && !PRIVATE_IPV4.test(name);
}
