/** Something to wait for that happens once. Node 20 has no `Promise.withResolvers`. */
export function latch(): { opened: Promise<true>; open(this: void): void } {
  let open = () => {};
  const opened = new Promise<true>((resolve) => (open = () => resolve(true)));
  return { opened, open };
}
