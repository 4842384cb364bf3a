// Shows what the server renders, and tells it what the person does. It knows no rule and no game.
// alea_tui/browser/messages.py is the other end. The templates ask for things by attributes:
//
//   data-do     a control's id, which is sent when it is tapped or, on a form, submitted
//   data-text   a text to send with it
//   data-key    the keys that stand for it; with data-repeats, a held key repeats
//   data-live   on a form: each change to a field is sent at once
//   data-clears on a form: its field is emptied once it is sent, unless it is longer than this
//   data-focus  it takes the focus when it appears
//   data-copy   a text to put on the clipboard
//   data-shows  the id of an element, which is scrolled into view when the control is used
//   data-left   seconds, which are counted down

import { onBackOrForward, showAddress } from "./history.js";
import { onKey } from "./keys.js";
import { isInClass, Line, LOST, sentence } from "./line.js";
import { morph } from "./morph.js";

const SUDDEN_MS = 500; // for which a new question or verdict ignores taps and keys
const DOUBLE_TAP_MS = 350; // within which a second tap is taken for a slip
const LONGEST_TEXT = 1000;
const MOST_ANNOUNCEMENTS = 12;
const CONTROLS = "[data-do]:not(form), button";

const byId = (id) => document.getElementById(id);
const [content, dialog, note, notice] = ["content", "dialog", "note", "notice"].map(byId);
const root = document.documentElement;

let version = 0;
let decoder;
let unfinished = "";
let pressed = null; // the control under a finger, and the version, as they were when it came down
let interrupted = null; // what had the focus when the page was covered
let noteTimer = 0;
const pauses = { taps: { until: 0, timer: 0 }, keys: { until: 0, timer: 0 } };

const line = new Line({
  root: "",
  opened() {
    decoder = new TextDecoder();
    unfinished = "";
    const fields = fieldValues(() => true); // The server's new form knows nothing of them.
    if (Object.keys(fields).length) send({ fields });
  },
  write(bytes) {
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
    unfinished = lines.pop();
    for (const text of lines) show(JSON.parse(text));
  },
  lost: () => cover(LOST),
  forget() {
    for (const id of ["top", "main", "side", "dock", "dialog", "announcer", "note"]) byId(id).replaceChildren();
    document.title = "Alea";
  },
  ended(words, failed) {
    cover(sentence(words) || "Vale! Your games are saved.");
    byId("again").textContent = failed ? "Try again" : "Come back";
    byId("again").href = location.pathname;
    byId("lobby").hidden = location.pathname === "/" || isInClass();
    byId("ways").hidden = false;
    byId("again").focus();
  },
});

const send = (message) => line.type(`${JSON.stringify(message)}\n`);
const whole = (text) => text.slice(0, LONGEST_TEXT).replace(/\p{Surrogate}/gu, "");

// From the server

function show(update) {
  const wanting = new Set(document.querySelectorAll("[data-focus]"));
  uncover();
  const hadFocus = document.activeElement;
  version = update.version;
  if (update.looks) {
    const { title, ...attributes } = update.looks;
    document.title = title;
    Object.assign(root.dataset, attributes);
  }
  for (const [id, html] of Object.entries(update.parts ?? {})) morph(byId(id), html);
  if (update.parts) startCountdowns();
  showOrCloseDialog();
  if (update.is_new_place) arrive(hadFocus);
  const asksForFocus = [...document.querySelectorAll("[data-focus]")].findLast((each) => !wanting.has(each));
  if (asksForFocus && !(isWriting(hadFocus) && !dialog.open)) asksForFocus.focus();
  else if (!hadFocus.isConnected) content.focus({ preventScroll: true });
  if (update.address) showAddress(update.address, update.lies_over);
  if (update.is_sudden) for (const kind of ["taps", "keys"]) pause(kind, SUDDEN_MS);
  if (update.note) tell(update.note.text, update.note.tone);
  if (update.rings && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  if (update.link) follow(update.link, update.link.includes(".") ? "" : null);
  if (update.file) follow(URL.createObjectURL(new Blob([update.file[1]])), update.file[0]);
  announce(update.announcements ?? []);
}

function showOrCloseDialog() {
  if (dialog.hasChildNodes() && !dialog.open) dialog.showModal();
  if (!dialog.hasChildNodes() && dialog.open) {
    dialog.close();
    pause("keys", DOUBLE_TAP_MS); // A second Escape would leave the place behind it.
  }
}

const isWriting = (element) => element.isConnected && element.matches("form[data-clears] input") && element.value;

function arrive(hadFocus) {
  hideNote();
  for (const menu of document.querySelectorAll("details.more")) menu.open = false;
  if (hadFocus.isConnected && hadFocus.matches("input")) return; // It may be a line of chat.
  scrollTo(0, 0);
  content.focus({ preventScroll: true });
  announce([document.querySelector("h1")?.textContent ?? ""]);
}

function announce(sentences) {
  const announcer = byId("announcer");
  for (const text of sentences) announcer.appendChild(document.createElement("p")).textContent = text;
  while (announcer.children.length > MOST_ANNOUNCEMENTS) announcer.firstChild.remove();
}

function tell(text, tone) {
  hideNote();
  note.showPopover?.(); // A popover lies even over a dialog.
  note.className = `shown ${tone}`;
  note.textContent = text;
  announce([text]);
  noteTimer = setTimeout(hideNote, 4000 + 60 * text.length);
}

function hideNote() {
  clearTimeout(noteTimer);
  if (note.className) note.hidePopover?.();
  note.className = note.textContent = "";
}

function cover(words) {
  if (notice.hidden) interrupted = document.activeElement;
  dialog.close();
  content.inert = byId("top").inert = true;
  byId("words").textContent = words;
  notice.hidden = false;
}

function uncover() {
  notice.hidden = true;
  content.inert = byId("top").inert = false;
  interrupted?.focus({ preventScroll: true });
  interrupted = null;
}

function follow(href, fileName) {
  const link = Object.assign(document.createElement("a"), { href });
  if (fileName !== null) link.download = fileName;
  link.click();
}

// Clocks

const endings = new WeakMap();

function startCountdowns() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    if (endings.get(clock)?.left === clock.dataset.left) continue;
    endings.set(clock, { left: clock.dataset.left, at: Date.now() + 1000 * clock.dataset.left });
  }
  countDown();
}

function countDown() {
  for (const clock of document.querySelectorAll("[data-left]")) {
    const seconds = Math.max(0, Math.ceil((endings.get(clock).at - Date.now()) / 1000));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", seconds <= 10);
  }
}

setInterval(countDown, 250);

// From the person

function pause(kind, ms) {
  const running = pauses[kind];
  if (performance.now() + ms < running.until) return;
  running.until = performance.now() + ms;
  root.classList.add(`ignores-${kind}`);
  clearTimeout(running.timer);
  running.timer = setTimeout(() => root.classList.remove(`ignores-${kind}`), ms);
}

const isPaused = (kind) => root.classList.contains(`ignores-${kind}`);

function fieldValues(isWanted) {
  const fields = [...document.querySelectorAll("form[data-live] [name]")];
  const chosen = fields.filter((field) => (field.type !== "radio" || field.checked) && isWanted(field));
  return Object.fromEntries(chosen.map((field) => [field.name, whole(field.value)]));
}

function isChanged(field) {
  if (field.type === "radio") return !field.defaultChecked;
  return field.options ? !field.selectedOptions[0]?.defaultSelected : field.value !== field.defaultValue;
}

function use(control, seen, text = control.dataset.text) {
  if (control.getAttribute("aria-disabled") === "true") return;
  hideNote();
  control.closest("details.more")?.removeAttribute("open");
  if (control.dataset.shows) byId(control.dataset.shows).scrollIntoView({ block: "nearest" });
  send({ control: control.dataset.do, version: seen, text, fields: fieldValues(isChanged) });
}

addEventListener("pointerdown", ({ target }) => {
  pressed = { control: isPaused("taps") ? null : target.closest?.(CONTROLS), version };
  for (const menu of document.querySelectorAll("details.more[open]")) menu.open = menu.contains(target);
}, { capture: true });

addEventListener("pointercancel", () => (pressed = null));

addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  const press = event.detail > 0 ? pressed : null; // A key or a screen reader clicks without one.
  pressed = null;
  if (!control) return;
  const isChat = control.closest("form[data-clears]") !== null;
  const isMeant = press ? press.control === control : isChat || !isPaused("keys");
  if (!isMeant) return event.preventDefault();
  if (control.dataset.copy) copy(control.dataset.copy);
  if (control.dataset.do) use(control, press ? press.version : version);
  if (press && !isChat && !("repeats" in control.dataset)) {
    pause("taps", DOUBLE_TAP_MS);
    // Or Space, which rolls, would press this button again.
    if (!dialog.open && document.activeElement === control) content.focus({ preventScroll: true });
  }
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const isChat = "clears" in form.dataset;
  if (!form.dataset.do || !line.isOpen || (isPaused("keys") && !isChat)) return;
  const text = form.elements.text && whole(form.elements.text.value);
  use(form, version, text);
  if (isChat && [...text].length <= Number(form.dataset.clears)) form.reset();
});

addEventListener("input", ({ target }) => {
  if (target.closest("form[data-live]")) {
    send({ fields: fieldValues((field) => field === target || isChanged(field)) });
  }
});

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  send({ control: "no", version });
});

onKey((control) => {
  if (!notice.hidden) return;
  if (control.matches("button, a, summary, [data-do]")) control.click();
  else control.focus();
});

onBackOrForward((address) => (line.isOpen ? send({ address }) : location.reload()));

async function copy(text) {
  const isCopied = await (navigator.clipboard?.writeText(text).then(() => true, () => false) ?? copyWithoutHttps(text));
  if (isCopied) tell("Copied.", "good");
  else tell("This browser would not copy it. Select the text, and copy it by hand.", "bad");
}

function copyWithoutHttps(text) {
  let isGiven = false;
  const give = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    isGiven = true;
  };
  document.addEventListener("copy", give);
  const isDone = document.execCommand("copy");
  document.removeEventListener("copy", give);
  return isDone && isGiven;
}
