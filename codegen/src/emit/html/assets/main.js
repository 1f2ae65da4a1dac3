// Applies the selected release to a page, and starts the scripts of that page.

/** Adds the release to the links between pages, and hides links to versions that it does not serve. */
function updatePageLinks() {
  const release = getSelectedRelease();
  const kindsByPage = new Map(SITE.kinds.map((kind) => [kind.page, kind]));
  for (const link of document.querySelectorAll("a")) {
    if (!link.dataset.page) continue;
    const kind = kindsByPage.get(link.dataset.page) ?? {};
    link.href = formatUrl(link.dataset.page, release);
    link.hidden = !isSupported(kind, release) && !link.hasAttribute("aria-current");
    link.classList.toggle("obsolete", !isSupported(kind, release || NEWEST_RELEASE));
  }
}

/** Links each kind of the index to its best remaining version, and hides those that have none. */
function updateIndex() {
  for (const group of getElement("groups", HTMLElement).querySelectorAll("section")) {
    const items = [...group.querySelectorAll("li")];
    for (const item of items) {
      const [name, ...versions] = item.querySelectorAll("a");
      const bestVersion = versions.find((version) => !version.hidden);
      item.hidden = !bestVersion;
      name.hidden = false;
      name.href = bestVersion?.href ?? name.href;
      name.classList.toggle("obsolete", bestVersion?.classList.contains("obsolete"));
    }
    group.hidden = items.every((item) => item.hidden);
  }
  updateShortcuts();
}

/** Gives each link to a common kind the target that the kind has in the index. */
function updateShortcuts() {
  const links = [...getElement("groups", HTMLElement).querySelectorAll("a")];
  for (const shortcut of document.querySelector(".shortcuts")?.querySelectorAll("a") ?? []) {
    const isSameKind = (/** @type {HTMLAnchorElement} */ link) =>
      link.dataset.page === shortcut.dataset.page;
    const item = links.find(isSameKind)?.closest("li");
    const name = item?.querySelector("a");
    if (!item || !name) continue;
    shortcut.href = name.href;
    shortcut.hidden = item.hidden;
    shortcut.classList.remove("obsolete");
  }
}

/** Returns the function that updates the current page for another release. */
function initializePage() {
  if (document.getElementById("kind")) return initializeKindPage();
  if (document.getElementById("changes")) return initializeChangesPage();
  updateIndex();
  return updateIndex;
}

function initializeSite() {
  new SearchBox();
  updatePageLinks();
  const updatePage = initializePage();
  const selector = document.getElementById("release");
  if (!(selector instanceof HTMLSelectElement)) return;
  selector.value = getSelectedRelease();
  selector.addEventListener("change", () => {
    setQueryParameter("release", selector.value);
    updatePageLinks();
    updatePage();
  });
}

initializeSite();
