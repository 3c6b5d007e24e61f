// Runs before the first paint, so that a link to another page never flashes the story or the wrong theme.
{
  const root = document.documentElement;
  root.dataset.page = /^#\/?([a-z]*)/.exec(location.hash)?.[1] ?? "";
  root.toggleAttribute("data-embed", /[?&]embed(=1|=true|&|$)/.test(location.hash));
  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  /** @returns {void} */
  const applyTheme = () => {
    root.dataset.theme = darkSystem.matches ? "dark" : "light";
    try {
      root.dataset.theme = localStorage.getItem("sesamoid:theme") ?? root.dataset.theme;
    } catch {
      // With storage blocked, the system's theme stands.
    }
  };
  applyTheme();
  darkSystem.addEventListener("change", applyTheme);
}
