// The data model, the selected release, and DOM helpers.
// Text from a schema reaches the page only as text nodes.

/**
 * @typedef {object} SiteData
 * @property {string[]} releases Oldest first. Empty on a site without built-in kinds.
 * @property {KindData[]} kinds In order of relevance.
 * @property {OptionData[]} options
 */

/**
 * @typedef {object} KindData
 * @property {string} name
 * @property {string} apiVersion
 * @property {string[]} shortNames
 * @property {string} page The path from the site's root.
 * @property {string} rustType
 * @property {boolean} isCustom
 * @property {string} replacement The API version and name of its successor, or empty.
 * @property {string[]} absent The releases that do not serve it.
 * @property {number[]} children Indexes in `SITE.options`.
 */

/**
 * An option. All paths with an equal subtree share one.
 * @typedef {object} OptionData
 * @property {string} name
 * @property {string} field Its name in a manifest.
 * @property {string} owner The struct that declares it.
 * @property {string} type
 * @property {string} summary
 * @property {string} setter The builder's call that sets it.
 * @property {string} [description] Omitted if it equals `summary`.
 * @property {boolean} [required]
 * @property {string[]} [requiredIn]
 * @property {string} [default]
 * @property {string} [constraints]
 * @property {{value: string, description: string, absent: string[]}[]} [values]
 * @property {string[]} [absent] The releases that have its parent and not it.
 * @property {string} [suffix] What follows its name in a path to a child.
 * @property {string} [editor] The builder's call that takes a closure, up to that closure.
 * @property {string[]} [reference] The path of the option that lists its children.
 * @property {number[]} [children]
 */

const ROOT_PATH = document.documentElement.dataset.root ?? "";
const NEWEST_RELEASE = SITE.releases.at(-1) ?? "";

/**
 * Returns the release in the query parameter `name`, or "" if it has no known release.
 * @param {string} name
 */
function getReleaseParameter(name) {
  const release = new URLSearchParams(location.search).get(name) ?? "";
  return SITE.releases.includes(release) ? release : "";
}

/** Returns the selected release, or "" for all. */
function getSelectedRelease() {
  return getReleaseParameter("release");
}

/**
 * Replaces a query parameter of the current URL. An empty `value` removes it.
 * @param {string} name
 * @param {string} value
 */
function setQueryParameter(name, value) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

/**
 * @param {{absent?: string[]}} item
 * @param {string} release
 */
function isSupported(item, release) {
  return !item.absent?.includes(release);
}

/**
 * @param {OptionData} option
 * @param {string} release
 */
function isRequired(option, release) {
  return release && option.requiredIn
    ? option.requiredIn.includes(release)
    : Boolean(option.required);
}

/**
 * Returns the children of `parent` that `release` supports.
 * @param {{children?: number[]}} parent
 * @param {string} release
 */
function getChildren(parent, release) {
  const children = (parent.children ?? []).map((index) => SITE.options[index]);
  return children.filter((option) => isSupported(option, release));
}

/** @param {OptionData[]} path */
function formatPath(path) {
  return path.map((option) => option.name).join(".");
}

/**
 * Returns the relative URL of a page, or of an option on it.
 * @param {string} page
 * @param {string} release
 * @param {OptionData[]} [path]
 */
function formatUrl(page, release, path = []) {
  return (
    ROOT_PATH +
    page +
    (release ? `?release=${release}` : "") +
    (path.length ? `#${formatPath(path)}` : "")
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function createElement(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Returns the element with `id`, which the page must contain.
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
function getElement(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} with the id ${id}`);
  return element;
}

/**
 * Splits `text` into text, code spans in backticks, and links to the web addresses in it.
 * @param {string} text
 */
function renderProse(text) {
  const parts = text.split(/((?<!`)`[^`\n]+`(?!`)|https?:\/\/[^\s<>"'`()[\]]*[\w/])/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return createElement("code", {}, part.slice(1, -1));
    return createElement("a", { href: part, rel: "noreferrer" }, part);
  });
}

/**
 * Renders a dotted path that can wrap after each dot.
 * @param {string} path
 */
function renderPath(path) {
  return path.split(/(?<=\.)/).flatMap((segment) => [segment, createElement("wbr", {})]);
}
