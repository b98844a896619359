/** Whether a person can see an element: not with its browser tab, notebook or cell out of view. */

export function watchSight(
  element: HTMLElement,
  signal: AbortSignal,
  onChange: (isSeen: boolean) => void,
): void {
  let isInView = false;
  let told = false;

  function tell(): void {
    const isSeen = isInView && !document.hidden && !signal.aborted;
    if (isSeen !== told) onChange(isSeen);
    told = isSeen;
  }

  const observer = new IntersectionObserver((entries) => {
    isInView = Boolean(entries.at(-1)?.isIntersecting);
    tell();
  });
  observer.observe(element);
  document.addEventListener("visibilitychange", tell, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    tell();
  });
}
