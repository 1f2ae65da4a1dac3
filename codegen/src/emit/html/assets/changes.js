// The comparison of two releases.

/**
 * One field that changed, with its first path in each kind that contains it.
 * @typedef {{option: OptionData, paths: Map<KindData, OptionData[]>}} OptionChange
 */

/** @typedef {"added" | "removed" | "required" | "optional"} ChangeType */

const MAX_LISTED_KINDS = 4;

/**
 * @param {OptionData} option
 * @param {string} from
 * @param {string} to
 * @returns {ChangeType | undefined}
 */
function classifyChange(option, from, to) {
  if (isSupported(option, from) !== isSupported(option, to))
    return isSupported(option, to) ? "added" : "removed";
  if (!isSupported(option, to) || isRequired(option, from) === isRequired(option, to))
    return undefined;
  return isRequired(option, to) ? "required" : "optional";
}

/**
 * Finds the changed options of the kinds that both releases serve. The children of an added or
 * removed option are not listed.
 * @param {string} from
 * @param {string} to
 */
function findOptionChanges(from, to) {
  /** @type {Record<ChangeType, Map<string, OptionChange>>} */
  const changes = {
    added: new Map(),
    removed: new Map(),
    required: new Map(),
    optional: new Map(),
  };
  /** @type {(kind: KindData, parents: OptionData[]) => void} */
  const visitChildren = (kind, parents) => {
    for (const option of getChildren(parents.at(-1) ?? kind, "")) {
      const path = [...parents, option];
      const type = classifyChange(option, from, to);
      if (type) {
        const key = `${option.owner}.${option.name}`;
        const change = changes[type].get(key) ?? { option, paths: new Map() };
        if (!change.paths.has(kind)) change.paths.set(kind, path);
        changes[type].set(key, change);
      }
      if (isSupported(option, from) && isSupported(option, to)) visitChildren(kind, path);
    }
  };
  SITE.kinds
    .filter((kind) => isSupported(kind, from) && isSupported(kind, to))
    .forEach((kind) => visitChildren(kind, []));
  return changes;
}

/**
 * @param {KindData} kind
 * @param {string} release The release to open it in.
 * @param {boolean} isRemoved
 */
function renderKindChange(kind, release, isRemoved) {
  const successor = isRemoved ? kind.replacement.replace(` ${kind.name}`, "") : "";
  return createElement(
    "li",
    {},
    createElement("a", { class: "kind-name", href: formatUrl(kind.page, release) }, kind.name),
    createElement("code", { class: "api-version" }, kind.apiVersion),
    createElement("span", { class: "summary" }, successor && `Use ${successor}`),
  );
}

/**
 * @param {OptionChange} change
 * @param {string} release The release to open it in.
 */
function renderOptionChange({ option, paths }, release) {
  const kinds = [...paths.keys()];
  const links = [...paths].map(([kind, path]) => {
    const isAmbiguous = kinds.some((other) => other !== kind && other.name === kind.name);
    const label = isAmbiguous ? `${kind.name} ${kind.apiVersion.split("/").at(-1)}` : kind.name;
    return createElement(
      "a",
      { href: formatUrl(kind.page, release, path), title: formatPath(path) },
      label,
    );
  });
  const usage = createElement("span", { class: "usage" }, ...links.slice(0, MAX_LISTED_KINDS));
  if (links.length > MAX_LISTED_KINDS) {
    const button = createElement(
      "button",
      { type: "button" },
      `${links.length - MAX_LISTED_KINDS} more`,
    );
    button.addEventListener("click", () => {
      usage.replaceChildren(...links);
      links[MAX_LISTED_KINDS].focus();
    });
    usage.append(button);
  }
  const owner = createElement("span", { class: "owner" }, `${option.owner}.`);
  const name = createElement(
    "span",
    { class: "name" },
    owner,
    createElement("wbr", {}),
    option.name,
  );
  return createElement(
    "li",
    {},
    name,
    createElement("span", { class: "summary" }, option.summary),
    usage,
  );
}

/**
 * @param {string} from
 * @param {string} to
 */
function renderChanges(from, to) {
  const changes = findOptionChanges(from, to);
  /** @type {(present: string, absent: string) => HTMLElement[]} */
  const renderKinds = (present, absent) =>
    SITE.kinds
      .filter((kind) => isSupported(kind, present) && !isSupported(kind, absent))
      .sort((left, right) => left.name.localeCompare(right.name))
      .map((kind) => renderKindChange(kind, present, present === from));
  /** @type {(type: ChangeType, release: string) => HTMLElement[]} */
  const renderOptions = (type, release) =>
    [...changes[type]]
      .sort(([left], [right]) => left.localeCompare(right))
      .map(([, change]) => renderOptionChange(change, release));
  const groups = [
    { id: "removed-kinds", title: "Kinds removed", items: renderKinds(from, to) },
    { id: "removed-options", title: "Options removed", items: renderOptions("removed", from) },
    { id: "required-options", title: "Options now required", items: renderOptions("required", to) },
    { id: "added-kinds", title: "Kinds added", items: renderKinds(to, from) },
    { id: "added-options", title: "Options added", items: renderOptions("added", to) },
    { id: "optional-options", title: "Options now optional", items: renderOptions("optional", to) },
  ].filter(({ items }) => items.length > 0);

  const links = groups.map(({ id, title, items }) =>
    createElement(
      "a",
      { href: `#${id}`, class: `badge ${id.split("-")[0]}` },
      `${title}: ${items.length}`,
    ),
  );
  getElement("changes-summary", HTMLElement).replaceChildren(
    ...(links.length ? links : ["No kind or option differs."]),
  );
  const sections = groups.map(({ id, title, items }) =>
    createElement(
      "section",
      { id, class: "group" },
      createElement("h2", {}, title),
      createElement("ul", {}, ...items),
    ),
  );
  getElement("changes", HTMLElement).replaceChildren(...sections);
}

/** Initializes the comparison, and returns the function that updates it for another release. */
function initializeChangesPage() {
  const from = getElement("from", HTMLSelectElement);
  const to = getElement("to", HTMLSelectElement);
  const updateComparison = () => {
    setQueryParameter("from", from.value);
    setQueryParameter("to", to.value);
    renderChanges(from.value, to.value);
  };
  to.value = getReleaseParameter("to") || getSelectedRelease() || NEWEST_RELEASE;
  from.value =
    getReleaseParameter("from") || (SITE.releases[SITE.releases.indexOf(to.value) - 1] ?? to.value);
  from.addEventListener("change", updateComparison);
  to.addEventListener("change", updateComparison);
  updateComparison();
  return () => {
    to.value = getSelectedRelease() || to.value;
    updateComparison();
  };
}
