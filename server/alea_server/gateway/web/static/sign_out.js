// When somebody signs out, every page of this browser forgets them, even one whose line has ended.

const otherTabs = new BroadcastChannel("alea-sign-out");

export function announceSignOut(farewell) {
  otherTabs.postMessage(farewell);
}

export function onSignOut(forget) {
  otherTabs.onmessage = ({ data }) => forget(data);
  // A page that the browser kept for its Back button has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) location.reload();
  });
}
