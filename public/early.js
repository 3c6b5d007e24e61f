// Runs before the first paint, so that a link to another page never flashes the story or the wrong theme.
{
  const root = document.documentElement;
  root.dataset.page = /^#\/?([a-z]*)/.exec(location.hash)?.[1] ?? "";
  root.toggleAttribute("data-embed", /[?&]embed(=1|=true|&|$)/.test(location.hash));
  let theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    theme = localStorage.getItem("sesamoid:theme") ?? theme;
  } catch {
    // With storage blocked, the system's theme stands.
  }
  root.dataset.theme = theme;
}
