// Chat, news and countdowns.

import {byId, make} from "./dom.js";

const Channel = {chat: 0, notice: 1, countdown: 2};
const MOST_LINES = 200;

const log = byId("chat");
let room = "";
/** @type {Element[]} The lines that have come since the last frame. */
let fresh = [];
let isAtEnd = true;

const keepAtEnd = () => isAtEnd && log.scrollTo(0, log.scrollHeight);
log.onscroll = () => (isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20);
new ResizeObserver(keepAtEnd).observe(log);

/** @type {(channel: number, text: string) => void} */
export function say(channel, text) {
  if (channel === Channel.countdown) {
    const [, words = "", count = text] = /^(.* )(\d+)\.*$/.exec(text) || [];
    const sign = make("p", "", words, make("b", "", count));
    byId("countdown").replaceChildren(sign);
    setTimeout(() => sign.remove(), words ? 1500 : 600);
    return;
  }
  const [, speaker = "", said = text] = (channel === Channel.chat && /^(\S+ )([^]*)/.exec(text)) || [];
  const line = make("p", speaker ? "" : "news", make("b", "", speaker), make("bdi", "", said.trim()));
  fresh.push(log.appendChild(line));
  if (log.children.length > MOST_LINES) log.children[0].remove();
  keepAtEnd();
}

/**
 * Call it for each frame. What was said in one place stays there, but a new place's news comes before its
 * first frame.
 * @param {string} opening
 */
export function noteRoom(opening) {
  const next = opening.replace(/^\w+ /, "");
  if (next !== room) {
    [...log.children].filter((line) => !fresh.includes(line)).forEach((line) => line.remove());
    isAtEnd = true;
  }
  room = next;
  fresh = [];
}
