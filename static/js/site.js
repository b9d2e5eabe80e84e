// Keys, focus, announcements and notices. Every page works without this.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
  const notice = $("#notice");
  let failed; // the last request that can be sent again

  // Every count waits alike for a second digit, so the wait tells nothing. No hand holds 50.
  const SECOND_DIGIT = { 1: 700, 2: 400, 3: 400, 4: 400 };
  const DOUBLE_PRESS = 350;
  let typed = "";
  let typing;
  let lastPress = {};

  function type(digits, wait) {
    clearTimeout(typing);
    typed = digits;
    const question = $("#question");
    if (digits) question.dataset.typed = digits;
    else question?.removeAttribute("data-typed");
    if (digits) typing = setTimeout(sendTyped, wait);
  }

  function sendTyped() {
    const digits = typed;
    type("");
    if (digits.length === 1) return $(`#pad [data-key="${digits}"]`).click();
    $(".pad-more [name=answer]").value = digits;
    $(".pad-more form button").click();
  }

  // What a key does to the puzzle, if anything.
  function actionOf({ key, target }) {
    if (typed && key === "Enter") return sendTyped;
    if (typed && (key === "Backspace" || key === "Escape")) return () => type("");
    const button = /^\d$/.test(key) && $(`#pad [data-key="${key}"]`);
    if (button && typed) return () => typed.length === 1 && type(typed + key, DOUBLE_PRESS); // Enter may follow
    if (button && key in SECOND_DIGIT && $(".pad-more [name=answer]")) return () => type(key, SECOND_DIGIT[key]);
    if (button) return () => button.click();
    const control = target.closest("a, button, summary");
    if (key === "Enter" && $("#next") && (!control || control.id === "next")) return () => $("#next").click();
  }

  on("keydown", (event) => {
    if (event.key === "Escape") $(".menu")?.removeAttribute("open");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const again = event.key === lastPress.key && event.timeStamp - lastPress.timeStamp < DOUBLE_PRESS;
    if ($(".intro[open]")) return event.key === "Enter" && (again || event.repeat) && event.preventDefault();
    if (event.target.closest("input:not(#hinted, .term input), select, textarea")) return;
    const action = actionOf(event);
    const { top, bottom } = $("#puzzle")?.getBoundingClientRect() ?? {};
    if (!action || top > innerHeight || bottom < 0) return; // a lesson's question may be far below
    event.preventDefault();
    if (event.repeat || (again && !typed)) return;
    lastPress = event;
    action();
  });

  on("click", (event) => event.target.closest(".menu") || $(".menu")?.removeAttribute("open"));
  on("toggle", (event) => event.target.matches(".pad-more [open]") && $(".pad-more [name=answer]").focus(), true);

  on("click", (event) => event.target.closest("#pad, .pad-more") && type(""));
  on("change", ({ target }) => {
    if (target.id !== "hinted") return;
    $("#announce").textContent = $("#hint").innerText;
    bringIntoView($("#hint"));
  });

  // Feedback takes an address of its own, to which a reload or Back returns. A miss stays in the history after Next.
  const address = () => location.pathname + location.search;
  let shown = address();
  let onward; // from the feedback that is on screen

  function keepAddress() {
    const { return: own, verdict } = $("#feedback")?.dataset ?? {};
    if (own) history.replaceState(null, "", own);
    else if (onward) history[onward.missed ? "pushState" : "replaceState"](null, "", onward.url);
    onward = own && { url: $("#next").href, missed: verdict === "wrong" };
    shown = address();
  }
  addEventListener("popstate", () => address() === shown || location.reload());

  on("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    detail.parameters.zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!detail.elt.closest("#puzzle")) return;
    if ($("#hinted:checked")) detail.parameters.hinted = "1";
    if (unseen) detail.parameters.waited = unseen;
  });

  // The next puzzle is fetched while the feedback is read, and kept out of the page until Next.
  const STALE = 10 * 60 * 1000;
  let ahead;
  let unseen = 0; // milliseconds for which this puzzle lay fetched, or behind its introduction
  let arrival;

  function fetchAhead() {
    const link = $("#next[data-ahead]");
    if (!link) return;
    const mine = (ahead = { link });
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), htmx.config.timeout);
    mine.reply = fetch(link.href, { headers: { "HX-Request": "true", "HX-Target": "stage" }, signal: giveUp.signal })
      .then((reply) => (reply.status === 200 && !reply.redirected ? reply.text() : ""))
      .catch(() => "")
      .then((html) => Object.assign(mine, { html, arrived: Date.now() }));
  }

  on("htmx:confirm", (event) => {
    if (event.target !== ahead?.link) return;
    event.preventDefault();
    if (ahead.wanted) return;
    ahead.wanted = true;
    ahead.reply.then(({ link, html, arrived }) => {
      if (!link.isConnected) return;
      const waited = Date.now() - arrived;
      ahead = null;
      if (waited > STALE || !/^\s*<div id="stage"/.test(html)) return event.detail.issueRequest();
      htmx.swap("#stage", html, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 });
      unseen = waited;
    });
  });

  // Scrolls as far as it takes to show a part, but never the tiles out of sight.
  function bringIntoView(part) {
    const below = part.getBoundingClientRect().bottom + 4 - innerHeight;
    const room = $("#puzzle").getBoundingClientRect().top;
    if (below > 0 && room > 0) scrollBy(0, Math.min(below, room));
  }

  on("htmx:afterSettle", ({ target }) => {
    notice.hidden = true;
    const said = [...target.querySelectorAll("[data-announce]")].map((part) => part.innerText).join(" ");
    if (said || target.id === "stage") $("#announce").textContent = said;
    if (target.id !== "stage") return;
    type("");
    ($(".intro[open] summary") ?? $("#next") ?? $("#question") ?? $("#feedback .verdict h2"))?.focus({ preventScroll: true });
    if (target.getBoundingClientRect().top < 0) target.scrollIntoView();
    for (const part of document.querySelectorAll("#feedback > :is(.felt, .given, .lesson-box)")) bringIntoView(part);
    if (!$(".intro[open]")) $(".verdict, .pad-more")?.scrollIntoView({ block: "nearest" });
    begin();
  });

  function begin() {
    [ahead, unseen, arrival] = [null, 0, Date.now()];
    keepAddress();
    fetchAhead();
  }

  on("toggle", ({ target }) => {
    if (!target.matches(".intro:not([open])")) return;
    if ($(".intro[open]")) return $(".intro[open] summary").focus(); // one may wait behind another
    unseen += Date.now() - arrival;
    $("#question").focus({ preventScroll: true });
    bringIntoView($(".pad-more"));
  }, true);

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

  const inApp = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  document.body.classList.toggle("standalone", inApp);
  begin();
  if ($("main.table .pad-more") && !$(".intro[open]") && !scrollY) bringIntoView($(".pad-more"));
})();
