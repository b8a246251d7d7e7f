// Moves what is on the page for a moment, by transform alone.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsNoMotion = () => calm.matches;

export const shaking = (reach = 6) => [0, -1, 0.8, -0.5, 0.3, 0].map((part) => `translateX(${part * reach}px)`);

/** @param {Element | null} element */
export function shake(element) {
  if (!wantsNoMotion()) element?.animate({ transform: shaking() }, { duration: 320, easing: "ease-out" });
}
