// Checks a quiz pack, keeps it, and lists those kept. A file's words are only ever set as text.

import { forgetLayout, layoutQuery, onLayout, showLayout } from "./pack_layout.js";
import { onSignOut } from "./sign_out.js";

const MOST_BYTES = 4_000_000;
const [file, encoding, status, keep, report, kept] =
  ["file", "encoding", "status", "keep", "report", "kept"].map((id) => document.getElementById(id));
const [, , classCode = ""] = location.pathname.split("/");
const isFromForm = location.hash === "#form"; // It waits in another tab, and takes the new pack.
let latest = 0;

if (classCode) {
  keep.textContent = `Use it in class ${classCode}`;
  Object.assign(document.querySelector("header a"), {
    href: `/join/${classCode}`,
    textContent: "To the class",
  });
} else if (isFromForm) {
  keep.textContent = "Use these questions";
  Object.assign(document.querySelector("header a"), {
    href: "/new-class",
    textContent: "Back to the form",
    onclick: () => close(),
  });
}

// Returns the server's answer, or null if it refuses or a later request has been made.
async function ask(method, query, body) {
  const mine = ++latest;
  let refusal;
  try {
    const response = await fetch(`/uploads?${new URLSearchParams(query)}`, { method, body });
    const text = await response.text();
    if (mine !== latest) return null;
    if (response.ok) {
      const answer = JSON.parse(text);
      list(answer.packs);
      return answer;
    }
    refusal = text;
  } catch {
    refusal = "That did not reach the server. If you have changed the file, choose it again.";
  }
  status.textContent = refusal;
  return null;
}

function list(names) {
  kept.hidden = !names.length;
  kept.querySelector("ul").replaceChildren(...names.map((name) => {
    const [item, remove] = ["li", "button"].map((tag) => document.createElement(tag));
    remove.textContent = "Remove";
    remove.ariaLabel = `Remove ${name}`;
    remove.onclick = async () => {
      if (await ask("DELETE", { name })) status.textContent = `Removed ${name}.`;
    };
    item.append(name, remove);
    return item;
  }));
}

function send(query) {
  const [chosen] = file.files;
  const how = { encoding: encoding.value.trim(), ...layoutQuery() };
  return ask("POST", { name: chosen.name, ...how, ...query }, chosen);
}

async function check() {
  const [chosen] = file.files;
  keep.hidden = report.hidden = true;
  if (!chosen || chosen.size > MOST_BYTES) {
    latest++;
    status.textContent = chosen ? "The file is larger than the limit of 4 MB: split it." : "";
    return;
  }
  status.textContent = "Reading…";
  const answer = await send({});
  if (!answer) return;
  report.textContent = answer.report;
  report.hidden = false;
  keep.hidden = !answer.name;
  showLayout(answer.outline);
  const replaces = answer.packs.includes(answer.name) ? " It replaces your pack of that name." : "";
  if (answer.name) status.textContent = `Does it look right below?${replaces}`;
  else if (answer.outline?.unsettled.length) status.textContent = "Say below how to read it.";
  else status.textContent = "Mend the file, and choose it again.";
}

encoding.onchange = check;
file.onchange = () => {
  forgetLayout();
  check();
};
onLayout({
  // Only what the report has shown may be kept.
  change() {
    latest++;
    keep.hidden = true;
    status.textContent = "Choose “Read it this way” to see the change.";
  },
  async submit() {
    await check();
    status.scrollIntoView();
  },
});
// Or choosing the same file again, once mended, would not count as a change.
file.onclick = () => {
  file.value = "";
  forgetLayout();
  check();
};
keep.onclick = async () => {
  const answer = await send({ keep: classCode });
  if (!answer) return;
  report.textContent = answer.report;
  keep.hidden = true;
  const use = classCode ? ", and the class will be asked it" : "";
  if (answer.name) status.textContent = `Kept as ${answer.name}${use}.`;
  if (answer.name && isFromForm) close();
};
onSignOut(() => location.replace("/packs"));
ask("GET", {});
