// Copying a field's text, and sharing it where the browser can.
(() => {
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      const field = document.querySelector(button.dataset.copy);
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
      } catch {
        if (!document.execCommand("copy")) return; // plain HTTP has no clipboard object
      }
      button.textContent = document.querySelector("#announce").textContent = button.dataset.copied;
    });
  }
  for (const button of document.querySelectorAll("[data-share]")) {
    button.hidden = !navigator.share;
    const text = document.querySelector(button.dataset.share).value;
    button.addEventListener("click", () => navigator.share({ text }).catch(() => {})); // it rejects when cancelled
  }
})();
