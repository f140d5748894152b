// A link to the run so far, its QR code, and a snippet that embeds it.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog, showDialog } from "../controls/Dialog.tsx";
import { useAsyncResult } from "../controls/useAsyncResult.ts";
import { useUniqueId } from "../controls/useUniqueId.ts";
import { activeKind, timeUnitLabel } from "../scenes.ts";
import { isRunning } from "../simulation/playback.ts";
import { callSimulation } from "../simulation/registry.ts";
import { saveWorldToFile } from "../storage/replace.ts";
import { CancelledError, getErrorMessage } from "../util/errors.ts";
import { formatNumber } from "../util/format.ts";

/** Mail, chat and school platforms truncate longer links. */
const MAX_LINK_LENGTH = 8000;
const MAX_GOOGLE_CLASSROOM_LINK_LENGTH = 2024;
/** The capacity of the largest QR code. */
const MAX_QR_CODE_LENGTH = 2953;

/** Returns "" for a `file:` URL, which is useless to others and reveals a private path. */
export const getPageUrl = () => (location.protocol === "file:" ? "" : location.origin + location.pathname);

function CopyableField({ label, text }: { label: string; text: string }) {
  const [id, isCopied] = [useUniqueId(), useSignal(false)];
  async function copyText() {
    (document.getElementById(id) as HTMLInputElement).select();
    // Frames and plain http have no clipboard API.
    isCopied.value = await (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
  }
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <div class="row">
        <input id={id} type="text" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" aria-live="polite" onClick={copyText}>
          {isCopied.value ? "Copied" : "Copy"}
          <span class="hidden"> {label}</span>
        </button>
      </div>
    </div>
  );
}

function QrCode({ text }: { text: string }) {
  const isLarge = useSignal(false);
  const rows = useAsyncResult(
    async () => (await import("qr")).encodeQR(text, "raw", { ecc: "low", border: 4 }),
    [text],
  );
  const path = rows
    ?.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const sideLength = rows?.length ?? 1;
  return (
    <button
      type="button"
      class={isLarge.value ? "qr large" : "qr"}
      onClick={() => (isLarge.value = !isLarge.value)}
    >
      <svg
        viewBox={`0 0 ${sideLength} ${sideLength}`}
        role="img"
        aria-label="QR code of the link"
        shape-rendering="crispEdges"
      >
        <path d={path} />
      </svg>
      {isLarge.value ? "Make it smaller" : "Enlarge for a projector"}
    </button>
  );
}

export const fitsInLink = (fragment: string) => getPageUrl().length + fragment.length <= MAX_LINK_LENGTH;

/** `fragment` is the URL fragment, including its `#`. */
export function LinkDetails({ fragment, children }: { fragment: string; children: ComponentChildren }) {
  const url = getPageUrl() + fragment;
  const escapedUrl = url.replaceAll("&", "&amp;");
  const iframeHtml = `<iframe src="${escapedUrl}" title="Orgot" width="100%" height="700" style="border:0" allow="clipboard-write"></iframe>`;
  const isHosted = getPageUrl() !== "";
  return (
    <div class="link-details">
      <div>
        <p>{children}</p>
        <CopyableField label="Link" text={url} />
        {isHosted ? (
          <CopyableField label="Embed in a page" text={iframeHtml} />
        ) : (
          <p class="note lead">
            This Orgot is a file, so the link has no address. It opens in any Orgot, under My worlds.
          </p>
        )}
        {url.length > MAX_GOOGLE_CLASSROOM_LINK_LENGTH && (
          <p class="validation-message lead">
            This link has {formatNumber(url.length)} characters, and Google Classroom takes at most{" "}
            {formatNumber(MAX_GOOGLE_CLASSROOM_LINK_LENGTH)}. Attach the file there instead.
          </p>
        )}
        {url.length > MAX_QR_CODE_LENGTH && <p class="note lead">The link is too long for a QR code.</p>}
      </div>
      {isHosted && url.length <= MAX_QR_CODE_LENGTH && <QrCode text={url} />}
    </div>
  );
}

export async function showShareDialog() {
  isRunning.value = false;
  let body: ComponentChildren;
  try {
    const { link, tick } = await callSimulation(activeKind.value, (api) => api.createLink());
    if (!fitsInLink(link))
      throw new Error(
        `the changes do not fit in a link of ${formatNumber(MAX_LINK_LENGTH)} characters; send the file`,
      );
    body = (
      <LinkDetails fragment={link}>
        This link replays the run, with your changes, to {timeUnitLabel.value.toLowerCase()}{" "}
        {formatNumber(tick)}. All of it is in the link: nothing is uploaded.
      </LinkDetails>
    );
  } catch (error) {
    if (error instanceof CancelledError) return;
    body = <p>There is no link: {getErrorMessage(error)}.</p>;
  }
  showDialog((close) => (
    <Dialog title="Share" onClose={close} wide>
      {body}
      <div class="buttons">
        <button type="button" onClick={saveWorldToFile}>
          Download the file
        </button>
        <button type="button" class="primary" onClick={close}>
          Close
        </button>
      </div>
    </Dialog>
  ));
}
