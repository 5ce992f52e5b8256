// A whole text in the fragment of an address, which a browser sends to no server.

/** The most bytes of a text that the playground opens. */
export const TEXT_BYTES = 32 << 20;
/** Firefox opens no longer address. */
export const LINK_LENGTH = 1_000_000;

export class BrokenLink extends Error {}

/** zlib, whose checksum tells a link that was cut short, in base64url. */
export async function pack(text: string): Promise<string> {
  const packing = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packing).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > TEXT_BYTES) {
        throw new BrokenLink(`This link holds more than the limit of ${TEXT_BYTES >> 20} MiB.`);
      }
      controller.enqueue(chunk);
    },
  });
}

export async function unpack(packed: string): Promise<string> {
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limited())
      .getReader();
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      text += decoder.decode(read.value, { stream: true });
    }
    return text + decoder.decode();
  } catch (error) {
    if (error instanceof BrokenLink) throw error;
    throw new BrokenLink("This link is damaged, or was cut short. Ask for it again.");
  }
}
