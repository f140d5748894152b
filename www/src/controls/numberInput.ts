// Parses typed numbers, with either convention for decimal and thousands separators.

export type NumberRange = { min: number; max: number; whole: boolean };

/** Returns the value of `text` if it is valid, and a message if it was rejected or normalised. */
export function parseNumberInput(
  text: string,
  { min, max, whole }: NumberRange,
  previousValue: number,
): { value?: number; message: string } {
  const trimmed = text.trim().replace("−", "-");
  // "1,500" is 1500 if that is in range; otherwise a comma is a decimal point.
  const withoutCommaGroups = /^-?[1-9]\d{0,2}([, ]\d{3})+$/.test(trimmed)
    ? trimmed.replaceAll(/[, ]/g, "")
    : undefined;
  const withoutDotGroups =
    whole && /^[1-9]\d{0,2}(\.\d{3})+$/.test(trimmed) ? trimmed.replaceAll(".", "") : undefined;
  const ungrouped = withoutCommaGroups ?? withoutDotGroups;
  const normalised = ungrouped && (whole || Number(ungrouped) <= max) ? ungrouped : trimmed.replace(",", ".");
  const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(normalised) ? Number(normalised) : Number.NaN;
  if (!(value >= min && value <= max) || (whole && !Number.isInteger(value))) {
    return {
      message: `Kept ${previousValue}: it must be a ${whole ? "whole " : ""}number from ${min} to ${max}.`,
    };
  }
  return { value, message: normalised === trimmed ? "" : `Read as ${value}.` };
}
