// Finds the features of a style sheet that one of the oldest browsers lacks.
import { compatData, isUnsupported } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = compatData.css;

export function findUnsupportedStyles(css) {
  const text = css.replaceAll(/url\([^)]*\)|"[^"]*"/g, "");
  const listMatches = (pattern, source = text) =>
    [...source.matchAll(pattern)].map((match) => match.slice(1));
  const features = listMatches(/@([a-z-]+)/g).map(([name]) => [`@${name}`, atRules[name]]);
  for (const [selector] of listMatches(/([^{};]+)\{/g))
    for (const [name] of listMatches(/:([a-z-]+)/g, selector)) features.push([`:${name}`, selectors[name]]);
  for (const [name, value] of listMatches(/[{;]\s*([a-z-]+):([^;{}]+)(?=[;}])/g)) {
    features.push([name, properties[name]]);
    const valueFeatures = [
      [/(?<![\w-])([a-z][a-z-]*)/g, properties[name] ?? {}],
      [/([a-z-]+)\(/g, { ...types, ...types.color }],
      [/\d([a-z]+)/g, types.length],
    ];
    for (const [pattern, table] of valueFeatures)
      for (const [word] of listMatches(pattern, value)) features.push([`${name}: ${word}`, table[word]]);
  }
  // The build adds vendor prefixes.
  const unsupported = features.filter(([, feature]) => isUnsupported(feature, { allowsPrefix: true }));
  return [...new Set(unsupported.map(([name]) => name))];
}
