// The clock of a sprint, a test or a live question. It only shows the time: the server keeps it.
// Its face has data-time-left, in milliseconds; data-minutes to show m:ss; and data-reloads to load the page at 0.
(() => {
  function tick() {
    const face = document.querySelector("[data-time-left]");
    if (!face || face.ended) return;
    face.ends ??= Date.now() + Number(face.dataset.timeLeft); // unlike performance.now(), it runs while a phone sleeps
    const seconds = Math.max(0, Math.ceil((face.ends - Date.now()) / 1000));
    const withMinutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    face.textContent = "minutes" in face.dataset ? withMinutes : seconds;
    face.ended = !seconds;
    if (face.ended && "reloads" in face.dataset) location.replace(location.pathname);
  }
  document.addEventListener("htmx:afterSwap", tick);
  setInterval(tick, 100);
  tick();
})();
