// The collapsible tree on the page of a kind. The URL's fragment is the selected option's path.

/** At this width the details are beside the tree, and otherwise under the selected row. */
const WIDE_LAYOUT = matchMedia("(min-width: 64rem)");

class OptionTree {
  /** @param {KindData} kind */
  constructor(kind) {
    this.kind = kind;
    this.list = getElement("tree", HTMLUListElement);
    this.expandedPaths = new Set(["spec"]);
    this.list.addEventListener("click", (event) => this.handleClick(event));
    this.list.addEventListener("keydown", (event) => this.handleKey(event));
    getElement("expand-all", HTMLButtonElement).addEventListener("click", () =>
      this.setAllExpanded(true),
    );
    getElement("collapse-all", HTMLButtonElement).addEventListener("click", () =>
      this.setAllExpanded(false),
    );
    addEventListener("hashchange", () => this.revealSelection());
    WIDE_LAYOUT.addEventListener("change", () => this.render());
  }

  /** Returns the longest prefix of the URL's fragment that is a path of this kind. */
  getSelectedPath() {
    /** @type {OptionData[]} */
    const path = [];
    for (const name of location.hash.slice(1).split(".")) {
      const option = getChildren(path.at(-1) ?? this.kind, "").find((child) => child.name === name);
      if (!option) break;
      path.push(option);
    }
    return path;
  }

  /** Expands the selected option and its ancestors, then scrolls to it and focuses it. */
  revealSelection() {
    const path = this.getSelectedPath();
    path.forEach((_, index) => this.expandedPaths.add(formatPath(path.slice(0, index + 1))));
    if (path.length) getElement("example", HTMLDetailsElement).open = false;
    this.render();
    const link = this.findLink(formatPath(path));
    if (!link) return;
    const { top, bottom } = link.getBoundingClientRect();
    if (top < innerHeight * 0.15 || bottom > innerHeight * 0.9) {
      link.scrollIntoView({ block: WIDE_LAYOUT.matches ? "center" : "start" });
    }
    link.focus({ preventScroll: true });
  }

  /** @param {string} path */
  findLink(path) {
    return [...this.list.querySelectorAll("a")].find((link) => link.dataset.path === path);
  }

  render() {
    const release = getSelectedRelease();
    const path = this.getSelectedPath();
    document.getElementById("details")?.remove();
    this.list.replaceChildren(...this.renderItems(this.kind, "", SITE.releases));
    if (path.length === 0) return;
    const link = this.findLink(formatPath(path));
    const details = renderDetails(this.kind, path, release);
    link?.setAttribute("aria-current", "true");
    if (link && !WIDE_LAYOUT.matches) link.parentElement?.after(details);
    else getElement("sidebar", HTMLElement).prepend(details);
  }

  /**
   * Renders the children of `parent`, and the descendants of those that are expanded.
   * @param {KindData | OptionData} parent
   * @param {string} prefix The path of `parent` with a final dot.
   * @param {string[]} ancestorReleases The releases that support the ancestors of `parent`.
   * @returns {HTMLLIElement[]}
   */
  renderItems(parent, prefix, ancestorReleases) {
    const release = getSelectedRelease();
    const parentReleases = ancestorReleases.filter((candidate) => isSupported(parent, candidate));
    return getChildren(parent, release).map((option) => {
      const path = prefix + option.name;
      const isExpanded = Boolean(option.children) && this.expandedPaths.has(path);
      const badges = renderBadges(option, parentReleases, release);
      const item = createElement("li", {}, renderRow(option, path, isExpanded, badges));
      if (isExpanded)
        item.append(
          createElement("ul", {}, ...this.renderItems(option, `${path}.`, parentReleases)),
        );
      return item;
    });
  }

  /**
   * @param {string} path
   * @param {boolean} isExpanded
   */
  setExpanded(path, isExpanded) {
    if (isExpanded) this.expandedPaths.add(path);
    else this.expandedPaths.delete(path);
    this.render();
    this.findLink(path)?.focus();
  }

  /** @param {boolean} isExpanded */
  setAllExpanded(isExpanded) {
    /** @type {(parent: KindData | OptionData, prefix: string) => string[]} */
    const listParents = (parent, prefix) =>
      getChildren(parent, "")
        .filter((option) => option.children)
        .flatMap((option) => [
          prefix + option.name,
          ...listParents(option, `${prefix}${option.name}.`),
        ]);
    this.expandedPaths = new Set(isExpanded ? listParents(this.kind, "") : []);
    this.render();
  }

  /**
   * The arrow, and a second click on the selected row, toggle a row. Any other click follows the link.
   * @param {MouseEvent} event
   */
  handleClick(event) {
    const target = event.target instanceof Element ? event.target.closest("[data-path]") : null;
    if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    if (target instanceof HTMLButtonElement || target.hasAttribute("aria-current")) {
      const path = target.dataset.path ?? "";
      event.preventDefault();
      this.setExpanded(path, !this.expandedPaths.has(path));
    }
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const link = event.target;
    const path = link instanceof HTMLAnchorElement && link.dataset.path;
    if (!path || event.altKey || event.ctrlKey || event.metaKey) return;
    const links = [...this.list.querySelectorAll("a")].filter((other) => other.dataset.path);
    const index = links.indexOf(link);
    const state = link.getAttribute("aria-expanded");
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => links[index + 1]?.focus(),
      ArrowUp: () => links[index - 1]?.focus(),
      ArrowRight: () =>
        state === "false" ? this.setExpanded(path, true) : state && links[index + 1]?.focus(),
      ArrowLeft: () =>
        state === "true"
          ? this.setExpanded(path, false)
          : this.findLink(path.replace(/\.[^.]*$/, ""))?.focus(),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }
}

/**
 * @param {OptionData} option
 * @param {string} path
 * @param {boolean} isExpanded
 * @param {HTMLElement[]} badges
 */
function renderRow(option, path, isExpanded, badges) {
  const link = createElement(
    "a",
    { href: `#${path}`, "data-path": path },
    createElement("span", { class: "name" }, option.name),
    createElement("span", { class: "type" }, option.type),
    ...badges,
    createElement("span", { class: "summary" }, option.summary),
  );
  if (!option.children) return createElement("div", { class: "row" }, link);
  link.setAttribute("aria-expanded", String(isExpanded));
  const label = `${isExpanded ? "Collapse" : "Expand"} ${option.name}`;
  const toggle = createElement("button", {
    type: "button",
    tabindex: "-1",
    "aria-label": label,
    "data-path": path,
  });
  return createElement("div", { class: isExpanded ? "row expanded" : "row" }, toggle, link);
}

/**
 * Returns the class and the text of a badge for the last release that added or removed `option`.
 * @param {string[]} parentReleases
 * @param {OptionData} option
 */
function describeLastChange(parentReleases, option) {
  const change = parentReleases.findLast(
    (release, index) =>
      index > 0 && isSupported(option, release) !== isSupported(option, parentReleases[index - 1]),
  );
  if (!change) return undefined;
  return isSupported(option, change)
    ? ["added", `${change}+`]
    : ["removed", `removed in ${change}`];
}

/**
 * @param {OptionData} option
 * @param {string[]} parentReleases The releases that support its parent.
 * @param {string} release
 */
function renderBadges(option, parentReleases, release) {
  const isDeprecated = /(^|[.\n] ?)deprecated\b|\b(field|this) is deprecated\b/i.test(
    option.description ?? option.summary,
  );
  const badges = [
    isRequired(option, release) && ["required", "required"],
    isDeprecated && ["removed", "deprecated"],
    !release && option.absent && describeLastChange(parentReleases, option),
  ];
  return badges.flatMap((badge) =>
    badge ? [createElement("span", { class: `badge ${badge[0]}` }, badge[1])] : [],
  );
}

/**
 * Shows the options of `kind`, or a notice if the selected release does not serve it.
 * @param {KindData} kind
 */
function updateKindNotice(kind) {
  const release = getSelectedRelease();
  const checkedRelease = release || NEWEST_RELEASE;
  const notice = getElement("kind-notice", HTMLElement);
  notice.hidden = isSupported(kind, checkedRelease);
  notice.replaceChildren(
    `Kubernetes ${checkedRelease} does not serve ${kind.apiVersion} ${kind.name}.`,
  );
  const alternatives = SITE.kinds.filter(
    (other) => other.name === kind.name && isSupported(other, checkedRelease),
  );
  const alternative =
    alternatives.find((other) => `${other.apiVersion} ${other.name}` === kind.replacement) ??
    alternatives[0];
  if (alternative) {
    notice.append(
      " See ",
      createElement("a", { href: formatUrl(alternative.page, release) }, alternative.apiVersion),
      ".",
    );
  }
  getElement("kind", HTMLElement).hidden = !isSupported(kind, release);
}

/** Initializes the page of a kind, and returns the function that updates it for another release. */
function initializeKindPage() {
  const kind = SITE.kinds[Number(getElement("kind", HTMLElement).dataset.index)];
  const description = getElement("kind-description", HTMLElement);
  description.replaceChildren(...renderProse(description.textContent ?? ""));
  getElement("example", HTMLDetailsElement).open = WIDE_LAYOUT.matches;
  updateKindNotice(kind);
  const tree = new OptionTree(kind);
  tree.revealSelection();
  return () => {
    updateKindNotice(kind);
    tree.render();
  };
}
