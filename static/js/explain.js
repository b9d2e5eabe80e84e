// Tapping a hand into /explain/. The form's fields hold the hand, and every count comes from the server.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const all = (selector) => document.querySelectorAll(selector);
  const page = $(".explain"), form = $("#hand-form"), palette = $("#palette"), fields = form.elements;
  const TILE_FIELDS = ["hand", "indicators", "ura", "aside", "win"];
  const WHOLE_HAND = 14;
  const undone = []; // the form before each tap
  let facts; // the server's last word: see display/palette.py
  const winInHand = fields["win-in-hand"];
  let tapping = !palette.hidden; // the palette and the typed fields are never on view together
  let call = ""; // the meld that the next tile makes
  let lastWasMeld = false;

  // Reading and writing the fields

  const GROUP = /^(?:(?:\d+[mps]|[0-7]+z|[1-8]+f)\s*)*$/;
  const codes = (text) => [...text.matchAll(/(\d+)(\D)/g)].flatMap(([, ranks, suit]) => [...ranks].map((rank) => rank + suit));
  const spell = (tiles) => tiles.join("").replace(/([mpszf])(?=\d\1)/g, "");
  const plain = (code) => code.replace("0", "5");
  const marked = (code) => code.replace("5", "0");
  const size = (hand) => hand.loose.length + 3 * hand.melds.length;

  // Null for text that is not plain mpsz, until the server has said what it means.
  function read(name) {
    const typed = fields[name].value;
    const text = new Map(facts.mpsz).get(typed) ?? typed;
    const parts = text.split(/(\([^()[\]]*\)|\[[^()[\]]*\])/);
    const inner = parts.map((part, at) => (at % 2 ? part.slice(1, -1) : part).trim());
    if (!inner.every((part) => GROUP.test(part))) return null;
    return {
      loose: inner.flatMap((part, at) => (at % 2 ? [] : codes(part))),
      melds: inner.flatMap((part, at) => (at % 2 ? [{ tiles: codes(part), closed: parts[at][0] === "[" }] : [])),
    };
  }

  function write(name, { loose, melds }) {
    const written = melds.map(({ tiles, closed }) => (closed ? `[${spell(tiles)}]` : `(${spell(tiles)})`));
    fields[name].value = [spell(loose), ...written].join(" ").trim();
  }

  function edit(name, change) {
    const tiles = read(name);
    if (!tiles) return;
    change(tiles);
    write(name, tiles);
  }

  // Where the winning tile lies is decided as in mahjong.yaku.lies_apart.
  function table() {
    const [hand, ...rest] = TILE_FIELDS.map((name) => read(name) ?? { loose: [], melds: [] });
    const [indicators, ura, aside, [win]] = rest.map((tiles) => tiles.loose);
    const exact = hand.loose.lastIndexOf(win);
    const winAt = exact < 0 ? hand.loose.map(plain).lastIndexOf(win) : exact;
    const winApart = Boolean(win) && ((size(hand) === WHOLE_HAND - 1 && !winInHand.value) || winAt < 0);
    return { hand, indicators, ura, aside, win, winAt, winApart };
  }

  // What each tap does

  function meldOf(code) {
    const closed = call === "closed-kan";
    if (call === "chi") {
      const lowest = Math.min(plain(code)[0], 7);
      const run = [0, 1, 2].map((step) => lowest + step + code[1]);
      return { closed, tiles: run.map((tile) => (tile === plain(code) ? code : tile)) };
    }
    const tiles = [code];
    while (tiles.length < (call === "pon" ? 3 : 4)) {
      const plainLeft = tiles.filter((tile) => tile === plain(code)).length < facts.copies[plain(code)];
      tiles.push(plainLeft ? plain(code) : marked(code));
    }
    return { closed, tiles };
  }

  function add(code) {
    const name = call ? "hand" : fields.into.value || "hand";
    if (name === "win") return chooseWin(code);
    if (name === "hand") holdWin();
    const added = call ? { loose: [], melds: [meldOf(code)] } : { loose: [code], melds: [] };
    const before = read(name), typed = fields[name].value;
    write(name, before ? { loose: [...before.loose, ...added.loose], melds: [...before.melds, ...added.melds] } : added);
    if (!before) fields[name].value = `${typed.trimEnd()} ${fields[name].value}`;
    lastWasMeld = Boolean(call);
    if (name === "hand") moveOn();
  }

  function isWhole() {
    const { hand, winApart } = table();
    return size(hand) + winApart >= WHOLE_HAND;
  }

  function moveOn() {
    if (isWhole() && !table().indicators.length) fields.into.value = "indicators";
  }

  // Before the hand changes its winning tile joins it, so that it counts once however many tiles are left.
  function holdWin() {
    const { hand, win, winApart } = table();
    if (!win) return;
    if (winApart && size(hand) < WHOLE_HAND) edit("hand", ({ loose }) => loose.push(win));
    winInHand.value = "1";
  }

  function chooseWin(code, inHand = false) {
    if (inHand) holdWin();
    const waiting = size(table().hand) === WHOLE_HAND - 1 && !winInHand.value; // then any tile is the fourteenth
    winInHand.value = inHand && !waiting ? "1" : "";
    fields.win.value = code;
    ask(true);
  }

  function takeBack({ field, at, meld }) {
    const before = table(), place = at < 0 ? read(field)?.loose.length - 1 : Number(at);
    const isWin = field === "win" || (field === "hand" && !before.winApart && place === before.winAt);
    if (field === "hand") holdWin();
    edit(field, (tiles) => (meld ? tiles.melds.splice(meld, 1) : tiles.loose.splice(place, 1)));
    if (isWin) fields.win.value = winInHand.value = "";
    fields.into.value = isWin && size(table().hand) === WHOLE_HAND - 1 ? "win" : field;
    ask(false);
  }

  const redFiveOf = (meld) => meld?.tiles.find((code) => code[0] === "5" && code[1] !== "z" && facts.copies[marked(code)]);

  function redden() {
    edit("hand", ({ melds }) => {
      const meld = melds[melds.length - 1], five = redFiveOf(meld);
      meld.tiles[meld.tiles.indexOf(five)] = marked(five);
    });
  }

  function clear() {
    for (const name of [...TILE_FIELDS, "win-in-hand"]) fields[name].value = "";
    for (const tick of all("#id_riichi, #how-fields [type=checkbox]:not([name=minimum])")) tick.checked = false;
    fields.into.value = "hand";
    ask(false);
  }

  function won(how) {
    fields.tsumo.checked = how === "tsumo";
    ask(false);
    fields.into.value = isWhole() ? "indicators" : "hand";
    $(".into :checked").focus({ preventScroll: true });
  }

  function ask(asking) {
    if (asking === page.matches(".asking-how")) return;
    page.classList.toggle("asking-how", asking);
    $("#how").hidden = !asking;
    if (asking) $("#how h2").after($("#how-fields"));
    else $("#how-fold").append($("#how-fields"));
    $("#how-fold").open = true;
    if (asking) $("#how h2").focus({ preventScroll: true });
  }

  function snapshot() {
    const texts = [...TILE_FIELDS, "into", "win-in-hand"].map((name) => [fields[name], "value", fields[name].value]);
    const ticks = [...all("#id_riichi, #how-fields [type=checkbox]")].map((tick) => [tick, "checked", tick.checked]);
    return [...texts, ...ticks];
  }

  function undo() {
    const field = fields.into.value || "hand";
    if (undone.length) for (const [input, property, value] of undone.pop()) input[property] = value;
    else takeBack(read(field)?.loose.length ? { field, at: -1 } : { field, meld: -1 });
    ask(false);
  }

  function actionOf(button) {
    const { field, at, won: how } = button.dataset;
    if (button.name === "key") return button.value === "undo" ? undo : () => add(button.value);
    if (field === "hand" && at && fields.into.value === "win") return () => chooseWin(table().hand.loose[at], true);
    if (field) return () => takeBack(button.dataset);
    if (how) return () => won(how);
    return { redden, clear, riichi: () => (fields.riichi.checked = !fields.riichi.checked) }[button.id];
  }

  // Drawing

  function draw() {
    const now = table();
    page.classList.toggle("tapping", tapping);
    for (const part of all("#palette, #start-typing")) part.hidden = !tapping;
    for (const part of all("#typed, #start-tapping")) part.hidden = tapping;
    if (tapping) $("#scene").replaceChildren();
    $("#count").tabIndex = tapping ? 0 : -1; // it keeps its height, so a long error scrolls
    tray.draw(tapping ? now : null, facts.marks, fields.into.value === "win");
    $("#prompt").textContent = call ? $(`[data-call=${call}]`).dataset.prompt : facts.rules;
    $("#prompt").classList.toggle("calling", Boolean(call));
    $("#riichi").setAttribute("aria-pressed", fields.riichi.checked);
    const meld = now.hand.melds[now.hand.melds.length - 1];
    $("#redden").hidden = !(lastWasMeld && !call && redFiveOf(meld) && meld.tiles.every((code) => code[0] !== "0"));
    for (const button of all("[data-call]")) button.setAttribute("aria-pressed", button.dataset.call === call);
    $("[data-call=chi]").disabled = facts.players === 3;
    for (const key of all(".keys button")) {
      key.hidden = !facts.copies[key.value];
      key.disabled = Boolean(call) && !(call === "chi" ? "mps" : "mpsz").includes(key.value[1]);
    }
  }

  // On a phone, what is above the fields changes height, which would move the one that is in use.
  const anchorTop = () => (document.activeElement.closest(".fields") ? $(".fields").getBoundingClientRect().top : 0);

  function switchTo(taps) {
    tapping = taps;
    $("#typing").value = taps ? "0" : "1";
    ask(false);
    changed();
  }

  function changed() {
    form.dispatchEvent(new Event("input"));
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`); // a reload keeps an unanswered tap
  }

  // Events

  page.addEventListener("click", ({ target }) => {
    const button = target.closest("#palette button, #tray button");
    if (!button) return;
    if (button.dataset.call) {
      call = call === button.dataset.call ? "" : button.dataset.call;
      fields.into.value = "hand";
      return draw();
    }
    const action = actionOf(button), before = snapshot();
    if (action !== undo && !button.dataset.won) undone.push(before);
    const onlyHand = button.name === "key" && action !== undo && fields.into.value === "hand";
    if (!onlyHand) delete facts.marks; // a tile's worth holds while only the hand grows
    lastWasMeld = false;
    action();
    call = "";
    changed();
    if (!button.isConnected || button.hidden) $(".into :checked").focus({ preventScroll: true });
  });

  form.addEventListener("input", ({ target }) => {
    htmx.trigger(form, "htmx:abort"); // its reply would be about another hand
    if (target.name === "into") {
      call = "";
      ask(false);
    } else {
      $("#count").setAttribute("aria-busy", "true");
    }
    if (TILE_FIELDS.includes(target.name)) {
      undone.length = 0;
      delete facts.marks;
      winInHand.value = "";
    }
    if (target.name === "win") $("#how-fold").open = true;
    // The cause is worked out afresh with each change, so a field's old mark no longer holds.
    for (const field of all("[aria-describedby=explain-error]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
    draw();
  });

  $("#start-tapping").addEventListener("click", () => {
    switchTo(true);
    $(".into :checked")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });

  $("#start-typing").addEventListener("click", () => {
    switchTo(false);
    fields.hand.focus({ preventScroll: true });
    if (fields.hand.value) fields.hand.scrollIntoView({ block: "center" });
    else scrollTo(0, 0);
  });

  form.addEventListener("focusin", ({ target }) => {
    if (!TILE_FIELDS.includes(target.name)) return;
    fields.into.value = target.name;
    draw();
  });

  function hear() {
    facts = JSON.parse($("#count").dataset.facts);
    draw();
  }

  let top;
  document.addEventListener("htmx:beforeSwap", () => (top = anchorTop()));
  document.addEventListener("htmx:afterSwap", () => {
    hear();
    scrollBy(0, anchorTop() - top);
  });

  page.classList.add("scripted");
  form.prepend(palette, $("#start-typing"), $("#start-tapping"));
  for (const part of all(".bracket, .echo")) part.remove();
  for (const key of all("[name=key], button[name=typing]")) key.type = "button"; // or Enter in a field would press the first of them
  for (const button of all("[data-call]")) button.hidden = false;
  hear();
})();
