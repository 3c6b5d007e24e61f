// Runs before the first paint, so that a link to another page never flashes the story or the wrong theme.
{
  const root = document.documentElement;
  // A class link keeps its settings before the #, where a sign-on cannot drop them. The app reads them after it.
  const query = new URLSearchParams(location.search);
  if (query.has("lab")) {
    const lab = new URLSearchParams({ check: "" });
    for (const key of ["check", "study", "class", "rank", "inbox", "relay", "form"]) {
      if (query.has(key)) lab.set(key, query.get(key) ?? "");
      query.delete(key);
    }
    query.delete("lab");
    history.replaceState(null, "", `${location.pathname}${String(query) && `?${query}`}#/lab?${lab}`);
  }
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
