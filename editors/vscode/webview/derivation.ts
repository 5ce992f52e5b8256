import { mountDerivation } from "../../views/derivation";
import { connect, extension, root } from "./page";

connect(
  mountDerivation(root, {
    turn(by) {
      extension.postMessage({ kind: "turn", by });
    },
  }),
);
