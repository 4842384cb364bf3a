// Plain mode: real text in a live region, and a real input.

import { isInClass, LOST, Line, place, sentence } from "./line.js";

const MOST_PARAGRAPHS = 1000;

const log = document.getElementById("log");
const entry = document.getElementById("entry");
let decoder;
let early = ""; // lines entered before the line was first open
let hasEnded = false;

const line = new Line({
  root: "/plain",
  opened() {
    decoder = new TextDecoder();
    line.type(early);
    early = null;
  },
  write: (bytes) => add(decoder.decode(bytes, { stream: true })),
  lost() {
    if (log.lastElementChild?.textContent !== LOST) add(LOST);
  },
  forget() {
    log.replaceChildren();
    entry.value = "";
  },
  ended(words) {
    add(`${sentence(words) || "Goodbye."} Press Enter to come back.`);
    hasEnded = true;
    if (words && !isInClass()) history.replaceState(null, "", "/plain");
  },
});

entry.form.onsubmit = (event) => {
  event.preventDefault();
  if (hasEnded) return location.reload();
  if (early !== null) early += `${entry.value}\n`;
  else if (line.isOpen) line.type(`${entry.value}\n`);
  else return add("That is not sent yet: the connection is still lost.");
  add(entry.value, "typed");
  entry.value = "";
  entry.focus();
};

document.getElementById("to-screen").onclick = ({ target }) => {
  target.href = place() || "/";
};

function add(text, kind = "") {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  for (const words of text.split("\n\n").filter((words) => words.trim())) {
    const paragraph = log.appendChild(document.createElement("p"));
    paragraph.className = kind;
    paragraph.textContent = words.replace(/^\n+|\n+$/g, "");
  }
  while (log.children.length > MOST_PARAGRAPHS) log.firstElementChild.remove();
  if (isAtEnd || kind) log.scrollTop = log.scrollHeight;
}
