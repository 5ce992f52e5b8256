import { type DerivationHost, mountDerivation, type Scale } from "../../views/derivation";
import { connect, extension, root } from "./page";

const host: DerivationHost = {
  turn(by) {
    extension.postMessage({ kind: "turn", by });
  },
  keep(scale) {
    extension.setState(scale);
  },
};
connect(mountDerivation(root, host, extension.getState() as Scale | undefined));
