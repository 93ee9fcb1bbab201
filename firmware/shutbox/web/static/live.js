// Follows a value on the server, and finds the server again whenever it comes back.

import { whenChanged } from "./dom.js";

const SILENCE = 40000; // the server repeats itself every 15 s
const LONGEST_PAUSE = 4000;

// `onValue` is also told whether the value is the first on a new connection.
export function live(path, onValue, onLost) {
  let pause = 250;
  let drop = null; // gives up the connection, if there is one

  function connect() {
    const address = new URL(path, location.href.replace("http", "ws"));
    address.searchParams.set("lang", document.documentElement.lang); // not every browser names one for a socket
    const socket = new WebSocket(address.href);
    let watchdog = setTimeout(lose, SILENCE);
    let first = true;

    function lose() {
      drop = null;
      clearTimeout(watchdog);
      socket.onmessage = socket.onclose = null;
      socket.close();
      onLost();
      // Unevenly, so that a room full of phones does not return all at once.
      setTimeout(connect, pause * (0.5 + Math.random()));
      pause = Math.min(2 * pause, LONGEST_PAUSE);
    }

    drop = lose;
    socket.onclose = lose;
    socket.onmessage = (message) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lose, SILENCE);
      pause = 250;
      onValue(JSON.parse(message.data), first);
      first = false;
    };
  }

  // A phone that has slept holds a dead socket that looks alive, and an old game with it.
  const wake = () => document.hidden || (drop && drop());
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
}

const followers = [];
let latest;

// Follows the box's table. All callers on a page share one connection.
export function followTable(onTable, onLost = () => {}) {
  if (!followers.length) {
    const heard = (table, first) => {
      latest = table;
      for (const follower of followers) follower.onTable(table, first);
    };
    live("/api/live", heard, () => followers.forEach((follower) => follower.onLost()));
  }
  followers.push({ onTable, onLost });
  if (latest) onTable(latest, true);
}

// Calls `reload` at first, and again whenever the records may have changed or it has failed.
// `isCurrent()` turns false once a later call has begun, so that a slow answer can be dropped.
export function onRecordsChange(reload) {
  let calls = 0;
  async function load() {
    const call = ++calls;
    const isCurrent = () => call === calls;
    try {
      await reload(isCurrent);
    } catch (error) {
      if (!("status" in error)) throw error;
      setTimeout(() => isCurrent() && load(), LONGEST_PAUSE);
    }
  }
  const changed = whenChanged(load);
  followTable((table) => changed(table.records));
}
