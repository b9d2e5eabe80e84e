// An upload that the site would refuse is not sent at all. It could take minutes, and past 1 GB the server hangs up.
addEventListener("submit", (event) => {
  const LARGEST_REQUEST = 64 * 1024 * 1024; // as in dorasite/middleware.py
  const files = [...event.target.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (files.reduce((bytes, file) => bytes + file.size, 0) <= LARGEST_REQUEST) return;
  event.preventDefault();
  location.assign("/too-large/");
}, true);
