// The screens: xterm.js, sized to the window, on a line to the server.

import { isInClass, LOST, Line, place, sentence } from "./line.js";
import { Tray } from "./tray.js";

const BUTTONS = 7770; // the escape sequence of alea_tui/hosts/remote/buttons.py
const LINK = 7771;
const CLIPBOARD = 52;
const FULL_RESET = "\x1bc";
const CELL = { width: 0.6, height: 1.32 }; // in font sizes, before rounding to pixels
// The first layout that leaves the letters large enough is the one to fill the window with.
const LAYOUTS = [
  { columns: 100, rows: 30, smallestFont: 17 },
  { columns: 80, rows: 24, smallestFont: 13 },
  { columns: 40, rows: 18, smallestFont: 0 },
];
const LARGEST = { columns: 300, rows: 100 };

const byId = (id) => document.getElementById(id);
const early = byId("early");
const box = byId("terminal");
const isTouch = matchMedia("(pointer: coarse)").matches;

document.body.classList.toggle("touch", isTouch);
await document.fonts.load('16px "Alea Mono"').catch(() => {}); // Any other will do.

const terminal = new xterm.Terminal({
  allowProposedApi: true,
  fontFamily: '"Alea Mono", "DejaVu Sans Mono", Menlo, Consolas, monospace',
  rescaleOverlappingGlyphs: true,
  scrollback: 0,
});
terminal.loadAddon(new xterm.CanvasAddon()); // It draws frames and dice with no gaps.
terminal.loadAddon(new xterm.Unicode11Addon());
terminal.unicode.activeVersion = "11";
terminal.open(box);
terminal.textarea.inputMode = "none";
useTheme("alea-dark");
fit();

const line = new Line({
  root: "",
  isTouch,
  size: () => [terminal.cols, terminal.rows],
  opened: () => {},
  write: (bytes) => terminal.write(bytes),
  lost: () => tell(LOST),
  forget() {
    // A tab whose line is lost still shows its last screen, and may have more waiting to be drawn.
    terminal.write(FULL_RESET);
    tray.show({ buttons: [], isTyping: false });
  },
  ended(words, failed) {
    tell(sentence(words) || "Vale! Your games are saved.");
    byId("again").textContent = failed ? "Try again" : "Come back";
    byId("again").href = location.pathname;
    byId("lobby").hidden = !place() || isInClass();
    byId("ways").hidden = false;
    byId("again").focus();
  },
});
const tray = new Tray((text) => line.type(text));

terminal.onData((text) => line.type(text));
terminal.onResize(() => line.report());
terminal.onBell(() => {
  if (document.hidden) document.title = "● Alea";
  else navigator.vibrate?.(60);
});
terminal.attachCustomKeyEventHandler((event) => !isBrowserShortcut(event));
terminal.parser.registerOscHandler(BUTTONS, (text) => {
  showPage(JSON.parse(text));
  return true;
});
terminal.parser.registerOscHandler(LINK, (path) => {
  const link = Object.assign(document.createElement("a"), { href: location.origin + path });
  if (path.includes(".")) link.download = "";
  link.click();
  return true;
});
terminal.parser.registerOscHandler(CLIPBOARD, (text) => {
  const bytes = Uint8Array.from(atob(text.split(";")[1]), (byte) => byte.charCodeAt(0));
  copy(new TextDecoder().decode(bytes));
  return true;
});
tray.followSwipes(box);
new ResizeObserver(fit).observe(box);
box.onclick = () => {
  if (!tray.raiseKeyboard()) terminal.focus();
};
document.onvisibilitychange = () => (document.title = "Alea");
byId("to-plain").onfocus = byId("to-plain").onclick = ({ target }) => {
  target.href = `/plain${place()}`;
};

function showPage(facts) {
  if (!line.isOpen) return;
  byId("notice").hidden = true;
  useTheme(facts.theme);
  tray.show(facts);
  if (early.isConnected) {
    line.type(early.value.replaceAll("\n", "\r"));
    early.remove();
  }
  if (document.activeElement === document.body) terminal.focus();
}

function tell(words) {
  byId("words").textContent = words;
  byId("notice").hidden = false;
}

function useTheme(name) {
  const root = document.documentElement;
  if (root.dataset.theme === name) return;
  root.dataset.theme = name;
  const colour = (name) => getComputedStyle(root).getPropertyValue(name).trim();
  const background = colour("--background");
  terminal.options.theme = { background, cursor: background, foreground: colour("--text") };
}

function fit() {
  const { width, height } = box.getBoundingClientRect();
  const fontFor = ({ columns, rows }) =>
    Math.min(width / columns / CELL.width, height / rows / CELL.height);
  const layout = LAYOUTS.find((layout) => fontFor(layout) >= layout.smallestFont);
  const largest = layout.smallestFont ? Infinity : 18;
  for (let font = Math.floor(Math.min(fontFor(layout), largest) * 2) / 2; font > 3; font -= 0.5) {
    terminal.options.fontSize = font;
    const drawn = box.querySelector(".xterm-screen").getBoundingClientRect();
    const columns = Math.floor((width / drawn.width) * terminal.cols);
    const rows = Math.floor((height / drawn.height) * terminal.rows);
    if (columns >= layout.columns && rows >= layout.rows) {
      terminal.resize(Math.min(columns, LARGEST.columns), Math.min(rows, LARGEST.rows));
      return;
    }
  }
}

// Reloading, zooming, pasting and the like stay as they are on any page, and so does copying.
function isBrowserShortcut({ key, ctrlKey, metaKey, altKey }) {
  const isOurs = key === "u" || (key === "c" && !terminal.hasSelection());
  return /^F\d/.test(key) || metaKey || (ctrlKey && !altKey && !isOurs);
}

function copy(text) {
  if (navigator.clipboard) {
    navigator.clipboard.writeText(text).catch(console.warn);
    return;
  }
  // Without HTTPS there is only the old way.
  const give = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", give);
  document.execCommand("copy");
  document.removeEventListener("copy", give);
}
