// The dialog that gives a link to the text.
import { part } from "../ui/dom";
import { notify } from "../ui/notices";
import { type Named, textAddress } from "./addresses";
import { LINK_LENGTH } from "./link";

/** Mail and chat programs may cut a longer link. */
const SAFE_LENGTH = 2_000;

export async function share(text: Named): Promise<void> {
  const link = new URL(await textAddress(text), location.href).href;
  if (link.length > LINK_LENGTH) {
    const message = "This text is too long for a link. Save it, and send the file.";
    notify("text", { message, isFault: true });
    return;
  }
  const field = part("input", "link");
  const copy = part("button", "copy");
  field.value = link;
  copy.textContent = "Copy";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      // A page has no clipboard without HTTPS, or without the user's leave.
      copy.textContent = "Press Ctrl+C";
      field.focus();
    }
  };
  part("p", "long-link").hidden = link.length <= SAFE_LENGTH;
  part("dialog", "sharing").showModal();
}
