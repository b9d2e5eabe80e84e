// Copying a link, and a test's clock, which only shows the time: the server keeps it.
(() => {
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      const field = document.querySelector(button.dataset.copy);
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
      } catch {
        if (!document.execCommand("copy")) return; // plain HTTP has no clipboard object
      }
      button.textContent = document.querySelector("#announce").textContent = button.dataset.copied;
    });
  }

  let ticking;
  function startClock() {
    clearInterval(ticking);
    const face = document.querySelector("[data-time-left]");
    if (!face) return;
    const end = Date.now() + Number(face.dataset.timeLeft); // unlike performance.now(), it runs while a phone sleeps
    const tick = () => {
      const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      face.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (seconds) return;
      clearInterval(ticking);
      location.replace(location.pathname);
    };
    ticking = setInterval(tick, 250);
    tick();
  }
  document.addEventListener("htmx:afterSwap", startClock);
  startClock();
})();
