// What every page shares, the projector's too: a tap or a form acts once, and Back is safe.
(() => {
  const on = (name, handler) => addEventListener(name, handler, true); // before the listeners of any other file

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
