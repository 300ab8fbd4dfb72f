// Watches the websocket to the host. When it fails: cover the screen, wait for the host, and reload.
// A reload is the only way back, because a resumed Flet session never draws again and replays old taps.
(() => {
  "use strict";
  const timings = {
    beat: 1000, // from an answered heartbeat to the next
    patience: 8000, // how long the host may take to answer
    wakePatience: 2500, // the same just after a wake, when a dead link is likely
    retry: 700, // between tries to reach the host
    ...window.linkTimings,
  };
  const TICK = 250;
  const HEARTBEAT = 0x7f; // Flet's own frames start with 0 or 1; see companion/host/web/frames.py
  const NativeSocket = window.WebSocket;
  const address = new URL("ws", document.baseURI).href.replace(/^http/, "ws");

  let socket = null;
  let down = false;
  let leaving = false;
  let allowances = []; // milliseconds left for each answer the host owes, oldest first
  let nextBeat;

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

  function isAnswer({ data }) {
    return data.byteLength === 1 && new Uint8Array(data)[0] === HEARTBEAT;
  }

  function ask(patience = timings.patience) {
    if (down || socket?.readyState !== NativeSocket.OPEN) return;
    allowances.push(patience);
    NativeSocket.prototype.send.call(socket, heartbeat(patience));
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

  window.WebSocket = class extends NativeSocket {
    constructor(...details) {
      super(...details);
      if (socket || down) {
        // Flet is trying to resume.
        this.close();
        goDown();
        return;
      }
      socket = this;
      this.binaryType = "arraybuffer";
      allowances.push(timings.patience);
      // These listeners come before Flutter's, so they can keep events from it.
      this.addEventListener("open", () => {
        allowances = [];
        ask();
      });
      this.addEventListener("message", (event) => {
        if (!isAnswer(event)) return;
        event.stopImmediatePropagation();
        answered();
      });
      for (const ending of ["error", "close"]) {
        this.addEventListener(ending, (event) => {
          event.stopImmediatePropagation();
          goDown();
        });
      }
    }

    send(frame) {
      if (down || this !== socket) return;
      ask();
      super.send(frame);
    }
  };

  function goDown() {
    if (down || leaving) return;
    down = true;
    allowances = [];
    socket?.close();
    showCover();
    tryHost();
    setInterval(tryHost, timings.retry);
  }

  function showCover() {
    const cover = document.createElement("dialog");
    cover.id = "link-down";
    cover.className = "cover";
    cover.style.background = "#0C0F16E6";
    cover.innerHTML = `<h1>Reconnecting…</h1><div class="busy"></div>
      <p>This phone has lost the host, so taps are paused. It comes back by itself.</p>
      <p>Still here? Check the Wi-Fi, and that the host is running. If its address has changed, scan the QR code again.</p>`;
    cover.addEventListener("cancel", (event) => event.preventDefault());
    document.body.append(cover);
    cover.showModal?.(); // takes the keyboard too
  }

  // A browser opens one websocket at a time to a host, so a try that hangs must make way for the next.
  let attempt = null;
  let attemptStarted = 0;

  function tryHost() {
    if (document.hidden || leaving) return;
    const trying = attempt && attempt.readyState <= NativeSocket.OPEN;
    if (trying && Date.now() - attemptStarted < timings.wakePatience) return;
    attempt?.close();
    attemptStarted = Date.now();
    const probe = (attempt = new NativeSocket(address));
    probe.binaryType = "arraybuffer";
    probe.onopen = () => probe.send(heartbeat(timings.patience));
    probe.onmessage = reload;
  }

  function reload() {
    leaving = true;
    attempt?.close();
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
  addEventListener("offline", wake);
  // A page from the back/forward cache has lost its socket, and WebKit never draws it again.
  addEventListener("pageshow", (event) => (event.persisted ? reload() : wake()));
  // The link failed while the app was still loading.
  addEventListener("startfailed", goDown);
})();
