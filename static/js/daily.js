// The site learns a time zone from the first answer. Before that, its today may not be the browser's.
(() => {
  const { today, zoneless } = document.querySelector("[data-today]").dataset;
  const here = new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  if (zoneless === undefined || here === today || location.search) return;
  location.replace(`?${new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone })}`);
})();
