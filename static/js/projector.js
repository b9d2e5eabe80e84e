// The room's screen: keys and clickers, tiles as large as will fit, and full screen. The page works without this.
(() => {
  // Clickers send whatever works a slide show: these to turn, F5 to start it, and a full stop or B to blank the screen.
  const NEXT = [" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"];
  const BACK = ["Backspace", "ArrowLeft", "ArrowUp", "PageUp"];
  const BLANK = [".", "b", "B"];
  const SMALLEST_TILE = 36; // pixels; a phone scrolls instead
  const MARGIN = 10; // of felt beside the tiles
  const root = document.documentElement;

  const blanked = () => root.classList.contains("blanked");
  const toggleBlank = () => root.classList.toggle("blanked");

  function actionOf({ key, target }) {
    if (key === "F5" && document.fullscreenEnabled) return () => root.requestFullscreen();
    if (BLANK.includes(key)) return toggleBlank;
    const way = (NEXT.includes(key) && "next") || (BACK.includes(key) && "back");
    if (!way) return null;
    if (blanked()) return toggleBlank; // so that nothing is revealed unseen
    // Space and Enter press what has the focus.
    if ([" ", "Enter"].includes(key) && target.closest("button, summary, input")) return null;
    if (key === "Enter" && target.closest("a")) return null;
    const control = document.querySelector(`[data-key="${way}"]`);
    return control && (() => control.click());
  }

  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), select, textarea");
    const action = !(event.ctrlKey || event.metaKey || event.altKey || typing) && actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  document.addEventListener("click", () => blanked() && toggleBlank());

  function spills(tile) {
    const [inner, felt] = [tile, tile.closest(".felt")].map((part) => part.getBoundingClientRect());
    return inner.width > 0 && (inner.left < felt.left + MARGIN || inner.right > felt.right - MARGIN);
  }

  const tiles = () => [...document.querySelectorAll("main .felt :is(.tile, .use)")];
  const resize = (width) => root.style.setProperty("--fit", `${Math.floor(width)}px`);
  const overflows = () => root.scrollHeight > innerHeight || root.scrollWidth > innerWidth || tiles().some(spills);

  function rows() {
    const groups = [...document.querySelectorAll("main :is(.hand, .loops) .tiles")];
    return new Set(groups.map((group) => Math.round(group.getBoundingClientRect().top))).size;
  }

  function fit() {
    let [fits, tooWide] = [SMALLEST_TILE, innerHeight / 4];
    while (tooWide - fits > 1) {
      const width = (fits + tooWide) / 2;
      resize(width);
      if (overflows()) tooWide = width;
      else fits = width;
    }
    resize(fits);
    // Slightly smaller tiles read better than a pair left on a row of its own.
    const before = rows();
    for (let width = fits; width >= Math.max(SMALLEST_TILE, fits * 0.85); width -= 2) {
      resize(width);
      if (rows() < before) return;
    }
    resize(fits);
  }
  addEventListener("resize", fit);
  document.addEventListener("htmx:afterSettle", fit);
  fit();

  function offerFullScreen() {
    const button = document.querySelector("#full-screen");
    button.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
    button.onclick = () => root.requestFullscreen();
  }
  document.addEventListener("fullscreenchange", offerFullScreen);
  document.addEventListener("htmx:afterSettle", offerFullScreen);
  offerFullScreen();
})();
