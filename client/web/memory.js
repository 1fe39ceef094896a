// What this browser keeps between visits.

// One host may have several servers, each under a path of its own.
const PREFIX = `warren:${new URL(".", location.href).pathname}:`;
const MOST_SEATS = 20;

/** @type {Map<string, string>} What the browser has refused to store. It lasts as long as the tab. */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) || localStorage.getItem(PREFIX + name) || "";
  } catch (error) {
    return "";
  }
}

/** @type {(name: string, value: string) => void} */
export function keep(name, value) {
  try {
    unsaved.delete(name);
    if (value) {
      localStorage.setItem(PREFIX + name, value);
    } else {
      localStorage.removeItem(PREFIX + name);
    }
  } catch (error) {
    unsaved.set(name, value);
  }
}

/**
 * A key goes only when its owner logs out or replaces it, since it may be the only one.
 * @type {(name: string, key: string) => void}
 */
export function keepLogin(name, key) {
  keep("name", name);
  if (key || !name) keep("key", key);
}

/** Each is a token and the place that it leads to, the latest first. */
export const seats = () => recall("seats").split("\n").filter(Boolean).map((line) => line.split("\t"));

/** @param {string} place */
export function tokenFor(place) {
  const [token] = seats().find((seat) => seat[1] === place.toLowerCase()) || [""];
  return token;
}

/** @type {(place: string, token: string) => void} An empty token forgets the seat. */
export function keepSeat(place, token) {
  const others = seats().filter((seat) => seat[1] !== place.toLowerCase());
  const all = token ? [[token, place.toLowerCase()], ...others] : others;
  keep("seats", all.slice(0, MOST_SEATS).map((seat) => seat.join("\t")).join("\n"));
}

const FRESH_SECRET = crypto.getRandomValues(new Uint32Array(4)).join();

/** The same for as long as the tab is open, so that a guest's progress outlives a connection. */
export function visitSecret() {
  try {
    sessionStorage[PREFIX] = sessionStorage[PREFIX] || FRESH_SECRET;
    return String(sessionStorage[PREFIX]);
  } catch (error) {
    return FRESH_SECRET;
  }
}
