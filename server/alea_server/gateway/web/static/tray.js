// What a touch screen has in place of a keyboard: buttons, a real text field, and swipes.

const SEQUENCES = {
  enter: "\r", escape: "\x1b", space: " ", tab: "\t", backspace: "\x7f", delete: "\x1b[3~",
  up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D",
  home: "\x1b[H", end: "\x1b[F", pageup: "\x1b[5~", pagedown: "\x1b[6~",
};
const SWIPE_STEP = 28; // pixels for one row

export class Tray {
  #field = document.getElementById("typing");
  #sent = []; // the field's characters, as the server has them

  constructor(type) {
    this.type = type;
    this.#field.oninput = () => this.#sendEdit();
    this.#field.onkeydown = (event) => {
      const name = event.key.toLowerCase().replace("arrow", "");
      const erasesOlderText = name === "backspace" && !this.#field.value;
      if (event.isComposing) return;
      if (erasesOlderText || ["enter", "escape", "up", "down"].includes(name)) this.#press(name);
    };
  }

  show({ buttons, isTyping }) {
    this.#fill("choices", buttons.filter(({ isChoice }) => isChoice));
    this.#fill("keys", buttons.filter(({ isChoice }) => !isChoice));
    if (this.#field.hidden === isTyping) {
      this.#field.hidden = !isTyping;
      this.raiseKeyboard();
    }
  }

  // Says whether there is a field. An iPhone obeys only in answer to a tap.
  raiseKeyboard() {
    this.#field.value = "";
    this.#sent = [];
    this.#field.focus();
    return document.activeElement === this.#field;
  }

  followSwipes(element) {
    let from;
    element.ontouchstart = ({ touches }) => (from = touches[0]);
    element.ontouchmove = ({ touches }) => {
      const down = touches[0].clientY - from.clientY;
      if (touches.length === 1 && Math.abs(down) >= SWIPE_STEP) {
        this.type(`\x1b[<${down > 0 ? 64 : 65};2;3M`); // a turn of the mouse's wheel
        from = touches[0];
      }
    };
  }

  // A row that has not changed is left alone, or a finger on its way down would miss.
  #fill(id, buttons) {
    const row = document.getElementById(id);
    if (row.dataset.shown === JSON.stringify(buttons)) return;
    row.dataset.shown = JSON.stringify(buttons);
    row.replaceChildren(...buttons.map((button) => this.#button(button)));
  }

  #button({ key, label, isChoice }) {
    const button = document.createElement("button");
    button.textContent = label;
    button.classList.toggle("choice", isChoice);
    button.onmousedown = (event) => event.preventDefault(); // The keyboard stays where it is.
    button.onclick = () => this.#press(key);
    return button;
  }

  #press(name) {
    this.type(SEQUENCES[name] ?? name);
    this.#field.value = "";
    this.#sent = [];
  }

  // A phone's keyboard changes whole words, and does not say which keys were pressed.
  #sendEdit() {
    const now = [...this.#field.value];
    let same = 0;
    while (same < now.length && now[same] === this.#sent[same]) same++;
    this.type(SEQUENCES.backspace.repeat(this.#sent.length - same) + now.slice(same).join(""));
    this.#sent = now;
  }
}
