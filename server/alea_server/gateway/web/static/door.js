// The door of a server that is by invitation. Only a tap sends the code, so no scanner of links uses it up.

const entry = document.getElementById("code");
const refusal = document.getElementById("refusal");
const invitation = location.pathname.match(/^\/invitation\/([\w-]+)/)?.[1];

if (invitation) {
  entry.value = invitation;
  document.getElementById("words").textContent = "You are invited to play Roman dice. Come in with the browser that you mean to play in.";
}

entry.form.onsubmit = async (event) => {
  event.preventDefault();
  refusal.textContent = "";
  try {
    const answer = await fetch("/invitation", { method: "POST", body: entry.value });
    if (!answer.ok) refusal.textContent = await answer.text();
    else location.replace(invitation ? "/" : location.pathname + location.search);
  } catch {
    refusal.textContent = "The server does not answer: try again.";
  }
};
