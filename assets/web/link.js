// Watches the websocket to the host. When it fails: cover the screen, wait for the host, and reload.
// A reload is the only way back, because a resumed Flet session never draws again and replays old taps.
(() => {
  "use strict";
  const timings = {
    beat: 1000, // from an answered heartbeat to the next
    patience: 8000, // how long the host may take to answer
    wakePatience: 2000, // the same just after a wake, when a dead link is likely
    retry: 500, // between tries to reach the host
    attempt: 3000, // how long one try may take
    ...window.linkTimings,
  };
  const TICK = 250;
  const SLOWEST_BYTES_PER_MS = 100; // a heartbeat may have to queue behind an uploaded file
  const HEARTBEAT = 0x7f; // Flet's own frames start with 0 or 1; see companion/host/web/frames.py
  const FLET_PATCH = 2; // the third byte of a frame that changes the screen
  const NativeSocket = window.WebSocket;
  const address = new URL("ws", document.baseURI).href.replace(/^http/, "ws");

  let socket = null; // the one being watched
  let fletSocket = null;
  let allowances = []; // milliseconds left for each answer the host owes, oldest first
  let nextBeat;
  let down = false;
  let leaving = false;
  let attempt = null;
  let attemptStarted = 0;
  let screenArrived;
  window.firstScreen = new Promise((resolve) => (screenArrived = resolve));

  try {
    sessionStorage.removeItem("_flet_session_id");
  } catch {
    // With storage blocked there is no session to resume.
  }

  // The time in a heartbeat lets the host refuse whatever was held up for longer than this phone waits.
  function heartbeat(patience) {
    const frame = new DataView(new ArrayBuffer(13));
    frame.setUint8(0, HEARTBEAT);
    frame.setFloat64(1, Date.now());
    frame.setUint32(9, patience);
    return frame.buffer;
  }

  function ask(patience = timings.patience) {
    if (down || socket.readyState !== NativeSocket.OPEN) return;
    const allowance = patience + socket.bufferedAmount / SLOWEST_BYTES_PER_MS;
    allowances.push(allowance);
    NativeSocket.prototype.send.call(socket, heartbeat(allowance));
  }

  function answered() {
    allowances.shift();
    // Set from a message and not from a timer, which a background tab would slow to once a minute.
    clearTimeout(nextBeat);
    nextBeat = setTimeout(ask, timings.beat);
  }

  // Waiting is counted in ticks, so time when this phone was itself busy or asleep is not held against the host.
  setInterval(() => {
    allowances = allowances.map((left) => left - TICK);
    if (allowances.some((left) => left < 0)) goDown();
  }, TICK);

  // These listeners come before Flutter's, so they can keep events from it.
  function watch(watched) {
    socket?.close();
    socket = watched;
    allowances = [timings.patience];
    watched.binaryType = "arraybuffer";
    watched.addEventListener("open", () => {
      allowances = [];
      ask();
    });
    watched.addEventListener("message", (event) => {
      const [kind, , action] = new Uint8Array(event.data);
      if (action === FLET_PATCH) screenArrived();
      if (kind !== HEARTBEAT) return;
      event.stopImmediatePropagation();
      answered();
    });
    for (const ending of ["error", "close"]) {
      watched.addEventListener(ending, (event) => {
        event.stopImmediatePropagation();
        if (watched === socket) goDown();
      });
    }
  }

  window.WebSocket = class extends NativeSocket {
    constructor(...details) {
      super(...details);
      if (fletSocket || down) {
        this.close(); // Flet is trying to resume
        goDown();
      } else {
        watch((fletSocket = this));
      }
    }

    send(frame) {
      if (down) return;
      ask();
      super.send(frame);
    }
  };

  function goDown() {
    if (down || leaving) return;
    down = true;
    allowances = [];
    socket.close();
    showCover();
    setInterval(tryHost, timings.retry);
  }

  function showCover() {
    const cover = document.createElement("dialog");
    cover.className = "cover link-down";
    cover.innerHTML = `<h1>Reconnecting…</h1><div class="busy"></div>
      <p>This phone has lost the host, so taps are paused. It comes back by itself.</p>
      <p>Still here? Check the Wi-Fi, and that the host is running. If its address has changed, scan the QR code again.</p>`;
    cover.addEventListener("cancel", (event) => event.preventDefault());
    document.getElementById("loading")?.remove();
    document.body.append(cover);
    cover.showModal?.(); // takes the keyboard too
  }

  // A browser opens one websocket at a time to a host, so a try that hangs must make way for the next.
  function tryHost() {
    if (document.hidden || leaving) return;
    const trying = attempt && attempt.readyState <= NativeSocket.OPEN;
    if (trying && Date.now() - attemptStarted < timings.attempt) return;
    attempt?.close();
    attemptStarted = Date.now();
    const probe = (attempt = new NativeSocket(address));
    probe.onopen = () => probe.send(heartbeat(timings.patience));
    probe.onmessage = async () => {
      probe.close();
      if (await pageAnswers()) reload();
    };
  }

  // Also uses up kept-alive connections that died silently, on which a reload would hang.
  async function pageAnswers() {
    const request = new AbortController();
    setTimeout(() => request.abort(), timings.attempt);
    const options = { method: "HEAD", cache: "no-store", signal: request.signal };
    return (await fetch(location.pathname, options).catch(() => null))?.ok;
  }

  function reload() {
    if (leaving) return;
    leaving = true;
    location.reload();
    setTimeout(() => (leaving = false), timings.patience); // still here: the reload hung
  }

  function wake() {
    if (document.hidden) return;
    if (down) {
      attempt?.close();
      tryHost();
    } else {
      ask(timings.wakePatience);
    }
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  // A page from the back/forward cache has lost its socket, and WebKit never draws it again.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    goDown();
    wake();
  });

  // Until Flet connects, a socket of our own notices a link that fails in the middle of the download.
  watch(new NativeSocket(address));
})();
