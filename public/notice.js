// Messages from the scripts, at the top of the page.

/**
 * @param {string} message
 * @returns {HTMLElement}
 */
export function announce(message) {
  const notice = Object.assign(document.createElement("div"), { className: "banner", role: "alert", textContent: message });
  document.querySelector("main")?.prepend(notice);
  return notice;
}

/**
 * @param {string} message
 * @returns {void}
 */
export function offerReload(message) {
  announce(message).append(Object.assign(document.createElement("button"), { textContent: "Reload", onclick: () => location.reload() }));
}
