// A seat's link to the laptop. It knows no game: it shows the fragments it is sent, and sends taps.
//
//   link.send(tap)   adds an id, and resolves to {outcome, text}. The outcome is "done", "already",
//                    "refused" or "unknown", and the text has been shown. With `true` after the tap,
//                    a success is told only to a screen reader.
//   link.say(text)   shows a sentence as a reply is shown.
//   "link:swapped"   is fired on the document after fragments change, with their ids in `detail`.
//   "link:state"     is fired when `link.isConnected` changes, as <html data-link> does.
//
// A control with `data-tap` or `data-sends` is disabled while there is no link. One with
// `data-repeats` may be tapped twice quickly. An element is kept through a swap if its `id`,
// `data-key` or `name` is the same, or if it has none and its place is the same.
"use strict";
const link = (() => {
  // Times are in milliseconds.
  const DOUBLE_TAP = 500;
  const FINGER_PIXELS = 30;
  const RESEND_FOR = 10000;
  const RESEND_PAUSE = 300;
  const TRY_TIME = 4500;
  const RECONNECT_PAUSES = [250, 500, 1000, 2000, 4000];
  const MISSED_HEARTBEATS = 2.4;
  const NO_SEAT = 410;
  const TOO_MANY = 429;
  const SENDERS = "[data-tap], [data-sends]";
  const CONTROLS = `button, a, summary, input, select, textarea, ${SENDERS}`;
  const NOT_CONNECTED = { outcome: "refused", text: "Not connected, so that wasn't done." };
  const TOO_BUSY = { outcome: "refused", text: "The laptop is busy, so that wasn't done. Try again." };
  const UNREADABLE = { outcome: "refused", text: "Keeper couldn't read that, so it wasn't done." };
  const NO_ANSWER = { outcome: "unknown", text: "The laptop didn't answer. Check whether that counted." };
  const ALREADY = { outcome: "already", text: "Already done." };

  const newId = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(12)), (each) => each.toString(16).padStart(2, "0")).join("");
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  function made(name, text, attributes = {}) {
    const element = document.createElement(name);
    element.textContent = text;
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  }

  // Showing the state and replies

  const stateLine = made("div", "", { id: "link-state", role: "alert" });
  const replyLine = made("p", "", { id: "link-reply", role: "status" });
  let state = "connecting";
  let replyTimer;

  function say(text, outcome = "done", isPlainToSee = false) {
    // Success that the page itself shows is said only to a screen reader.
    replyLine.toggleAttribute("data-unseen", outcome === "done" && (isPlainToSee || !text));
    replyLine.textContent = text || (outcome === "done" ? "Done." : "");
    replyLine.dataset.outcome = outcome;
    clearTimeout(replyTimer);
    replyTimer = setTimeout(() => replyLine.replaceChildren(), 2500 + 60 * text.length);
  }

  function enableControls() {
    for (const each of document.querySelectorAll("[data-link-disabled]")) {
      each.removeAttribute("disabled");
      each.removeAttribute("data-link-disabled");
    }
  }

  function disableControls() {
    for (const each of document.querySelectorAll(SENDERS)) {
      if (each.hasAttribute("disabled")) continue;
      each.setAttribute("disabled", "");
      each.setAttribute("data-link-disabled", "");
    }
  }

  function setState(next) {
    if (next === state) return;
    state = document.documentElement.dataset.link = next;
    if (next === "connected") {
      stateLine.replaceChildren();
      enableControls();
    } else if (next === "displaced") {
      const button = made("button", "Play here", { type: "button" });
      button.addEventListener("click", connect);
      stateLine.replaceChildren("Not connected", made("small", "This seat is open in too many other tabs."), button);
      disableControls();
    } else {
      stateLine.replaceChildren("Not connected", made("small", "Trying again. Are you on the laptop's Wi-Fi?"));
      disableControls();
    }
    announce("link:state", next);
  }

  // Swapping fragments in. Elements are changed where they stand, which keeps their focus, scroll and typing.

  let fragments = new Map();
  const shown = new WeakMap();
  // HTML that is read into this document loads none of its pictures.
  const inert = document.implementation.createHTMLDocument();

  function keyOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const isChoice = node.type === "radio" || node.type === "checkbox";
    const name = node.getAttribute("name") && node.getAttribute("name") + (isChoice ? `=${node.value}` : "");
    const heading = node.localName === "details" && node.querySelector("summary")?.firstChild?.textContent;
    return `${node.nodeName} ${node.getAttribute("id") || node.getAttribute("data-key") || name || heading || ""}`;
  }

  function copyAttributes(old, wanted) {
    const isUsers = (name) => name === "open" && old.matches("details, dialog");
    for (const { name } of [...old.attributes]) {
      if (!wanted.hasAttribute(name) && !isUsers(name)) old.removeAttribute(name);
    }
    for (const { name, value, namespaceURI } of wanted.attributes) {
      if (old.getAttribute(name) === value || isUsers(name)) continue;
      if (namespaceURI) old.setAttributeNS(namespaceURI, name, value);
      else old.setAttribute(name, value);
    }
  }

  function update(old, wanted) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
      return;
    }
    const hasNewValue = old.localName === "input" && old.defaultValue !== wanted.defaultValue;
    copyAttributes(old, wanted);
    if (hasNewValue && old !== document.activeElement) old.value = wanted.value;
    // A box that sends shows what the laptop says, even if the tap on it was refused.
    if (old.localName === "input" && old.matches(SENDERS)) old.checked = wanted.checked;
    if (!fragments.has(old.getAttribute("id"))) updateChildren(old, wanted);
  }

  function updateChildren(parent, wanted) {
    const spare = new Map();
    for (const each of parent.childNodes) {
      const key = keyOf(each);
      if (!spare.has(key)) spare.set(key, []);
      spare.get(key).push(each);
    }
    const children = [...wanted.childNodes].map((each) => {
      const old = spare.get(keyOf(each))?.shift();
      if (old) update(old, each);
      return old ?? each;
    });
    for (const each of [...spare.values()].flat()) each.remove();
    let place = parent.firstChild;
    for (const each of children) {
      if (each === place) place = place.nextSibling;
      else parent.insertBefore(each, place);
    }
  }

  function fill(element, html) {
    // Read in the element's own context, so that SVG stays SVG and a row stays a row.
    const wanted = inert.importNode(element, false);
    wanted.innerHTML = html;
    updateChildren(element, wanted);
    shown.set(element, html);
  }

  function swapIn(latest) {
    const gone = [...fragments.keys()].filter((id) => !latest.has(id));
    const focused = document.activeElement;
    const swapped = [];
    fragments = latest;
    for (const id of gone) {
      const element = document.getElementById(id);
      if (element) fill(element, "");
      swapped.push(id);
    }
    // Filling one fragment can bring in the element of another.
    let count;
    do {
      count = swapped.length;
      for (const [id, html] of fragments) {
        const element = document.getElementById(id);
        if (!element || shown.get(element) === html) continue;
        fill(element, html);
        swapped.push(id);
      }
    } while (swapped.length > count);
    if (!swapped.length) return;
    announce("link:swapped", swapped);
    if (focused?.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true });
  }

  const failedPictures = new Set();

  function loadFailedPictures() {
    for (const each of failedPictures) {
      const name = each.localName === "img" ? "src" : "href";
      const address = each.getAttribute(name);
      if (!each.isConnected || !address) continue;
      each.removeAttribute(name);
      each.setAttribute(name, address);
    }
    failedPictures.clear();
  }

  // The stream

  const pageId = newId();
  let stream = null;
  let stamp = "";
  let failures = 0;
  let silenceAllowed = TRY_TIME;
  let streamTimer;

  // The policy is the page's own but for this: under "no-referrer", Safari sends an Origin of "null".
  const post = (path, options) => fetch(path, { method: "POST", referrer: "", referrerPolicy: "strict-origin", ...options });

  function hangUp() {
    clearTimeout(streamTimer);
    stream?.abort();
    stream = null;
  }

  function lose() {
    hangUp();
    setState("lost");
    const wait = RECONNECT_PAUSES[Math.min(failures++, RECONNECT_PAUSES.length - 1)];
    streamTimer = setTimeout(connect, wait * (0.75 + Math.random() / 2));
  }

  function expectWithin(time) {
    clearTimeout(streamTimer);
    streamTimer = setTimeout(lose, time);
  }

  // Reloading brings the laptop's page that says to ask the GM.
  function leave() {
    hangUp();
    setState("withdrawn");
    location.reload();
  }

  function receive(message) {
    if (message.end === "withdrawn") return leave();
    if (message.end) {
      hangUp();
      return setState("displaced");
    }
    if (message.heartbeat) {
      stamp = message.stamp;
      silenceAllowed = message.heartbeat * 1000 * MISSED_HEARTBEATS;
      expectWithin(silenceAllowed);
      loadFailedPictures();
    }
    if (message.all) {
      failures = 0;
      enableControls();
      swapIn(new Map(Object.entries(message.all)));
      setState("connected");
    } else if (message.changed) {
      const merged = new Map([...fragments, ...Object.entries(message.changed)]);
      swapIn(new Map([...merged].filter(([, html]) => html !== null)));
    } else {
      // If this is lost, the laptop ends the stream, and that is noticed.
      post(`here/${pageId}`).catch(() => {});
    }
  }

  async function read(own, old) {
    // The old stream stays until the laptop has the new one, so that it never sees the seat empty.
    const response = await fetch(`stream/${pageId}`, { signal: own.signal, cache: "no-store" }).finally(() => old?.abort());
    if (response.status === NO_SEAT) return leave();
    if (!response.ok) return;
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unread = "";
    for (let part = await reader.read(); !part.done && stream === own; part = await reader.read()) {
      expectWithin(silenceAllowed);
      const events = (unread + decoder.decode(part.value, { stream: true })).split("\n\n");
      unread = events.pop();
      for (const each of events) receive(JSON.parse(each.slice("data: ".length)));
    }
  }

  async function connect() {
    const old = stream;
    const own = (stream = new AbortController());
    expectWithin(TRY_TIME);
    try {
      await read(own, old);
    } catch (error) {
      if (stream === own) console.info("The link to the laptop broke:", error);
    }
    if (stream === own) lose();
  }

  // A phone ends a stream in the background without a word, so coming back always starts another.
  function resync() {
    if (document.hidden) return;
    failures = 0;
    connect();
  }

  // Taps

  const inFlight = new Map();
  let lastClick = null;
  let queue = Promise.resolve();

  // Return the laptop's reply to one try, or null if none came.
  async function tryOnce(body, tapStamp) {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), TRY_TIME);
    try {
      const headers = { "Content-Type": "application/json", "Keeper-Stamp": tapStamp };
      const response = await post("tap", { headers, body, signal: attempt.signal });
      if (response.status === NO_SEAT) leave();
      if (response.status === TOO_MANY) return { outcome: "busy" };
      if (response.status >= 500) return null;
      return response.ok ? await response.json() : UNREADABLE;
    } catch (lost) {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  async function deliver(tap, tapStamp, giveUpAt) {
    const body = JSON.stringify({ ...tap, id: newId() });
    let mayHaveArrived = false;
    // The clock on the wall, because a sleeping phone stops the other, and mustn't wake to send an old tap.
    while (Date.now() < giveUpAt) {
      const reply = await tryOnce(body, tapStamp);
      if (reply?.stamp) stamp = reply.stamp;
      if (!reply || reply.outcome === "waiting") mayHaveArrived = true;
      else if (reply.outcome !== "busy") return { outcome: reply.outcome, text: reply.text };
      await pause(RESEND_PAUSE);
    }
    return mayHaveArrived ? NO_ANSWER : TOO_BUSY;
  }

  function show(reply, isPlainToSee) {
    say(reply.text, reply.outcome, isPlainToSee);
    return reply;
  }

  const asRepeat = (reply) => (reply.outcome === "done" ? ALREADY : reply);

  function send(tap, isPlainToSee = false) {
    if (state !== "connected") return Promise.resolve(show(NOT_CONNECTED));
    const click = lastClick?.isBeingHandled ? lastClick : null;
    const key = JSON.stringify(tap);
    if (inFlight.has(key) && !click?.repeats) return inFlight.get(key).then(asRepeat).then(show);
    const [tapStamp, giveUpAt] = [stamp, Date.now() + RESEND_FOR];
    // One at a time, so that they are done in the order in which they were made.
    const reply = (queue = queue.then(() => deliver(tap, tapStamp, giveUpAt)).then((got) => show(got, isPlainToSee)));
    inFlight.set(key, reply);
    document.documentElement.dataset.sending = "";
    reply.then(() => {
      if (inFlight.get(key) === reply) inFlight.delete(key);
      if (!inFlight.size) delete document.documentElement.dataset.sending;
    });
    if (click) click.reply = reply;
    return reply;
  }

  // A key's click, or a script's, has no place on the screen.
  const isByPointer = (event) => event.detail > 0 || event.clientX > 0;

  function isSecondHalf(event, control) {
    const first = lastClick;
    if (!first || !isByPointer(event) || !isByPointer(first.event) || event.timeStamp - first.event.timeStamp > DOUBLE_TAP) return false;
    const [x, y] = [event.clientX, event.clientY];
    if (Math.hypot(x - first.event.clientX, y - first.event.clientY) > FINGER_PIXELS) return false;
    const isSame = control === first.control && control.textContent === first.words;
    if (isSame) return Boolean(first.reply) && !first.repeats;
    if (!first.controls.has(control)) return true;
    const { left, right, top, bottom } = first.box;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  function guardClick(event) {
    const control = event.target.closest(CONTROLS);
    if (!control) return;
    if (isSecondHalf(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      lastClick.reply?.then(asRepeat).then(show);
      return;
    }
    const click = (lastClick = {
      event,
      control,
      words: control.textContent,
      box: (control.closest("label") ?? control).getBoundingClientRect(),
      controls: new Set(document.querySelectorAll(CONTROLS)),
      repeats: control.hasAttribute("data-repeats"),
      isBeingHandled: true,
    });
    // After the "submit" or "change" that the click may cause.
    setTimeout(() => (click.isBeingHandled = false));
  }

  function start() {
    document.documentElement.dataset.link = state;
    document.body.append(stateLine, replyLine);
    window.addEventListener("click", guardClick, true);
    document.addEventListener("error", ({ target }) => target.matches("img, image") && failedPictures.add(target), true);
    document.addEventListener("visibilitychange", resync);
    window.addEventListener("pageshow", (event) => (event.persisted || state !== "connecting") && resync());
    window.addEventListener("online", resync);
    window.addEventListener("pagehide", hangUp);
    connect();
  }

  // Every script has run by then, so none misses the first swap.
  document.addEventListener("DOMContentLoaded", start);

  return {
    send,
    say,
    get isConnected() {
      return state === "connected";
    },
    // Whether a tap now could be taken for the second half of a double tap.
    get isJustTapped() {
      return Boolean(lastClick) && performance.now() - lastClick.event.timeStamp <= DOUBLE_TAP;
    },
  };
})();
