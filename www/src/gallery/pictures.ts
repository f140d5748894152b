// The thumbnails of the gallery's worlds and of the lessons. `make screenshot` regenerates them.
const imageUrls = import.meta.glob<string>("./pictures/*.webp", {
  eager: true,
  import: "default",
  query: "?url",
});

export const getGalleryImageUrl = (name: string) => imageUrls[`./pictures/${name}.webp`];
