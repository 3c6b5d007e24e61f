// Runs before the first paint, so that a link to another page never flashes the front page or the wrong theme.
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

  /**
   * The folder of the real page that shows a link, or else nothing.
   * @param {string} path
   * @param {URLSearchParams} keys
   * @returns {string}
   */
  const folderOf = (path, keys) => {
    const here = root.dataset.folder ?? "";
    if (path === "methods" || path === "teach") return `${path}/`;
    if (path === "" && keys.get("section") === "first-pair") return "";
    if (path === "" && (String(keys) || here === "paper/")) return "paper/";
    const name = keys.get("name") ?? "figure1";
    const isPlain = [...keys.keys()].every((key) => key === "name" || key === "embed");
    // A running app draws a figure sooner than another page could load.
    const hasPage = isPlain && !root.hasAttribute("data-running") && root.dataset.figures?.split(" ").includes(name);
    return path === "figure" && (hasPage || here === `figures/${name}/`) ? `figures/${name}/` : "";
  };

  /** @returns {void} */
  const followLink = () => {
    const link = location.hash.startsWith("#/") ? location.hash : (root.dataset.link ?? location.hash);
    const [, typed, rest] = /^#?\/*([^?]*?)\/*(\?.*)?$/s.exec(link) ?? [];
    const [path, keys] = [typed.toLowerCase(), new URLSearchParams(rest)];
    const folder = folderOf(path, keys);
    const isLeaving = root.toggleAttribute("data-leaving", folder !== (root.dataset.folder ?? ""));
    root.toggleAttribute("data-embed", /[?&]embed(=1|=true|&|$)/.test(link));
    root.dataset.path = path;
    if (!isLeaving) return;
    const section = keys.has("section") ? `#${encodeURIComponent(keys.get("section") ?? "")}` : "";
    const saysMore = !folder || [...keys.keys()].some((key) => key !== "section" && key !== "name");
    location.replace(new URL(`./${folder}${saysMore ? `#/${typed}${rest ?? ""}` : section}`, document.baseURI));
  };
  followLink();
  addEventListener("hashchange", followLink);
  addEventListener("pageshow", ({ persisted }) => persisted && followLink());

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
