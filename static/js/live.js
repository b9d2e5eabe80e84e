// A live round's countdown, its keys, and polling through a dropped connection. The pages work without this.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => addEventListener(name, handler, true); // before the listeners of other files
  const isPoll = (event) => event.detail.requestConfig?.elt.matches("[data-poll]");
  const BOUNCE = 700; // milliseconds after a step in which a second press of a key is taken for the same one
  const PATIENCE = 3; // polls that may fail before it is worth saying
  let [turn, turned, failures] = [$("#stage").dataset.turn, -BOUNCE, 0];

  on("keydown", (event) => {
    if (!$(".room") || event.ctrlKey || event.metaKey || event.altKey) return;
    if ([" ", "ArrowRight", "PageDown"].includes(event.key) && performance.now() - turned < BOUNCE) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.key.toLowerCase() === "a" && !event.repeat) $('[data-key="a"]')?.click();
  });

  on("htmx:afterSettle", () => {
    if ($("#stage").dataset.turn !== turn) [turn, turned] = [$("#stage").dataset.turn, performance.now()];
  });

  // Either reply may replace the stage, so a poll gives way to an answer or a step.
  on("htmx:beforeRequest", (event) => {
    if (isPoll(event) && $("form.htmx-request")) event.preventDefault();
    if (!isPoll(event) && $("[data-poll]")) htmx.trigger("[data-poll]", "htmx:abort");
  });

  // A poll is sent again in a second anyway, so its failure needs no button.
  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    on(name, (event) => {
      if ([403, 404].includes(event.detail.xhr.status) && $(".room")) location.reload();
      if (isPoll(event)) event.stopPropagation();
      if (isPoll(event) ? ++failures >= PATIENCE : $(".room")) $("#offline").hidden = false;
    });
  }
  on("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) [failures, $("#offline").hidden] = [0, true];
  });

  on("visibilitychange", () => document.hidden || $("[data-poll]")?.dispatchEvent(new Event("wake")));

  // It only shows the time: the server keeps it.
  setInterval(() => {
    const face = $(".countdown");
    if (!face) return;
    face.ends ??= performance.now() + Number(face.dataset.milliseconds);
    face.textContent = Math.max(0, Math.ceil((face.ends - performance.now()) / 1000));
  }, 100);
})();
