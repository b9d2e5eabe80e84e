// Printing, ticking all, the browser's time zone, and a refresh that leaves the page as the teacher had it.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];

  for (const control of all("[data-print], [data-tick-all], [data-needs-script]")) control.hidden = false;
  for (const button of all("[data-print]")) button.addEventListener("click", () => print());
  for (const box of all("[data-tick-all]")) {
    box.addEventListener("change", () => {
      for (const tick of box.form.querySelectorAll("[name=user]")) tick.checked = box.checked;
    });
  }

  // Some browsers give a zone's old name, which the list may lack.
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of all("[data-browser-zone]")) {
    if (!field.options || [...field.options].some((option) => option.value === zone)) field.value = zone;
  }

  let restore;
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.id !== "live") return;
    if (document.hidden || !document.querySelector("#keep-fresh").checked) event.preventDefault();
  });
  document.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (target.id !== "live") return;
    const { scrollLeft = 0, scrollTop = 0 } = document.querySelector("#grid") ?? {};
    const open = all("#live details[open]").map((each) => each.id);
    restore = () => {
      for (const each of all("#live details")) each.open = open.includes(each.id);
      document.querySelector("#grid")?.scrollTo(scrollLeft, scrollTop);
    };
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "live" && restore?.());
})();
