// Starts browser downloads.

export function downloadFile(name: string, content: string | Uint8Array | Blob, type: string) {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const formatJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export function downloadJson(name: string, value: unknown) {
  downloadFile(`${name}.json`, formatJson(value), "application/json");
}
