// What every page shares, the projector's too: a tap or a form acts once, and Back is safe.
(() => {
  const on = (name, handler) => addEventListener(name, handler, true); // before the listeners of any other file

  // A press acts only on what was on screen when it was made. A busy device delivers it late, so it is judged by its
  // own time against the last change of #stage. A stage that is redrawn with the same data-turn has not changed.
  const GLANCE = 350; // milliseconds; nobody has read a new screen sooner
  const stage = () => document.querySelector("#stage") ?? document.querySelector("#puzzle");
  const turnOf = (node) => node?.dataset.turn ?? node;
  let turn = turnOf(stage());
  let changed = performance.getEntriesByType("navigation")[0]?.responseEnd ?? 0;
  let pressed = 0; // when the finger or the button last went down
  let lastTap = Infinity;
  let lastKey;

  on("htmx:afterSwap", () => {
    if (turnOf(stage()) === turn) return;
    [turn, changed] = [turnOf(stage()), new Event("now").timeStamp];
    document.querySelector(".controls")?.animate({ pointerEvents: ["none", "none"] }, 400); // as card.css does for #stage
  });

  function drop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  on("pointerdown", (event) => (pressed = event.timeStamp));
  on("click", (event) => {
    if (!stage() || !event.target.closest("#stage, #puzzle, .controls")) return;
    if (!(event.isTrusted && event.detail)) return event.timeStamp < changed && drop(event); // by a key or a script
    const endsDoubleClick = event.detail > 1 && lastTap < changed && event.pointerType === "mouse";
    if ((pressed || event.timeStamp) < changed + GLANCE || endsDoubleClick) drop(event);
    else lastTap = event.timeStamp;
  });
  on("keydown", (event) => {
    const typing = event.target.closest("input:not([type=radio], [type=checkbox]), select, textarea");
    if (!stage() || typing || event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab") return;
    // On the room's screen, a key may have brought this very page.
    const again = lastKey ? event.key === lastKey : document.querySelector(".controls");
    const bounce = Number(stage().dataset.bounce ?? GLANCE); // longer where a stray press would show a room the answer
    if (event.timeStamp < changed + (again ? bounce : 0)) drop(event);
    else lastKey = event.key;
  });

  // A form that is under way is not sent again. Nothing tells a page that its load was stopped, so it gives up in time.
  const PATIENCE = 30000;
  const underWay = new WeakMap();
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return; // htmx looks after its own
    if (Date.now() - underWay.get(event.target) < PATIENCE) event.preventDefault();
    else underWay.set(event.target, Date.now());
  });

  // Over plain HTTP, Safari keeps a page for Back although it is marked no-store. It may be the last user's.
  on("pagehide", (event) => event.persisted && (document.documentElement.hidden = true));
  on("pageshow", (event) => event.persisted && location.replace(location.href.split("#")[0]));
})();
