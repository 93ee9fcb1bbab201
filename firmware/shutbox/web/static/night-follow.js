// A TV that shows a box or a league turns to the league night by itself, unless told to `?stay`.

import { live } from "./live.js";

export function turnToNights() {
  if (new URLSearchParams(location.search).has("stay")) return;
  const turn = ({ phase }) => {
    const isTv = innerWidth > 900 && innerWidth > innerHeight && innerHeight > 500;
    if (!isTv || (phase !== "signup" && phase !== "playing")) return;
    const asked = new URLSearchParams(location.search); // the language goes along, and all of it comes back
    asked.set("from", location.pathname === "/tv" ? "tv" : "home");
    location.replace(`/night/tv?${asked}`);
  };
  live("/api/night/live", turn, () => {});
}
