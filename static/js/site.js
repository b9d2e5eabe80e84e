// Keys, focus, announcements and notices. Every page works without this.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
  const notice = $("#notice");
  let failed; // the last request that can be sent again
  let clock;

  on("keydown", (event) => {
    if (event.key === "Escape") $(".menu")?.removeAttribute("open");
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
    if ($(".intro[open]")) return;
    const answer = /^\d$/.test(event.key) && $(`#pad [data-key="${event.key}"]`);
    const next = event.key === "Enter" && !event.target.closest("a, button, summary") && $("#next");
    const { top, bottom } = $("#puzzle")?.getBoundingClientRect() ?? {};
    if ((!answer && !next) || top > innerHeight || bottom < 0) return; // a lesson's question may be far below
    event.preventDefault();
    if (!event.repeat) (answer || next).click();
  });

  on("click", (event) => event.target.closest(".menu") || $(".menu")?.removeAttribute("open"));
  on("toggle", (event) => event.target.matches(".pad-more [open]") && $(".pad-more [name=answer]").focus(), true);

  // Back from a lesson returns to the feedback that linked to it. A new tab leaves this page's address alone.
  on("click", (event) => {
    const url = event.target.closest("#feedback a:not(#next)") && $("#feedback").dataset.return;
    if (url && !(event.ctrlKey || event.metaKey || event.shiftKey)) history.replaceState(null, "", url);
  });

  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "post") detail.parameters.zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  });

  on("htmx:afterSettle", ({ target }) => {
    notice.hidden = true;
    const said = [...target.querySelectorAll("[data-announce]")].map((part) => part.textContent).join(" ");
    if (said || target.id === "stage") $("#announce").textContent = said;
    if (target.id !== "stage") return;
    ($("#next") ?? $("#question") ?? $("#feedback a"))?.focus({ preventScroll: true });
    if (target.getBoundingClientRect().top < 0) target.scrollIntoView();
    $(".verdict, .pad-more")?.scrollIntoView({ block: "nearest" });
    startClock();
  });

  // htmx shows nothing when a request fails.
  for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    on(name, ({ detail: { xhr, requestConfig } }) => {
      const ours = xhr.getResponseHeader("X-Notice");
      const offer = !ours || xhr.status >= 429 ? "retry" : ours;
      failed = requestConfig;
      notice.hidden = false;
      notice.querySelector("p").textContent = ours ? xhr.responseText : notice.dataset.offline;
      for (const each of notice.querySelectorAll("[data-offer]")) {
        each.hidden = each.dataset.offer !== offer;
        if (!each.hidden && failed.triggeringEvent?.isTrusted) each.focus();
      }
    });
  }

  notice.querySelector("button").addEventListener("click", () => {
    htmx.ajax(failed.verb, failed.path, { source: failed.elt, values: failed.formData });
  });

  // A sprint's clock only shows the time: the server keeps it.
  function startClock() {
    clearInterval(clock);
    const face = $(".clock");
    if (!face) return;
    const end = performance.now() + Number(face.dataset.milliseconds);
    clock = setInterval(() => {
      const left = end - performance.now();
      face.textContent = Math.max(0, Math.ceil(left / 1000));
      if (left > 0) return;
      clearInterval(clock);
      location.replace(location.pathname);
    }, 200);
  }
  startClock();
})();
