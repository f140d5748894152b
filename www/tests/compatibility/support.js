// Looks up features in MDN's compatibility data, for the oldest browsers in browsers.json.
import compatData from "@mdn/browser-compat-data" with { type: "json" };
import browsers from "../../browsers.json" with { type: "json" };

export { compatData };

const compareVersions = (a, b) =>
  a.replace("≤", "").localeCompare(b.replace("≤", ""), "en", { numeric: true });

function coversVersion(statement, version, allowsPrefix) {
  const { version_added, version_removed, flags, prefix, alternative_name } = statement;
  if (!version_added || version_added === "preview" || flags || alternative_name || (prefix && !allowsPrefix))
    return false;
  return (
    compareVersions(version_added, version) <= 0 &&
    !(version_removed && compareVersions(version_removed, version) <= 0)
  );
}

/**
 * Whether one of the oldest browsers lacks `feature`. A feature missing from the data counts as supported.
 */
export function isUnsupported(feature, { allowsPrefix = false } = {}) {
  const support = feature?.__compat?.support;
  const isSupportedIn = ([name, version]) =>
    [support[name] ?? []].flat().some((statement) => coversVersion(statement, version, allowsPrefix));
  return support !== undefined && !Object.entries(browsers).every(isSupportedIn);
}
