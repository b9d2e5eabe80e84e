// A live round's keys, its show of hands, and polling through a dropped connection. The pages work without this.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler) => addEventListener(name, handler, true); // before the listeners of other files
  const isPoll = (event) => event.detail.requestConfig?.elt.matches("[data-poll]");
  const PATIENCE = 3; // polls that may fail before it is worth saying
  let failures = 0;

  on("keydown", (event) => {
    if (!$(".room") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "a" && !event.repeat) $('[data-key="a"]')?.click();
  });

  // A tap on an answer counts one more hand. Without this it only leads to the answer's box.
  addEventListener("click", (event) => {
    const box = event.target.closest(".show-of-hands label")?.control;
    if (!box) return;
    event.preventDefault();
    box.stepUp();
  });
  on("toggle", () => dispatchEvent(new Event("resize"))); // the tiles make room

  // The welcome from joining makes way for the first hand.
  on("htmx:afterSwap", () => $("#puzzle") && $("main > .message.success")?.remove());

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
})();
