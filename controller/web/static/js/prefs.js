// What this browser remembers for itself: language, theme, mute, flipped, visited.

const KEY = "wondertris";

function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return {};
  }
}

export const prefs = stored();

export function prefer(choices) {
  Object.assign(prefs, choices);
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // Storage is blocked: the choice lasts until the page is closed.
  }
  dispatchEvent(new Event("prefs"));
}
