// Text that shrinks to fit its line, so that no name is ever cut short.

const SMALLEST = 0.5; // below this, two lines take the room of one

// Fits each `.fit` element under `root`. Each must be a block or a flex item, with its own width.
export function fitText(root) {
  const nodes = [...root.querySelectorAll(".fit")];
  for (const { style } of nodes) style.fontSize = style.whiteSpace = "";
  // All are measured before any is changed, so that the page is laid out only once.
  const sizes = nodes.map((node) => [node.scrollWidth > node.clientWidth ? (node.clientWidth - 1) / node.scrollWidth : 1, getComputedStyle(node).fontSize]);
  nodes.forEach(({ style }, index) => {
    const [ratio, size] = sizes[index];
    if (ratio === 1) return;
    style.fontSize = `${parseFloat(size) * Math.max(0.97 * ratio, SMALLEST)}px`;
    if (0.97 * ratio < SMALLEST) style.whiteSpace = "normal";
  });
}
