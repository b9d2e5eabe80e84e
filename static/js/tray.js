// The felt of /explain/ while tiles are tapped in. It draws them at once; the server's marks follow.
// A field's tiles are { loose: ["1m", …], melds: [{ tiles, closed }, …] }.
window.tray = (() => {
  const felt = document.querySelector("#tray");
  const words = felt.dataset;
  const row = (name) => felt.querySelector(`[data-row=${name}]`);
  const back = felt.querySelector("template").content.firstElementChild;
  const face = (code) => document.querySelector(`#key-${code} .tile`).cloneNode(true);
  const nameOf = (code) => document.querySelector(`#key-${code} .tile`).getAttribute("aria-label");
  const ROOMY_HAND = 16, ROOMY_WALL = 4; // with more tiles than this, they are drawn smaller
  let drawn;

  function make(tag, className, data = {}, ...children) {
    const element = Object.assign(document.createElement(tag), { className });
    if (tag === "button") element.type = "button";
    Object.assign(element.dataset, data);
    element.append(...children);
    return element;
  }

  const slot = (code, row, shown = face(code)) => make("span", "slot", { code, of: row }, shown);
  const held = (field, at, code, row = field) => make("button", "", { field, at }, slot(code, row));

  function apart(caption, data, ...children) {
    return make("span", "tray-apart", { caption, ...data }, ...children);
  }

  function meld({ tiles, closed }, at) {
    const plain = tiles.filter((code) => code[0] !== "0");
    const order = closed ? [...plain.slice(0, 1), ...tiles.filter((code) => code[0] === "0"), ...plain.slice(1)] : tiles;
    const covered = (code, place) => closed && place % 3 === 0 && code[0] !== "0";
    const slots = order.map((code, place) => slot(code, "hand", covered(code, place) ? back.cloneNode() : undefined));
    const button = make("button", "", { field: "hand", meld: at }, ...slots);
    return apart(closed ? words.closedKan : words.meld, { zone: closed ? "closed-kan" : "meld" }, button);
  }

  function lay(table) {
    const { hand, aside, indicators, ura, win, winApart } = table;
    const loose = hand.loose.map((code, at) => held("hand", at, code));
    if (winApart) loose.push(apart(words.win, {}, held("win", 0, win, "hand")));
    else loose[table.winAt]?.classList.add("won-on");
    const parts = loose.length ? [make("span", "concealed", { zone: "hand" }, ...loose)] : [];
    parts.push(...hand.melds.map(meld));
    if (aside.length) parts.push(apart(words.aside, { zone: "aside" }, ...aside.map((code, at) => held("aside", at, code))));
    row("hand").replaceChildren(...parts);
    for (const [zone, codes] of Object.entries({ indicators, ura })) {
      const pointer = (code, at) =>
        make("span", "pointer", {}, make("span", "", { zone }, held(zone, at, code)), make("span", "target"));
      row(zone).replaceChildren(...codes.map(pointer));
    }
    felt.classList.toggle("full-hand", row("hand").querySelectorAll(".slot").length > ROOMY_HAND);
    felt.classList.toggle("full-wall", indicators.length + ura.length > ROOMY_WALL);
  }

  function mark(marks, choosing) {
    for (const name of ["indicators", "ura"]) {
      [...row(name).children].forEach((pointer, at) => {
        const target = marks?.[name][at];
        pointer.classList.toggle("ignored", target === "ignored");
        pointer.lastChild.replaceChildren(...(target && target !== "ignored" ? [face(target)] : []));
      });
    }
    for (const button of felt.querySelectorAll("[data-field]")) {
      const names = [...button.children].map(({ dataset }) => {
        const worth = marks?.[dataset.of][dataset.code];
        if (worth) dataset.worth = worth;
        else delete dataset.worth;
        return nameOf(dataset.code) + (worth ? ` (${words.worth.replace("{number}", worth)})` : "");
      });
      if (button.closest(".ignored")) names.push(words.ignored);
      const chooses = choosing && button.matches("[data-field=hand][data-at]");
      button.setAttribute("aria-label", (chooses ? words.choose : words.takeBack).replace("{tiles}", names.join(", ")));
    }
  }

  // A button that is redrawn between press and release loses its click, so a reply changes only the marks.
  function draw(table, marks, choosing) {
    felt.hidden = !table;
    const wanted = JSON.stringify(table);
    if (wanted !== drawn && table) lay(table);
    if (!table) for (const name of ["hand", "indicators", "ura"]) row(name).replaceChildren();
    drawn = wanted;
    mark(marks, choosing);
  }

  return { draw };
})();
