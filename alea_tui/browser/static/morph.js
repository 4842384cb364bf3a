// Changes an element's content into new HTML, and leaves alone whatever is the same. So a field
// keeps its text and the focus, a list its scrolling, and a die does not tumble twice.

export function morph(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  morphChildren(element, wanted.content);
}

// A node with a key is only ever itself: a button never turns into one that does something else.
const keyOf = (node) => node.id || node.dataset?.row || node.dataset?.do || "";
const isSame = (old, wanted) => old.nodeName === wanted.nodeName && keyOf(old) === keyOf(wanted);

function morphChildren(parent, wantedParent) {
  let next = parent.firstChild;
  for (const wanted of [...wantedParent.childNodes]) {
    let old = next;
    while (old && keyOf(wanted) && !isSame(old, wanted)) old = old.nextSibling;
    if (old && isSame(old, wanted)) {
      removeFrom(next, old); // To move `old` instead would take the focus from it.
      next = old.nextSibling;
      morphNode(old, wanted);
    } else {
      parent.insertBefore(wanted, next);
    }
  }
  removeFrom(next, null);
}

function removeFrom(first, end) {
  while (first !== end) {
    const node = first;
    first = first.nextSibling;
    node.remove();
  }
}

function morphNode(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return;
  }
  const isNews = serversValue(old) !== serversValue(wanted); // Or else the person may be ahead.
  for (const name of old.getAttributeNames()) {
    const isThePersons = name === "open"; // They have unfolded it.
    if (!wanted.hasAttribute(name) && !isThePersons) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, wanted);
  if (isNews && old.closest("form[data-live]")) showServersValue(old);
}

const serversValue = (field) => [field.getAttribute("value"), field.defaultChecked, field.defaultSelected].join();

function showServersValue(field) {
  if (field.type === "radio") field.checked = field.defaultChecked;
  else if (field.nodeName === "OPTION") field.selected = field.defaultSelected;
  else if (field.nodeName === "INPUT" && field !== document.activeElement) field.value = field.defaultValue;
}
