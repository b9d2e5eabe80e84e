// Copying a link.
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
})();
