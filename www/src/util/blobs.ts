// Reads the contents of files.

/** Unlike `blob.text()`, this honours a UTF-16 byte-order mark, as in Excel's "Unicode text" format. */
export function readBlobText(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}

export const readBlobBytes = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
