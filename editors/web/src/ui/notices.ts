// Messages over the page, one for each topic.
import { button, element, part, prose } from "./dom";

type Topic = "text" | "file" | "engine" | "storage";

export interface Notice {
  message: string;
  isFault?: boolean;
  offer?: { label: string; run: () => unknown };
}

const shown = new Map<Topic, HTMLElement>();

export function dismiss(topic: Topic): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function notify(topic: Topic, { message, isFault = false, offer }: Notice): void {
  dismiss(topic);
  const text = element("p", "", ...prose([message]));
  const notice = element("div", isFault ? "notice fault" : "notice", text);
  if (offer) {
    const accept = () => {
      dismiss(topic);
      offer.run();
    };
    notice.append(button("", [offer.label], accept));
  }
  const close = button("quiet", ["×"], () => {
    dismiss(topic);
  });
  close.ariaLabel = close.title = "Dismiss";
  notice.append(close);
  shown.set(topic, notice);
  part("div", "notices").append(notice);
}
