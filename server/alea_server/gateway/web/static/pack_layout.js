// The pickers with which a teacher says how a quiz file is to be read.

const [section, columns, template, header, firstRow, answerBy, commas, again] =
  ["layout", "columns", "column", "header", "first-row", "answer_by", "commas", "again"]
    .map((id) => document.getElementById(id));
const SINGLE_ROLES = ["question", "answer", "explanation", "kind", "about"];
// Only what the teacher picks is sent, so that a guess of Alea's never settles its own doubt.
const pickedRoles = new Map();
let pickedHeader = "";

export function layoutQuery() {
  return {
    columns: [...pickedRoles].map(([letter, role]) => `${letter}=${role}`).join(","),
    header: pickedHeader,
    answer_by: answerBy.value,
    commas: commas.value,
  };
}

export function forgetLayout() {
  pickedRoles.clear();
  pickedHeader = answerBy.value = commas.value = "";
  section.hidden = true;
}

export function showLayout(outline) {
  section.hidden = !outline;
  if (!outline) return;
  columns.replaceChildren(...outline.columns.map(columnPicker));
  columns.classList.toggle("headed", outline.has_header === true);
  firstRow.textContent = `Row ${outline.first_row}`;
  header.value = { true: "yes", false: "no" }[outline.has_header] ?? "";
  header.ariaInvalid = outline.unsettled.includes("has_header");
  answerBy.ariaInvalid = outline.unsettled.includes("answer_by");
  answerBy.options[0].text = answerBy.ariaInvalid === "true" ? "Choose…" : "(as Alea finds it)";
}

function columnPicker({ letter, role, cells }) {
  const column = template.content.cloneNode(true);
  const picker = column.querySelector("select");
  column.querySelector("span").textContent = `Column ${letter}`;
  picker.value = role;
  picker.dataset.letter = letter;
  picker.ariaInvalid = !role;
  picker.onchange = () => pickRole(picker);
  column.querySelector("ol").append(...cells.map((text) =>
    Object.assign(document.createElement("li"), { textContent: text, title: text })));
  return column;
}

function pickRole(picker) {
  pickedRoles.set(picker.dataset.letter, picker.value);
  if (!SINGLE_ROLES.includes(picker.value)) return;
  for (const other of columns.querySelectorAll("select")) {
    if (other !== picker && other.value === picker.value) {
      other.value = "";
      other.ariaInvalid = true;
      pickedRoles.delete(other.dataset.letter);
    }
  }
}

export function onLayout({ change, submit }) {
  section.onchange = ({ target }) => {
    target.ariaInvalid = false;
    if (target === header) pickedHeader = header.value;
    change();
  };
  again.onclick = submit;
}
