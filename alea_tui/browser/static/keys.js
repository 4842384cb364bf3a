// The terminal's keys. A control lists its own in data-key, and the arrows move among [data-row].

const NAMES = { " ": "space", arrowleft: "left", arrowright: "right", arrowup: "up", arrowdown: "down" };

export function onKey(use) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const name = nameOf(event);
    const target = event.target;
    const dialog = document.querySelector("dialog[open]");
    const isTyping = target.matches("input:not([type=radio]), select, textarea");
    if (isTyping && !(dialog && name === "escape")) {
      if (name === "escape") document.querySelector("main").focus({ preventScroll: true });
      return;
    }
    if (isTheBrowsers(target, name)) {
      const wouldTapAgain = event.repeat && name === "enter" && !("repeats" in target.dataset);
      if (wouldTapAgain) event.preventDefault();
      return;
    }
    const menu = document.querySelector("details.more[open]");
    if (menu && !dialog && name === "escape") {
      menu.open = false;
      menu.querySelector("summary").focus();
      return;
    }
    const control = find(name, dialog ?? document);
    if (control) {
      event.preventDefault();
      if (!event.repeat || "repeats" in control.dataset) use(control);
    } else if (!dialog && (name === "up" || name === "down")) {
      moveAmongRows(event, name === "down" ? 1 : -1);
    }
  });
}

// A letter of another alphabet counts as the one in its place, as it does in the terminal.
function nameOf({ key = "", code }) {
  const name = key.toLowerCase();
  if (/^\p{L}$/u.test(name) && !/[a-z]/.test(name) && /^Key/.test(code)) return code[3].toLowerCase();
  return NAMES[name] ?? name;
}

function isTheBrowsers(target, name) {
  if (target.type === "radio" && ["left", "right", "up", "down", "space", "enter"].includes(name)) return true;
  return target.matches("button, a, summary") && ["enter", "space"].includes(name);
}

// A key for a row's action is for the row that has the focus, or else for the first.
function find(name, scope) {
  const row = document.activeElement.closest("[data-row]") ?? scope.querySelector("[data-row]");
  const found = [...scope.querySelectorAll(`[data-key~="${CSS.escape(name)}"]:not(:disabled)`)]
    .filter((control) => [row, null].includes(control.closest("[data-row]")));
  // An answer or a move may have a letter that is otherwise Chat's or Leave's.
  return found.find((control) => control.closest("#main, #dock")) ?? found[0];
}

function moveAmongRows(event, by) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const at = rows.indexOf(document.activeElement.closest("[data-row]"));
  const row = rows[Math.max(at + by, 0)];
  if (row) {
    event.preventDefault();
    row.focus();
  }
}
