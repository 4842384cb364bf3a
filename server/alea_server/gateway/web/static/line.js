// The line to the server, which mends itself. alea_server/gateway/web/websocket.py is the other end.
//
// The page's path is the address, or in plain mode the command, to come in with. The server keeps it
// up to date, so that a reload and a reconnection both lead back to the same seat.

import { announceSignOut, onSignOut } from "./sign_out.js";

const CHECK_MS = 15000;
const ANSWER_MS = 6000;
const LONGEST_WAIT_MS = 5000;
const LONGEST_INPUT = 4000; // characters, which fit the server's largest frame

export const LOST = "The connection is lost. Your game is saved. Reconnecting…";

export const place = () => location.pathname.replace(/^\/plain/, "").replace(/^\/$/, "");

// A pupil is never pointed to the lobby. Only a class's code has five characters.
export const isInClass = () => /^\/join\/\w{5}\b/.test(place());

export class Line {
  #socket = null;
  #timer = 0; // for the next attempt, or for an answer that is due
  #failures = 0;
  #hasOpened = false;
  #hasEnded = false;
  #id = Math.random().toString(36).slice(2); // by which a new socket ends this page's old one

  // `page` has root, opened(), write(bytes), lost(), forget() and
  // ended(words, failed).
  constructor(page) {
    this.page = page;
    this.#connect();
    onSignOut((farewell) => this.#signOut(farewell));
    setInterval(() => this.check(), CHECK_MS);
    for (const event of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => {
        if (!document.hidden) this.#wake();
      });
    }
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  type(text) {
    if (this.isOpen && text) this.#socket.send(new TextEncoder().encode(text.slice(0, LONGEST_INPUT)));
  }

  // Finds out a line that died while the phone slept.
  check() {
    if (this.isOpen) {
      this.#socket.send("{}");
      this.#timer ||= setTimeout(() => this.#lose(), ANSWER_MS);
    }
  }

  #wake() {
    if (this.#socket) this.check();
    else if (!this.#hasEnded) this.#connect();
  }

  #setTimer(job, ms) {
    clearTimeout(this.#timer);
    this.#timer = job ? setTimeout(job, ms) : 0;
  }

  #connect() {
    const url = new URL(`/socket${location.search}`, location.href.replace("http", "ws"));
    if (this.page.root) url.searchParams.set("command", (this.page.root + place()).replaceAll("/", " ").trim());
    else url.searchParams.set("address", location.pathname);
    url.searchParams.set("page", this.#id);
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#setTimer(() => this.#lose(), 2 * ANSWER_MS);
    socket.binaryType = "arraybuffer";
    socket.onclose = () => {
      this.#lose();
      if (!this.#hasOpened) this.#askWhy().catch(console.warn);
    };
    socket.onopen = () => {
      this.#hasOpened = true;
      this.page.opened();
      this.check();
    };
    socket.onmessage = ({ data }) => {
      this.#setTimer();
      if (typeof data === "string") this.#obey(JSON.parse(data));
      else this.page.write(new Uint8Array(data));
    };
  }

  #obey({ command, end, signedOut }) {
    if (command !== undefined) {
      const path = [this.page.root, ...command.split(" ").filter(Boolean)].join("/");
      history.replaceState(null, "", path || "/");
    }
    if (signedOut) {
      const farewell = { words: end.words, place: end.next };
      this.#signOut(farewell);
      announceSignOut(farewell);
    } else if (!end) {
      this.#failures = 0;
    } else if (end.retry) {
      this.#lose();
    } else {
      this.#end(end.words, end.failed);
    }
  }

  // A browser hides why a socket was refused, but a POST meets the same check of its Origin.
  async #askWhy() {
    const answer = await fetch("/socket", { method: "POST" });
    const words = await answer.text();
    if (answer.status === 403 && !this.#hasOpened && !this.#hasEnded) this.#end(words, true);
  }

  #signOut({ words, place }) {
    history.replaceState(null, "", this.page.root + place || "/");
    this.page.forget();
    this.#end(words, false);
  }

  #end(words, failed) {
    this.#hangUp();
    this.#hasEnded = true;
    this.page.ended(words, failed);
  }

  #hangUp() {
    this.#setTimer();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lose() {
    this.#hangUp();
    this.page.lost();
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS);
    this.#setTimer(() => this.#connect(), wait * (1 + Math.random() / 2)); // not all at once
  }
}

// Returns the server's last word as a sentence.
export function sentence(words) {
  const text = words.replace(/^alea: /, "");
  return text.charAt(0).toUpperCase() + text.slice(1);
}
