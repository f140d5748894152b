// The page is laid out in rem, nominally ten pixels each, so that it scales up on a large screen.

export const toRem = (pixels: number) => `${pixels / 10}rem`;

/** Returns the CSS pixels per nominal pixel, the unit of `toRem`'s argument. */
export const getPageScale = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 10;
