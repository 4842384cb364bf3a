// Keeps the browser's history in step with the places, so that Back leads to the one below.

let isOurMove = false; // The next popstate comes of our own history.go.
let waiting = null; // an address that came meanwhile

// Each entry holds the addresses that led to it.
const trail = () => history.state?.trail ?? [location.pathname];

export function showAddress(address, liesOver) {
  if (isOurMove) {
    waiting = [address, liesOver];
    return;
  }
  const steps = trail();
  const back = steps.length - 1 - steps.lastIndexOf(address);
  if (!back) return;
  if (steps.includes(address)) {
    isOurMove = true;
    history.go(-back);
  } else if (liesOver || steps.at(-1) === "/") {
    history.pushState({ trail: [...steps, address] }, "", address);
  } else {
    history.replaceState({ trail: [...steps.slice(0, -1), address] }, "", address);
  }
}

export function onBackOrForward(goTo) {
  addEventListener("popstate", () => {
    if (!isOurMove) return goTo(location.pathname);
    isOurMove = false;
    if (waiting) showAddress(...waiting);
    waiting = null;
  });
}
