/**
 * Returns the fraction of the map's pixels in `area` whose [red, green, blue] satisfy `predicate`.
 * `area` is [left, top, right, bottom], as fractions of the map's size.
 */
export async function measurePixelFraction(page, area, predicate) {
  const base64 = await page.locator("#map").evaluate((canvas, [left, top, right, bottom]) => {
    const { width, height } = canvas;
    const { data } = canvas
      .getContext("2d")
      .getImageData(left * width, top * height, (right - left) * width, (bottom - top) * height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  }, area);
  const bytes = Buffer.from(base64, "base64");
  let matchCount = 0;
  for (let offset = 0; offset < bytes.length; offset += 4)
    matchCount += predicate(bytes.subarray(offset, offset + 3));
  return matchCount / (bytes.length / 4);
}
