// The room's screen: keys and clickers, tiles as large as will fit, and full screen. The page works without this.
(() => {
  const KEYS = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
  const SMALLEST_TILE = 36; // pixels; a phone scrolls instead
  const MARGIN = 10; // of felt beside the tiles
  const root = document.documentElement;

  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=checkbox]), select, textarea");
    if (event.ctrlKey || event.metaKey || event.altKey || typing) return;
    if (event.key === " " && event.target.closest("button, summary, input")) return; // Space presses what has the focus
    const control = KEYS[event.key] && document.querySelector(`[data-key="${KEYS[event.key]}"]`);
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.click();
  });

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
