// One connection to the server, from its greeting to its end.

import {emptyFrame, emptyScene, readFrame, readScene} from "./frames.js";
import {visitSecret} from "./memory.js";
import {Reader, Splitter, encoder, message} from "./wire.js";

const PROTOCOL = "page-1";
export const Up = {hello: 1, key: 2, tap: 32, answer: 33, back: 34, ping: 35, visit: 36, point: 37};
const Down = {frame: 2, text: 3, goodbye: 4, seat: 5, remember: 6, scene: 32};
/** By a Goodbye's number. */
const GOODBYES = /** @type {const} */ (["dropped", "refused", "dropped", "lost"]);

// In milliseconds.
const LONGEST_GREETING = 10000;
const LONGEST_ANSWER = 2000;
const LONGEST_PONG = 5000;

/**
 * @typedef {import("./frames.js").Frame} Frame
 * @typedef {import("./frames.js").Scene} Scene
 * @typedef {{opening: string, password: string, name: string, key: string}} Hello
 * @typedef {"lost" | "refused" | "dropped" | "password" | "outdated"} Ending
 *   Only "lost" is worth another try unasked.
 * @typedef {object} Listener
 * @property {(frame: Frame, scene: Scene) => void} show
 * @property {(channel: number, text: string) => void} say
 * @property {(name: string, key: string) => void} remember
 * @property {(ending: Ending, why: string) => void} end
 */

export class Link {
  /**
   * @param {Hello} hello
   * @param {Listener} listener
   */
  constructor(hello, listener) {
    this.hello = hello;
    this.listener = listener;
    this.frame = emptyFrame();
    this.scene = emptyScene();
    /** The seat's token. */
    this.token = "";
    this.hasShown = false;
    /** @type {"greeting" | "password" | "switching" | "messages"} */
    this.stage = "greeting";
    this.greeting = "";
    this.decoder = new TextDecoder();
    this.splitter = new Splitter();
    this.deadline = setTimeout(() => this.end("lost"), LONGEST_GREETING);

    this.socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = (event) => this.receive(new Uint8Array(event.data));
    this.socket.onclose = () => this.noteClosed();
  }

  /**
   * What cannot go now is dropped: it was meant for a game that may have moved on.
   * @param {(number | string)[]} fields
   */
  send(fields) {
    if (!this.hasShown || this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(message(fields));
    this.deadline = this.deadline || setTimeout(() => {
      this.deadline = 0;
      this.check();
    }, LONGEST_ANSWER);
    return true;
  }

  /** A phone that has slept, or changed networks, may hold a dead socket for minutes. */
  check() {
    if (this.deadline) return;
    this.deadline = setTimeout(() => this.end("lost"), LONGEST_PONG);
    this.send([Up.ping]);
  }

  close() {
    clearTimeout(this.deadline);
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  /** @param {Ending} ending */
  end(ending, why = "") {
    this.close();
    this.listener.end(ending, why);
  }

  noteClosed() {
    const why = this.greeting.trim().split("\n").pop() || "";
    if (this.stage === "messages" || !why || !this.greeting.endsWith("\n")) {
      this.end("lost");
    } else if (why.startsWith("Unknown protocol")) {
      this.end("outdated", "The server has been upgraded. Reload this page.");
    } else {
      this.end(this.stage === "password" && /password/i.test(why) ? "password" : "dropped", why);
    }
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    if (this.stage !== "messages") {
      const end = bytes.indexOf(0);
      if (end < 0) {
        this.greeting += this.decoder.decode(bytes, {stream: true});
        this.answerGreeting();
        return;
      }
      this.stage = "messages";
      bytes = bytes.subarray(end + 1);
    }
    clearTimeout(this.deadline);
    this.deadline = 0;
    for (const wire of this.splitter.feed(bytes)) {
      if (this.socket.onmessage) this.take(wire);
    }
  }

  // Nothing is said before a prompt, since a server with a password would count it as a guess.
  answerGreeting() {
    const {opening, password, name, key} = this.hello;
    if (this.stage !== "switching" && this.greeting.includes("warren> ")) {
      this.stage = "switching";
      this.socket.send(encoder.encode(`client-remembers ${name} ${key}\nprotocol ${PROTOCOL}\n`));
      this.socket.send(message([Up.visit, visitSecret()]));
      this.socket.send(message([Up.hello, 1, "", opening, 1]));
    } else if (this.stage === "greeting" && this.greeting.endsWith("Password: ")) {
      this.stage = "password";
      this.greeting = "";
      if (password) {
        this.socket.send(encoder.encode(`${password}\n`));
      } else {
        this.end("password");
      }
    }
  }

  /** @param {Reader} wire */
  take(wire) {
    switch (wire.byte()) {
      case Down.frame:
        this.frame = readFrame(new Reader(wire.bytes()), this.frame);
        this.hasShown = true;
        this.listener.show(this.frame, this.scene);
        break;
      case Down.scene: this.scene = readScene(wire); break;
      case Down.seat: this.token = wire.text(); break;
      case Down.text: this.listener.say(wire.number(), wire.text()); break;
      case Down.remember: this.listener.remember(wire.text(), wire.text()); break;
      case Down.goodbye: this.end(GOODBYES[wire.number()], wire.text()); break;
    }
  }
}
