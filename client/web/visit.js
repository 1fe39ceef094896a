// Keeps the player connected, and in their seat, through as many links as that takes.

import {Link} from "./link.js";
import {keep, keepLogin, keepSeat, recall, tokenFor} from "./memory.js";

// In milliseconds.
const FIRST_PAUSE = 150;
const LONGEST_PAUSE = 4000;

/**
 * @typedef {import("./link.js").Ending} Ending
 * @typedef {Pick<import("./link.js").Listener, "show" | "say">} Display
 * @typedef {(ending: Ending, why: string, offers: import("./frames.js").Link[]) => void} OnEnd
 */

export class Visit {
  /**
   * @param {Display} display
   * @param {OnEnd} onEnd After "lost" it goes on trying. Anything else needs `connect` or `open`.
   */
  constructor(display, onEnd) {
    this.display = display;
    this.onEnd = onEnd;
    /** @type {Link | null} */
    this.link = null;
    this.place = "";
    this.token = "";
    /** @type {string | null} The opening to use if there is no token, or it fails. */
    this.otherwise = "";
    this.pause = FIRST_PAUSE;
    this.retry = 0;
    /** Only a page that once suited the server reloads for a newer one, so it never does that without end. */
    this.hasWorked = false;
  }

  /**
   * @param {string} place An opening. A seat that this browser has there comes first.
   * @param {string | null} otherwise
   */
  open(place, otherwise = place) {
    this.place = place;
    this.otherwise = otherwise;
    this.token = tokenFor(place);
    this.connect();
  }

  disconnect() {
    clearTimeout(this.retry);
    this.retry = 0;
    if (this.link) this.link.close();
    this.link = null;
  }

  connect() {
    this.disconnect();
    const key = recall("key");
    /** @type {Link} */
    const link = new Link({
      opening: this.token ? `resume ${this.token}` : this.otherwise || "",
      password: recall("password"),
      // Without a key it is the token that brings the name back, even from the lost connection.
      name: key || !this.token ? recall("name") : "",
      key,
    }, {
      show: (frame, scene) => {
        this.hasWorked = true;
        this.noteSeat(scene.opening, link.token);
        this.display.show(frame, scene);
      },
      say: this.display.say,
      remember: keepLogin,
      end: (ending, why) => this.noteEnd(link, ending, why),
    });
    this.link = link;
  }

  /** @param {(number | string)[]} fields */
  send(...fields) {
    return this.link !== null && this.link.send(fields);
  }

  hasStopped() {
    return !this.link && !this.retry;
  }

  /** For when the network may have changed. */
  wake() {
    if (this.retry) {
      this.connect();
    } else if (this.link) {
      this.link.check();
    }
  }

  /** @type {(place: string, token: string) => void} */
  noteSeat(place, token) {
    if (place !== this.place || token !== this.token) {
      if (this.token && tokenFor(this.place) === this.token) keepSeat(this.place, "");
      if (token) keepSeat(place, token);
    }
    this.place = place;
    this.token = token;
    // Only these can be opened again without starting a game that nobody asked for.
    this.otherwise = /^(replay|review|edit) /.test(place) ? place : null;
    this.pause = FIRST_PAUSE;
  }

  /** @type {(link: Link, ending: Ending, why: string) => void} */
  noteEnd(link, ending, why) {
    this.link = null;
    if (link.hasShown) this.noteSeat(this.place, link.token);
    const isForNow = /try again/i.test(why);
    if (ending === "refused" && !isForNow && tokenFor(this.place) === this.token) keepSeat(this.place, "");
    if (ending === "refused" && this.token && this.otherwise !== null) {
      this.token = "";
      this.connect();
      return;
    }
    if (ending === "outdated" && this.hasWorked) {
      location.reload();
      return;
    }
    // A limit may turn away a player who is only coming back.
    if (ending === "dropped" && this.token && !link.hasShown && isForNow) ending = "lost";
    if (ending === "password") keep("password", "");
    if (ending === "lost") {
      // At random, so that a restarted server does not get everyone at once.
      this.retry = setTimeout(() => this.connect(), this.pause * (0.5 + Math.random()));
      this.pause = Math.min(this.pause * 1.5, LONGEST_PAUSE);
    }
    this.onEnd(ending, why, link.hasShown ? [] : link.scene.links);
  }
}
