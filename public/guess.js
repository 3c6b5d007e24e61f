// Questions to answer before a reveal, and the front page's scenes. The tab keeps each answer through Back and a reload.

const PREFIX = "sesamoid:reader:";

/**
 * @param {string} key
 * @param {string} [value] To keep.
 * @returns {string | null}
 */
function remembered(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(PREFIX + key, value);
    return sessionStorage.getItem(PREFIX + key);
  } catch {
    // Without storage, an answer lasts as long as the page.
    return null;
  }
}

/**
 * @param {Element | null} element
 * @param {ScrollLogicalPosition} block
 * @returns {void}
 */
function bringIntoView(element, block) {
  if (!(element instanceof HTMLElement)) return;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block, behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth" });
}

/**
 * @param {HTMLElement} guess
 * @returns {void}
 */
function enliven(guess) {
  const key = `guess:${guess.dataset.name}`;
  const options = [...guess.querySelectorAll("[aria-pressed]")];
  /** @type {(chosen: Element) => void} */
  const choose = (chosen) => {
    for (const option of options) option.setAttribute("aria-pressed", String(option === chosen));
    guess.dataset.outcome = chosen.hasAttribute("data-right") ? "right" : "other";
  };
  for (const option of options) {
    if (remembered(key) === option.textContent) choose(option);
    option.addEventListener("click", () => {
      remembered(key, option.textContent ?? "");
      choose(option);
      bringIntoView(guess.querySelector(".reveal"), "nearest");
    });
  }

  const onward = guess.querySelector(".onward");
  guess.toggleAttribute("data-passed", remembered(`${key}:passed`) !== null);
  onward?.addEventListener("click", () => {
    remembered(`${key}:passed`, "1");
    guess.toggleAttribute("data-passed", true);
    bringIntoView(guess.nextElementSibling, "start");
  });
}

/** @returns {void} */
export function enlivenGuesses() {
  for (const guess of document.querySelectorAll(".guess")) enliven(/** @type {HTMLElement} */ (guess));
}
