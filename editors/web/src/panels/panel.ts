/** Asks for what a panel shows while it is in sight, and never twice at once. */
export function refresher(root: HTMLElement, show: () => Promise<void>): () => void {
  let isBusy = false;
  let isDue = false;
  async function run(): Promise<void> {
    isBusy = true;
    try {
      while (isDue && root.checkVisibility()) {
        isDue = false;
        await show();
      }
    } finally {
      isBusy = false;
    }
  }
  function catchUp(): void {
    if (!isBusy) void run();
  }
  // Its size changes when it comes into sight.
  new ResizeObserver(catchUp).observe(root);
  return () => {
    isDue = true;
    catchUp();
  };
}
