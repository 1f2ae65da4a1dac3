// The panel that describes one option.

/**
 * @param {OptionData[]} path
 * @param {"name" | "field"} key Selects the option's or the manifest's names.
 */
function formatFullPath(path, key) {
  const formatSegment = (/** @type {OptionData} */ option, /** @type {number} */ index) =>
    (/^[\w$-]+$/.test(option[key]) ? option[key] : JSON.stringify(option[key])) +
    (index < path.length - 1 ? (option.suffix ?? "") : "");
  return path.map(formatSegment).join(".");
}

/**
 * Formats the chain of builder calls that sets the last option of `path`.
 * @param {KindData} kind
 * @param {OptionData[]} path
 */
function formatBuilderCall(kind, path) {
  // Lists of lists and maps of lists take whole values, so their structs start a new builder.
  const start = path.findLastIndex((option, index) => index > 0 && !path[index - 1].editor);
  const calls = path.slice(Math.max(start, 0));
  const lines = calls.map((option, depth) => {
    const variable = option.name.match(/[a-z]/)?.[0] ?? "b";
    const call =
      depth < calls.length - 1 ? `${option.editor}|${variable}| ${variable}` : option.setter;
    return `${"  ".repeat(depth + 1)}.${call}`;
  });
  const type = start < 0 ? kind.rustType : calls[0].owner;
  return [`${type}::builder()`, ...lines].join("\n") + ")".repeat(calls.length - 1);
}

/**
 * Renders the terms whose definition is not empty.
 * @param {string} className
 * @param {[string, (Node | string)[] | "" | undefined][]} properties
 */
function renderProperties(className, properties) {
  const items = properties.flatMap(([term, definition]) =>
    definition ? [createElement("dt", {}, term), createElement("dd", {}, ...definition)] : [],
  );
  return createElement("dl", { class: className }, ...items);
}

/**
 * @param {NonNullable<OptionData["values"]>} values
 * @param {string} release
 */
function renderValues(values, release) {
  const items = values
    .filter((value) => isSupported(value, release))
    .map(({ value, description }) =>
      createElement(
        "li",
        {},
        createElement("code", {}, value || '""'),
        " ",
        ...renderProse(description),
      ),
    );
  const hasDescriptions = values.some((value) => value.description);
  return createElement("ul", { class: hasDescriptions ? "values" : "values compact" }, ...items);
}

/**
 * Formats the releases that support `kind` and all of `path` as ranges, such as "1.28 to 1.37".
 * @param {KindData} kind
 * @param {OptionData[]} path
 */
function formatSupportedReleases(kind, path) {
  const supported = SITE.releases.map((release) =>
    [kind, ...path].every((item) => isSupported(item, release)),
  );
  const ranges = SITE.releases.flatMap((release, index) => {
    if (!supported[index] || supported[index - 1]) return [];
    const last = SITE.releases[[...supported, false].indexOf(false, index) - 1];
    return [last === release ? release : `${release} to ${last}`];
  });
  return ranges.join(", ");
}

/**
 * Renders the panel for the last option of `path`.
 * @param {KindData} kind
 * @param {OptionData[]} path
 * @param {string} release
 */
function renderDetails(kind, path, release) {
  const option = path[path.length - 1];
  const releases = kind.isCustom ? "" : formatSupportedReleases(kind, path);
  const reference = option.reference?.join(".");
  const properties = renderProperties("properties", [
    [
      "Type",
      [
        createElement("code", {}, option.type),
        isRequired(option, release) ? ", required" : ", optional",
      ],
    ],
    ["Default", option.default && [createElement("code", {}, option.default)]],
    ["Values", option.values && [renderValues(option.values, release)]],
    ["Constraints", option.constraints && renderProse(option.constraints)],
    ["Releases", releases && [releases]],
    [
      "Options",
      option.reference && [
        "Those of ",
        createElement("a", { href: `#${reference}` }, reference || kind.name),
      ],
    ],
  ]);
  const names = renderProperties("names", [
    ["Options file", [createElement("code", {}, ...renderPath(formatFullPath(path, "name")))]],
    ["Manifest", [createElement("code", {}, ...renderPath(formatFullPath(path, "field")))]],
    ["Rust", [createElement("pre", { tabindex: "0" }, formatBuilderCall(kind, path))]],
  ]);
  const panel = createElement("article", {
    id: "details",
    class: "panel",
    "aria-label": `Details of ${option.name}`,
  });
  panel.append(createElement("h3", {}, option.name));
  if (!path.every((item) => isSupported(item, release))) {
    panel.append(
      createElement("p", { class: "notice" }, `Kubernetes ${release} does not have this option.`),
    );
  }
  panel.append(
    createElement(
      "p",
      { class: "description" },
      ...renderProse(option.description ?? option.summary),
    ),
    properties,
    names,
  );
  return panel;
}
