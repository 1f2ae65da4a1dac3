// Search over all kinds and options. Case and underscores are ignored in names.

const MAX_RESULT_COUNT = 40;
const MAX_LEADING_REPEATS = 4;

/** Each term is one bit of a mask. */
const MAX_TERM_COUNT = 16;

/** How the last term matches an option, from best to worst. */
const MATCH = { exactName: 0, namePrefix: 1, nameSubstring: 2, description: 3, none: 4 };

/** @typedef {{kind: KindData, path: OptionData[], match: number, rank: number}} SearchResult */

/** @param {string} name */
function normalizeName(name) {
  return name.toLowerCase().replace(/[_-]/g, "");
}

/** @type {{name: string, description: string}[] | undefined} */
let searchTexts;

/** Returns the normalized name and description of each of `SITE.options`. */
function getSearchTexts() {
  searchTexts ??= SITE.options.map((option) => ({
    name: normalizeName(option.name),
    description: (option.description ?? option.summary).toLowerCase(),
  }));
  return searchTexts;
}

/**
 * @param {string} name
 * @param {string} term
 */
function matchName(name, term) {
  if (name === term) return MATCH.exactName;
  if (name.startsWith(term)) return MATCH.namePrefix;
  return name.includes(term) ? MATCH.nameSubstring : MATCH.none;
}

/**
 * Returns a bit for each of `terms` that is part of `name`.
 * @param {string} name
 * @param {string[]} terms
 */
function computeTermMask(name, terms) {
  return terms.reduce((mask, term, index) => (name.includes(term) ? mask | (1 << index) : mask), 0);
}

/**
 * Matches each shared option once, and marks the subtrees that contain a match.
 * @param {string[]} terms
 * @param {string} phrase
 */
function matchOptions(terms, phrase) {
  /** @type {{byName: number, isInDescription: boolean, mask: number, hasMatch: boolean}[]} */
  const matches = [];
  getSearchTexts().forEach(({ name, description }, index) => {
    const byName = Math.min(
      matchName(name, terms[terms.length - 1]),
      matchName(name, terms.join("")),
    );
    const isInDescription = phrase.length > 2 && description.includes(phrase);
    // A child's index is lower than its parent's.
    const hasMatchingChild =
      SITE.options[index].children?.some((child) => matches[child].hasMatch) ?? false;
    const hasMatch = byName !== MATCH.none || isInDescription || hasMatchingChild;
    matches.push({ byName, isInDescription, mask: computeTermMask(name, terms), hasMatch });
  });
  return matches;
}

/**
 * Finds the kinds and options that match `query`, best first. The last term must be in an option's
 * name and the others in its path or kind, unless its description contains the whole query.
 * @param {string} query
 * @param {string} release
 */
function findResults(query, release) {
  const terms = query
    .split(/[\s.[\]]+/)
    .map(normalizeName)
    .filter(Boolean)
    .slice(-MAX_TERM_COUNT);
  /** @type {SearchResult[]} */
  const results = [];
  if (terms.length === 0) return results;
  const matches = matchOptions(terms, query.trim().toLowerCase());
  const completeMask = (1 << terms.length) - 1;
  const currentKind = SITE.kinds[Number(document.getElementById("kind")?.dataset.index)];

  /** @type {(kind: KindData, children: number[], parents: OptionData[], parentMask: number) => void} */
  const visitChildren = (kind, children, parents, parentMask) => {
    for (const index of children) {
      const option = SITE.options[index];
      const { byName, isInDescription, mask, hasMatch } = matches[index];
      if (!hasMatch || !isSupported(option, release)) continue;
      const path = [...parents, option];
      const nameMatch = (parentMask | mask) === completeMask ? byName : MATCH.none;
      const match = Math.min(nameMatch, isInDescription ? MATCH.description : MATCH.none);
      if (match !== MATCH.none)
        results.push({ kind, path, match, rank: computeRank(match, kind, path, currentKind) });
      if (option.children) visitChildren(kind, option.children, path, parentMask | mask);
    }
  };
  for (const kind of SITE.kinds.filter((candidate) => isSupported(candidate, release))) {
    const names = [kind.name, ...kind.shortNames].map(normalizeName);
    const mask = computeTermMask(normalizeName([...names, kind.apiVersion].join(" ")), terms);
    const match = Math.min(...names.flatMap((name) => terms.map((term) => matchName(name, term))));
    if (match !== MATCH.none && mask === completeMask) {
      results.push({ kind, path: [], match, rank: computeRank(match, kind, [], currentKind) });
    }
    visitChildren(kind, kind.children, [], mask);
  }
  // The sort is stable, so equal ranks keep the order of `SITE.kinds`.
  return demoteRepeatedNames(results.sort((left, right) => left.rank - right.rank));
}

/**
 * Moves each name's results past its first few behind the other matches by name. An option of a
 * pod is in every workload, and would otherwise fill the list.
 * @param {SearchResult[]} results
 */
function demoteRepeatedNames(results) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {SearchResult[][]} */
  const [leading, repeated, byDescription] = [[], [], []];
  for (const result of results) {
    const { name } = result.path.at(-1) ?? result.kind;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (result.match === MATCH.description) byDescription.push(result);
    else (count > MAX_LEADING_REPEATS ? repeated : leading).push(result);
  }
  return [...leading, ...repeated, ...byDescription];
}

/**
 * Returns the sort key of a result. Its criteria are in order of priority.
 * @param {number} match
 * @param {KindData} kind
 * @param {OptionData[]} path
 * @param {KindData | undefined} currentKind
 */
function computeRank(match, kind, path, currentKind) {
  const isRemoved = !isSupported(kind, NEWEST_RELEASE) && kind !== currentKind;
  const isSecondary = path.some(
    ({ name }) => name === "init_containers" || name === "ephemeral_containers",
  );
  const penalties = [isRemoved, path.length > 0, kind !== currentKind, isSecondary];
  return penalties.reduce((rank, isPenalized) => rank * 2 + Number(isPenalized), match);
}

/**
 * @param {SearchResult} result
 * @param {number} index
 */
function renderResult({ kind, path }, index) {
  const option = path.at(-1);
  const location = option ? ` ${formatPath(path.slice(0, -1))}` : "";
  return createElement(
    "a",
    {
      id: `result-${index}`,
      role: "option",
      tabindex: "-1",
      href: formatUrl(kind.page, getSelectedRelease(), path),
    },
    createElement("span", { class: option ? "name" : "kind-name" }, option?.name ?? kind.name),
    createElement("span", { class: "type" }, option?.type ?? "kind"),
    createElement("span", { class: "api-version" }, kind.apiVersion),
    createElement(
      "span",
      { class: "location" },
      createElement("b", {}, option ? kind.name : ""),
      location,
    ),
  );
}

class SearchBox {
  constructor() {
    this.input = getElement("search", HTMLInputElement);
    this.popup = getElement("results-popup", HTMLElement);
    this.list = getElement("results", HTMLElement);
    this.activeIndex = 0;
    this.input.addEventListener("input", () => this.showResults());
    this.input.addEventListener("focus", () => this.showResults());
    this.input.addEventListener("blur", () => this.setOpen(false));
    this.input.addEventListener("keydown", (event) => this.handleKey(event));
    // Keeping the focus in the input keeps the popup open until the click completes.
    this.popup.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", () => this.input.blur());
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.input || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      this.input.focus();
      this.input.select();
    });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.popup.hidden = !isOpen;
    this.input.setAttribute("aria-expanded", String(isOpen));
  }

  showResults() {
    // On focus, this builds the index before the first key.
    getSearchTexts();
    const results = findResults(this.input.value, getSelectedRelease());
    this.list.replaceChildren(...results.slice(0, MAX_RESULT_COUNT).map(renderResult));
    const count = formatCount(results.length, "result");
    getElement("results-status", HTMLElement).textContent =
      results.length > MAX_RESULT_COUNT
        ? `First ${MAX_RESULT_COUNT} of ${count}. Put a kind or a parent first to narrow them.`
        : count;
    this.setOpen(this.input.value.trim() !== "");
    this.activateResult(0);
  }

  /** @param {number} index It wraps around at both ends. */
  activateResult(index) {
    const items = [...this.list.children];
    this.activeIndex = (index + items.length) % Math.max(items.length, 1);
    items.forEach((item, itemIndex) =>
      item.setAttribute("aria-selected", String(itemIndex === this.activeIndex)),
    );
    this.input.setAttribute("aria-activedescendant", items[this.activeIndex]?.id ?? "");
    items[this.activeIndex]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => this.activateResult(this.activeIndex + 1),
      ArrowUp: () => this.activateResult(this.activeIndex - 1),
      Enter: () => this.list.querySelectorAll("a")[this.activeIndex]?.click(),
      Escape: () => this.input.blur(),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }
}
